"""Which nodes are events, which take aspect and modal strength, and which are entities."""

import re
from collections.abc import Iterable

from core.lexicon.inventory import Inventory, standard_labels
from core.model import Graph, Kind, Relation
from core.model.labels import without_sense

_NUMBERED = re.compile(r":ARG\d+")
_OF_EVENTS = frozenset(
    {":aspect", ":modal-strength", ":modstr", ":modal-predicate", ":modpred", ":mode"}
    | {":actor", ":undergoer", ":theme", ":experiencer", ":stimulus", ":force", ":causer"}
)
_OF_ENTITIES = frozenset({":refer-person", ":refer-number", ":ref-person", ":ref-number", ":name"})
_DESCRIBING = frozenset(
    {":mod", ":manner", ":degree", ":quant", ":polarity", ":unit", ":frequency"}
)


def _roles(graph: Graph, var: str) -> set[str]:
    """The roles that a node governs, whichever way round they are written."""
    parts = (edge.part for edge in graph.edges if edge[0] == var or edge[2] == var)
    return {part.role for part in parts if part.var == var}


def is_event(graph: Graph, var: str, labels: Inventory | None = None) -> bool:
    """Whether a node has a sense number, participants or an event's attributes.

    Discourse connectives such as `but-91` have numbered roles too, and are no events.
    """
    concept = graph.concepts[var]
    if concept in (labels or standard_labels()).non_events:
        return False
    if without_sense(concept) != concept:
        return True
    return any(role in _OF_EVENTS or _NUMBERED.fullmatch(role) for role in _roles(graph, var))


def is_entity(graph: Graph, var: str, labels: Inventory | None = None) -> bool:
    """Whether a node refers to a person or thing, and so can have person and number.

    Of the nodes that are no events, this leaves out abstract concepts (names, dates,
    coordinations), operators such as `before :op1 …`, and bare modifiers.
    """
    labels = labels or standard_labels()
    concept = graph.concepts[var]
    if is_event(graph, var, labels):
        return False
    own = _roles(graph, var)
    if not _OF_ENTITIES.isdisjoint(own):
        return True
    if ":op1" in own or concept in labels.concepts or concept in labels.non_events:
        return False
    incoming = (e.part for e in graph.edges if var in (e[0], e[2]) and e.kind is not Kind.ATTRIBUTE)
    roles = {part.role for part in incoming if part.target == var}
    return not roles or not roles <= _DESCRIBING


def evident_events(graph: Graph, labels: Inventory, relations: Iterable[Relation] = ()) -> set[str]:
    """The nodes that the annotation itself declares to be events, and that validators hold to it.

    They have a numbered role, an aspect, a -91 concept or a `:same-event` relation. This is
    narrower than `is_event`, which also goes by sense numbers and generic roles.
    """
    concepts = graph.concepts
    events = {var for var, concept in concepts.items() if concept.endswith("-91")}
    for source, role, target, _ in graph.edges:
        if role == ":aspect":
            events.add(source)
        elif role[:4] == ":ARG":
            events.add(target if role.endswith("-of") else source)
    for relation in relations:
        if relation.role == ":same-event":
            events.update((relation.source, relation.target))
    exempt = labels.non_events
    return {var for var in events if var in concepts and concepts[var] not in exempt}
