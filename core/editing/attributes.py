"""The attributes that every event and entity should have, and one key for each of their values."""

import string
from typing import NamedTuple

from core.editing import graph_edits
from core.lexicon.events import is_entity, is_event
from core.lexicon.inventory import Inventory, Label
from core.model import Edge, Graph, Kind, Sentence

OF_EVENTS = (":aspect", ":modal-strength")
OF_ENTITIES = (":refer-person", ":refer-number")

_MODAL_SCALE = (
    *(f"{strength}-affirmative" for strength in ("full", "partial", "neutral")),
    *(f"{strength}-negative" for strength in ("neutral", "partial", "full")),
)
_KEYS = {"performance": "p", "process": "r", "perfective": "f", "generic": "g", "imperfective": "i"}
_KEYS["atelic-process"] = "t"
_KEYS |= {value: str(number) for number, value in enumerate(_MODAL_SCALE, 1)}


class Cell(NamedTuple):
    """One attribute of one node.

    Attributes:
        edge: what the graph has, in whichever spelling; None for nothing.
        value: in the release's spelling; empty for nothing.
        expected: false for what UMR leaves unsaid: a noun's person, a name's person and number.
    """

    var: str
    role: str
    edge: Edge | None
    value: str
    guessed: bool
    expected: bool = True


class Choice(NamedTuple):
    """A value with its key. It is `fine` if it subdivides a value of the usual granularity."""

    key: str
    label: Label
    fine: bool


def rows(graph: Graph, labels: Inventory, roles: tuple[str, ...]) -> list[list[Cell]]:
    """A row for each event (OF_EVENTS) or entity (OF_ENTITIES), in the order of their words."""
    belongs = is_event if roles == OF_EVENTS else is_entity
    table = [[cell(graph, labels, var, role) for role in roles] for var in graph.concepts]
    table = [r for r in table if any(c.edge for c in r) or belongs(graph, r[0].var, labels)]
    place, places = 0, {}
    for var in graph.concepts:  # An unaligned node stays behind the one written before it.
        place = places[var] = min(graph.words(var), default=place)
    return sorted(table, key=lambda row: places[row[0].var])


def cell(graph: Graph, labels: Inventory, var: str, role: str) -> Cell:
    edge = next((e for e in graph.outgoing(var) if labels.standard_role(e.role) == role), None)
    if not edge:
        named = role in OF_ENTITIES and graph.value(var, ":name")
        of_noun = role == ":refer-person" and graph.concepts[var] not in ("person", "thing")
        return Cell(var, role, None, "", False, not (named or of_noun))
    written = edge.target if edge.kind is Kind.ATTRIBUTE else graph.concepts[edge.target]
    return Cell(var, role, edge, labels.standard_value(role, written), edge.part in graph.guessed)


def fill(sentence: Sentence, labels: Inventory, var: str, role: str, value: str | None) -> Sentence:
    """Set an attribute, or clear it with None. An older spelling of its role is not doubled."""
    edge = cell(sentence.graph, labels, var, role).edge
    if edge and edge.kind is Kind.ATTRIBUTE and value is not None:
        return graph_edits.set_attribute(sentence, var, edge.role, value)
    if edge:
        sentence = graph_edits.remove_edge(sentence, edge.part)
    return graph_edits.set_attribute(sentence, var, role, value)


def choices(labels: Inventory, role: str) -> list[Choice]:
    """A lattice, each value after its first parent. Common values get their initial as key."""
    values = labels.values(role)
    keys = {name: _KEYS[name] for name in values if name in _KEYS}
    for name in sorted(values, key=lambda name: ("common" not in values[name].flags, len(name))):
        wanted = name.lower() + string.ascii_lowercase + string.digits
        free = (key for key in wanted if key.isalnum() and key not in keys.values())
        keys.setdefault(name, next(free, ""))
    usual = {name for name, label in values.items() if "common" in label.flags}
    for name, label in reversed(values.items()):
        usual.update(label.parents if name in usual else ())
    return [
        Choice(keys[name], label, bool(label.parents) and name not in usual)
        for name, label in values.items()
    ]
