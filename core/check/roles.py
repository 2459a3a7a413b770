"""Rules for roles and their values."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from core.check import fixes
from core.check.problem import ERROR, WARNING, Problem, Severity
from core.check.structure import VARIABLE
from core.check.subject import Subject
from core.formats.penman import UNREAD
from core.lexicon.inventory import Inventory, Label
from core.lexicon.project import PROJECT_FILE
from core.model import Kind
from core.model.labels import invert, is_inverse, is_quoted, quote, unquote

ADOPT = f"list it in the project's {PROJECT_FILE}"
_NUMBER = re.compile(r"[-+]?\d+(?:[.:]\d+)?")
_WIKIDATA = re.compile(r'"Q\d+"')
_OPERAND = re.compile(r":op(\d{1,6})")
_KINDS = {
    "node": "a node",
    "string": "a string in quotes",
    "number": "a number",
    "keyword": "a keyword",
}


class _Verdict(NamedTuple):
    check: str
    message: str
    severity: Severity = ERROR
    better: str = ""
    unknown: tuple[str, str] | None = None


def closest(label: str, known: Iterable[str]) -> str:
    """The label that was plainly meant by a misspelt one; empty if none or several are near."""
    near = get_close_matches(label.lower(), known, 2, 0.87)
    return near[0] if len(near) == 1 else ""


def roles_and_values(subject: Subject) -> Iterator[Problem]:
    labels, attribute = subject.labels, Kind.ATTRIBUTE
    for index, edge in enumerate(subject.graph.edges):
        for verdict in _judge(labels, edge.role, edge.target if edge.kind is attribute else None):
            check, message, severity, better, unknown = verdict
            if check == "unknown-relation":
                governor = subject.lexicon.roleset(subject.graph.concepts[edge.part.var])
                if governor and unknown and governor.role(unknown[1]):
                    continue
                fix = fixes.change_role(edge, better) if better else None
            elif edge.role[:3] == ":op" and subject.graph.concepts[edge.source] == "name":
                continue  # The rule for names says more exactly what is wrong.
            else:
                fix = fixes.change_value(edge, better) if better else None
            if check == "unknown-node-id" and subject.history.home(edge.target, subject.position):
                check = "cross-sentence-reference"
                message = (
                    f"{edge.target} belongs to an earlier sentence. Give this sentence a node of "
                    "its own, and link the two by :coref at the document level."
                )
            yield subject.at_edge(index, check, severity, message, fix=fix, unknown=unknown)


@lru_cache(maxsize=8192)
def _judge(labels: Inventory, role: str, value: str | None) -> tuple[_Verdict, ...]:
    """What is wrong with a role and its constant; `value` is None for a node."""
    if role in (":", ":" + UNREAD):
        return ()
    standard = labels.standard_role(role)
    verdicts = [] if labels.role(role) else [_unknown_role(labels, role, standard)]
    if value and VARIABLE.fullmatch(value) and value not in labels.values(standard):
        message = f"No node {value} is in this graph. Correct the variable, or define the node."
        verdicts.append(_Verdict("unknown-node-id", message))
    elif (label := labels.role(standard)) and (verdict := _value(labels, label, standard, value)):
        verdicts.append(verdict)
    return tuple(verdicts)


def _unknown_role(labels: Inventory, role: str, standard: str) -> _Verdict:
    plain = invert(role) if is_inverse(role) else role
    if standard == role:
        near = "" if plain[-1].isdigit() else closest(plain, labels.roles)
        standard = invert(near) if near and plain != role else near
    remedy = f"Write {standard}" if standard else "Choose another"
    message = f"{role} is not a UMR role. {remedy}, or {ADOPT}."
    return _Verdict("unknown-relation", message, ERROR, standard, ("roles", plain))


def _value(labels: Inventory, label: Label, role: str, value: str | None) -> _Verdict | None:
    takes = {"node"} if is_inverse(role) else label.flags
    listed = labels.values(role)
    if value is None:
        kind = "node"
    elif value in listed:
        return None
    else:
        kind = "string" if is_quoted(value) else "number" if _NUMBER.fullmatch(value) else "keyword"
    if value is not None and role == ":wiki" and not _WIKIDATA.fullmatch(value):
        better = quote(value) if _WIKIDATA.fullmatch(quote(value)) else ""
        message = f':wiki takes a Wikidata id in quotes, such as "Q42". Replace {value}.'
        return _Verdict("unexpected-value", message, WARNING, better)
    better = labels.standard_value(role, value) if value else ""
    better = better if better in listed else closest(unquote(value or ""), listed)
    choices = [name for name, entry in listed.items() if "common" in entry.flags] or list(listed)
    remedy = f"Write {better}" if better else f"Choose one such as {', '.join(choices)}"
    if kind == "keyword" and value and (value != value.lower() or "_" in value):
        remedy = remedy if listed else "Put it in quotes if it is a string, or make it a node"
        message = f"{value} has capitals or underscores, which keywords never have. {remedy}."
        return _Verdict("value-wrong-chars", message, ERROR, better)
    if kind not in takes:
        wanted = " or ".join(text for name, text in _KINDS.items() if name in takes)
        remedy = remedy if listed else "Change the value or the role"
        of_events = role in (":aspect", ":modal-strength")
        check = "invalid-attribute" if of_events else "unexpected-value"
        message = f"{role} takes {wanted}, not {value or 'a node'}. {remedy}."
        return _Verdict(check, message, ERROR, better)
    if value and kind == "keyword" and (labels.is_closed(role) or better):
        message = f"{value} is not a value of {role}. {remedy}, or {ADOPT}."
        severity = ERROR if labels.is_closed(role) else WARNING
        return _Verdict("unexpected-value", message, severity, better, (f"values {role}", value))
    return None


@lru_cache(maxsize=1024)
def _is_single(labels: Inventory, role: str) -> bool:
    label = labels.role(role)
    return bool(label and "many" not in label.flags)


def repeats(subject: Subject) -> Iterator[Problem]:
    """A core role or attribute that a node has twice, and gaps in `:opN`."""
    first: dict[tuple[str, str], str] = {}
    operands: dict[str, dict[int, int]] = {}
    for index, edge in enumerate(subject.graph.edges):
        var, role, target, _ = edge
        if role.endswith("-of"):
            var, role, target = edge.part
        elif role[:3] == ":op" and (operand := _OPERAND.fullmatch(role)):
            operands.setdefault(var, {}).setdefault(int(operand[1]), index)
        if (var, role) not in first:
            first[var, role] = target
        elif first[var, role] == target:
            message = f"{subject.name(var)} has {role} {target} twice. Remove one."
            fix = fixes.remove_repeat(edge)
            yield subject.at_edge(index, "repeated-relation", ERROR, message, fix=fix)
        elif _is_single(subject.labels, role):
            renumber = fixes.RENUMBER_OPERANDS if _OPERAND.fullmatch(role) else None
            remedy = "Renumber them" if renumber else "Keep one, or join them under `and`"
            message = f"{subject.name(var)} may have only one {role}. {remedy}."
            yield subject.at_edge(index, "repeated-relation", ERROR, message, fix=renumber)
    for var, numbered in operands.items():
        if max(numbered) > len(numbered):
            number = min(n for n in numbered if n > 1 and n - 1 not in numbered)
            message = f"{subject.name(var)} has :op{number} but no :op{number - 1}. Renumber them."
            index, fix = numbered[number], fixes.RENUMBER_OPERANDS
            yield subject.at_edge(index, "skipped-op-relation", ERROR, message, fix=fix)
