"""The document-level block, which looks like PENMAN and is not.

(s2s0 / sentence
    :temporal ((document-creation-time :before s2b)
        (s1a :after s2b))
    :coref ((s1p :same-entity s2p)))
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from core.formats.penman import Fault
from core.model import Relation

_TRIPLE = r"\(\s*(?P<source>[^\s():/]+)\s*(?P<role>:[^\s()]+)\s+(?P<target>[^\s():]+)\s*\)"
_TOKEN = re.compile(
    rf"""
    (?P<triple>{_TRIPLE})
    | (?P<head>\(\s*(?P<var>[^\s():/]+)\s*/\s*(?P<concept>[^\s()]*))
    | (?P<group>:[^\s()]+) | (?P<open>\() | (?P<close>\)) | (?P<comment>\#.*) | (?P<other>[^\s()]+)
    """,
    re.VERBOSE,
)

_OUTSIDE = "This triple is outside (sNs0 / sentence …). Is a bracket closed too early?"


@dataclass
class RelationsReading:
    """What could be made of a block. `spans` has the offsets of each of `relations`."""

    variable: str = ""
    relations: list[Relation] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def scan_relations(text: str) -> RelationsReading:
    """Every triple in the text, even past a misplaced bracket, and the faults in its syntax."""
    reading = RelationsReading()
    group, depth, previous = "", 0, ""

    def fault(message: str, span: tuple[int, int], check: str = "invalid-document-level") -> None:
        reading.faults.append(Fault(check, message, *span))

    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or ""
        if kind == "comment":
            reading.comments.append(token[0].rstrip())
            continue
        if kind == "triple":
            if depth != 2 or not group:
                message = "A triple belongs in a group's list, as in :coref ((a :same-entity b))."
                fault(message if depth else _OUTSIDE, token.span())
            reading.relations.append(Relation(group, *token.group("source", "role", "target")))
            reading.spans.append(token.span())
        elif kind == "head" and not previous:
            reading.variable, depth = token["var"], 1
            if token["concept"].lower() != "sentence":
                fault("The concept here is sentence.", token.span(), "missing-sentence-concept")
        elif kind == "group":
            if depth != 1:
                fault(f"A bracket before {token[0]} is missing or closes too much.", token.span())
            group = token[0].lower() if depth < 3 else group
        elif kind == "close":
            if previous == "group":
                fault(f"{group} needs a list of triples. Add one, or remove it.", token.span())
            if not depth:
                fault("This bracket closes nothing.", token.span(), "extra-closing-bracket")
            depth, group = max(depth - 1, 0), ""
        else:
            if kind != "open" or previous != "group":
                fault("Expected a triple, such as (author :full-affirmative s1b).", token.span())
            depth += kind != "other"
        previous = kind
    if depth:
        end = len(text.rstrip())
        fault(
            f"A bracket is left open. Add {')' * depth}", (end - 1, end), "missing-closing-bracket"
        )
    return reading


def format_relations(relations: Iterable[Relation], number: int) -> str:
    """The block of sentence `number`; empty without relations."""
    groups: dict[str, list[str]] = {}
    for group, source, role, target in relations:
        groups.setdefault(group, []).append(f"({source} {role} {target})")
    if not groups:
        return ""
    lists = [f"\n    {group} (" + "\n        ".join(items) + ")" for group, items in groups.items()]
    return f"(s{number}s0 / sentence{''.join(lists)})"


def follow_in_text(text: str, names: Mapping[str, str | None]) -> str:
    """A block that does not parse, with variables renamed and the triples of None ones removed."""

    def follow(triple: re.Match[str]) -> str:
        source, target = (names.get(var, var) for var in triple.group("source", "target"))
        if (source, target) == triple.group("source", "target"):
            return triple[0]
        return f"({source} {triple['role']} {target})" if source and target else ""

    return re.sub(_TRIPLE, follow, text)
