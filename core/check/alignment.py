"""Rules for the alignment block."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from core.check import fixes
from core.check.problem import ERROR, HINT, WARNING, Problem, Severity
from core.check.subject import Subject
from core.formats.alignment import format_ranges, parse_line
from core.formats.umr import ALIGNMENTS
from core.model import ALIGNMENT, Part

_RANGES = re.compile(r"\d{1,9}-\d{1,9}(?:,\s*\d{1,9}-\d{1,9})*")


class _Ranges(NamedTuple):
    """The right side of a line: its words if they can be made out, and what is wrong with it."""

    words: tuple[int, ...] | None
    check: str = ""
    message: str = ""
    severity: Severity = ERROR


@lru_cache(maxsize=4096)
def _ranges(text: str) -> _Ranges:
    written, words = text.partition("#")[0].strip(), parse_line(f"x:{text}")[1]
    if words is not None:
        tidy = format_ranges(words)
        if written.replace(", ", ",") == tidy:
            return _Ranges(words)
        is_range = _RANGES.fullmatch(written) or written == "-1--1"
        check = "invalid-token-range" if is_range else "invalid-alignment"
        return _Ranges(words, check, f"Write {written} as {tidy}.", WARNING)
    if not _RANGES.fullmatch(written):
        message = f"“{written}” is no alignment. Write ranges such as 2-3,6-6, or 0-0 for none."
        return _Ranges(None, "invalid-alignment", message)
    pairs = [tuple(map(int, pair.split("-"))) for pair in written.split(",")]
    if any(first > last for first, last in pairs):
        return _Ranges(None, "invalid-token-range", f"{written} runs backwards. Align it again.")
    message = f"{written} names words that do not exist; the first word is 1. Align it again."
    return _Ranges(None, "invalid-token-index", message)


def alignments(subject: Subject) -> Iterator[Problem]:
    concepts, count = subject.graph.concepts, len(subject.header.words)
    aligned: dict[str, tuple[int, ...]] = {}
    for number in subject.bodies[ALIGNMENTS]:
        label, colon, rest = subject.lines[number].partition(":")
        var, line = label.strip(), number + 1
        if not (var or colon) or var[:1] == "#":
            continue
        if var not in concepts or not colon:
            yield _stranger(subject, var if colon else "", line)
            continue
        words, check, message, severity = _ranges(rest)
        if check:
            yield Problem(check, severity, f"{var}: {message}", line, Part(var, ALIGNMENT))
        elif label != var:
            message = f"Remove the space around {var}."
            yield Problem("invalid-alignment", WARNING, message, line, Part(var, ALIGNMENT))
        if words and count and words[-1] > count:
            message = (
                f"{var} is aligned to word {words[-1]}, but there are {count}. Align it again."
            )
            yield Problem("invalid-token-index", ERROR, message, line, Part(var, ALIGNMENT))
        if var in aligned:
            message = f"{var} is aligned twice. Put its ranges on one line."
            yield Problem("duplicate-alignment", ERROR, message, line, Part(var, ALIGNMENT))
        aligned[var] = words or ()
    if len(aligned) < len(concepts):
        yield from _missing(subject, aligned)
    if subject.hints and any(aligned.values()):
        yield from _coverage(subject, aligned)


def _stranger(subject: Subject, var: str, line: int) -> Problem:
    if len(var.split()) != 1:
        message = "An alignment line reads s1b: 2-3. Correct this line or remove it."
        return Problem("invalid-alignment", ERROR, message, line)
    if subject.history.home(var, subject.position):
        message = f"{var} belongs to an earlier sentence. Align it there, and remove this line."
        return Problem("cross-sentence-alignment", ERROR, message, line)
    message = f"{var} is aligned, but is not in the graph. Correct the variable or remove the line."
    return Problem("unknown-node-id", ERROR, message, line)


def _missing(subject: Subject, aligned: dict[str, tuple[int, ...]]) -> Iterator[Problem]:
    line, graph = subject.heading_line(ALIGNMENTS), subject.graph
    missing = [var for var in graph.concepts if var not in aligned and not var.endswith("'")]
    if not aligned and len(missing) > 1:
        message = "No node is aligned. Align them, or let `triptych align` propose the words."
        yield Problem("missing-alignment", ERROR, message, line)
        return
    for var in missing:
        message = f"{subject.name(var)} has no alignment. Give it its words, or 0-0 for none."
        fix = fixes.set_alignment(var, (), "It has no word")
        yield Problem("missing-alignment", ERROR, message, line, Part(var, ALIGNMENT), fix=fix)


def _coverage(subject: Subject, aligned: dict[str, tuple[int, ...]]) -> Iterator[Problem]:
    line = subject.heading_line(ALIGNMENTS)
    owners: dict[int, list[str]] = {}
    for var, positions in aligned.items():
        for position in positions:
            owners.setdefault(position, []).append(var)
    for position, word in enumerate(subject.header.words, 1):
        found, words = owners.get(position, []), (position,)
        if not found and any(map(str.isalnum, word)):
            message = f"No node is aligned to “{word}”. Add or align one if it carries meaning."
            yield Problem("unaligned-token", HINT, message, line, words=words)
        elif len(found) > 1:
            message = f"“{word}” is aligned to {' and '.join(found)}. Keep both only if meant."
            part = Part(found[-1], ALIGNMENT)
            yield Problem("overlapping-alignment", HINT, message, line, part, words=words)
