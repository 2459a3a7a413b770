"""Renumbering sentences, with their variables and every mention of those.

This works on the text, so that layout, comments and blocks that do not parse stay as they are.
"""

import re
from collections.abc import Container, Mapping, Sequence

from core.formats.document import Entry
from core.formats.umr import landmark
from core.progress import Progress, silent

_SNT = re.compile(r"(#[ \t\xa0]*::[ \t\xa0]*snt)(\d{1,9})", re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]+")
_DEFINED = re.compile(r'"[^"\r\n]*"|\(\s*(s\d+[^\W\d]\w*)\s*/')
# Strings and concepts are passed over, since they may look like variables.
_MENTIONED = re.compile(r'"[^"\r\n]*"|/\s*[^\s()]+|(?<![\w-])(s\d+[^\W\d]\w*)(?![\w-])')
_GUESSED = re.compile(r'(::\s*guessed\s*=\s*"?)([^:"\r\n]*)')


def number_of(entry: Entry) -> int:
    """A sentence's `snt` number, without reading the rest of it."""
    found = _SNT.search(entry.source)
    return int(found[2]) if found else entry.number


def moved(var: str, old: int, new: int, taken: Container[str]) -> str:
    """The free name in sentence `new` for a variable of sentence `old`: s4b for s3b, or s4b2."""
    wanted = re.sub(rf"^s{old}(?!\d)", f"s{new}", var)
    name, count = wanted, 1
    while name in taken:
        count += 1
        name = f"{wanted.rstrip('0123456789') or 'x'}{count}"
    return name


def variables_in(entry: Entry) -> list[str]:
    """The UMR-style variables that a sentence defines, also in text that does not parse."""
    return [var for var in _DEFINED.findall(entry.source) if var]


def run_after(entries: Sequence[Entry], start: int, first: int) -> range:
    """The sentences from `start` that are numbered `first`, `first + 1`… without a gap."""
    stop = start
    while stop < len(entries) and number_of(entries[stop]) == first + stop - start:
        stop += 1
    return range(start, stop)


def shifted(
    entries: Sequence[Entry], run: range, by: int, progress: Progress = silent
) -> list[Entry]:
    """The entries with the numbers of those in `run` changed by `by`.

    Real files define some variables twice. A mention means the last definition so far, or
    failing that the first one to come.
    """
    result = list(entries)
    if not run:
        return result
    total = 2 * len(entries)
    defined, mentioned = [], set()
    for index, entry in enumerate(entries):
        if index % 500 == 0:
            progress(index, total, "Renumbering sentences")
        defined.append(variables_in(entry))
        mentioned.update(set(_MENTIONED.findall(entry.source)).difference(defined[-1], [""]))
    # A name that nothing defines moves with its number, or it would come to mean another node.
    homes = {f"s{number_of(entries[index])}": index for index in run}
    for var in sorted(mentioned.difference(*defined)):
        if (home := homes.get(re.split(r"(?<=\d)\D", var)[0])) is not None:
            defined[home].append(var)
    names = _new_names(entries, defined, run, by)
    live = {
        var: names.get(index, {}).get(var, var)
        for index in reversed(range(len(entries)))
        for var in defined[index]
    }
    for index, entry in enumerate(entries):
        if index % 500 == 0:
            progress(len(entries) + index, total, "Renumbering sentences")
        live.update({var: names.get(index, {}).get(var, var) for var in defined[index]})
        if index in run:
            number = number_of(entry) + by
            source = _SNT.sub(rf"\g<1>{number}", renamed_in(entry.source, live), count=1)
            result[index] = entry._replace(source=source, number=number)
        elif any(live.get(var, var) != var for var in _MENTIONED.findall(entry.source)):
            result[index] = entry._replace(source=renamed_in(entry.source, live))
    return result


def _new_names(
    entries: Sequence[Entry], defined: list[list[str]], run: range, by: int
) -> dict[int, dict[str, str]]:
    """For each sentence of the run, the new names of the variables that carry its number."""
    moving = {}
    for index in run:
        stem = f"s{number_of(entries[index])}"
        own = (v for v in defined[index] if v.startswith(stem) and not v[len(stem)].isdigit())
        moving[index] = dict.fromkeys(own, "")
    taken = {v for n, found in enumerate(defined) for v in found if v not in moving.get(n, ())}
    for index, names in moving.items():
        number = number_of(entries[index])
        for var in names:
            names[var] = moved(var, number, number + by, taken)
            taken.add(names[var])
    return moving


def renamed_in(source: str, names: Mapping[str, str]) -> str:
    """A sentence's text with variables renamed in its blocks and in its list of guesses."""

    def rename(text: str) -> str:
        return _MENTIONED.sub(lambda m: names.get(m[1], m[0]) if m[1] else m[0], text)

    start = _blocks_start(source)
    header = _GUESSED.sub(lambda m: m[1] + rename(m[2]), source[:start])
    return header + rename(source[start:])


def _blocks_start(source: str) -> int:
    for line in _LINE.finditer(source):
        first = line[0].lstrip()[:1]
        if (first == "(" and "/" in line[0]) or (
            first == "#" and landmark(line[0])[0] in ("graph", "alignment", "document")
        ):
            return line.start()
    return len(source)
