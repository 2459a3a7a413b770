"""Cutting a graph in two where its sentence is split, and joining two graphs."""

from collections.abc import Mapping
from typing import NamedTuple

from core.model import EMPTY, Edge, Graph, Kind, Part
from core.model.labels import new_variable

_JOINER = "multi-sentence"


class Halves(NamedTuple):
    """Two graphs that keep the variables of the whole.

    Attributes:
        twins: (in the first, in the second) for each node that both halves need.
        cut: the edges between the halves, which neither keeps.
    """

    first: Graph
    second: Graph
    twins: list[tuple[str, str]]
    cut: list[Edge]


def cut_graph(graph: Graph, count: int, number: int) -> Halves:
    """Give each node to the half that has its words; the first has `count` of them.

    In "Ann came | and sat down" the second half gets a twin of Ann, to be linked by coreference.
    """
    late = _late_nodes(graph, count)
    concepts, edges, twins, cut = dict(graph.concepts), [], {}, []
    for edge in graph.edges:
        if edge.kind is Kind.ATTRIBUTE or (edge.source in late) == (edge.target in late):
            edges.append(edge)
        elif edge.kind is Kind.REFERENCE:
            if edge.target not in twins:
                twin = twins[edge.target] = new_variable(concepts[edge.target], number, concepts)
                concepts[twin] = concepts[edge.target]
                late.update([twin] if edge.source in late else [])
            edges.append(edge._replace(target=twins[edge.target]))
        else:
            cut.append(edge)
    if cut and _only_joins(graph, cut, edges):
        heir = next((e.target for e in edges if e.source == graph.top), None)
        edges = [edge for edge in edges if edge.source != graph.top]
        cut = [edge for edge in cut if edge.source != graph.top]
        del concepts[graph.top]
        concepts = {heir: concepts[heir], **concepts} if heir else concepts
    halves = []
    taken = set(graph.concepts) | set(concepts)
    for is_late in (False, True):
        own = {var: concept for var, concept in concepts.items() if (var in late) == is_late}
        alignment = {
            var: tuple(p - count * is_late for p in graph.words(var) if (p > count) == is_late)
            for var in own
            if var in graph.alignment or (graph.alignment and var not in graph.concepts)
        }
        own_edges = [edge for edge in edges if edge.source in own]
        joiner = new_variable("and", number, taken)
        taken.add(joiner)
        halves.append(_connected(own, own_edges, alignment, graph.guessed, joiner))
    pairs = [(twin, var) if var in late else (var, twin) for var, twin in twins.items()]
    return Halves(halves[0], halves[1], pairs, cut)


def _late_nodes(graph: Graph, count: int) -> set[str]:
    """An unaligned node goes with the words under it, or else with its parent."""
    late: set[str] = set()
    for var in graph.concepts:
        words = graph.words(var) or [p for v in graph.subtree(var) for p in graph.words(v)]
        sides = {position > count for position in words[: 1 if graph.words(var) else None]}
        above = graph.parent_edge(var)
        with_parent = len(sides) != 1 or graph.concepts[var] == "name"
        if (above and above.source in late) if with_parent else True in sides:
            late.add(var)
    return late


def _only_joins(graph: Graph, cut: list[Edge], kept: list[Edge]) -> bool:
    """Whether the top did nothing but join the two halves."""
    left = [e for e in kept if e.source == graph.top or e.target == graph.top]
    return (
        graph.concepts[graph.top] in (_JOINER, "and")
        and any(edge.source == graph.top for edge in cut)
        and len(left) <= 1
        and all(edge.kind is Kind.CHILD for edge in left)
        and all(edge.role.startswith((":op", ":snt")) for edge in graph.outgoing(graph.top))
    )


def _connected(
    concepts: dict[str, str],
    edges: list[Edge],
    alignment: dict[str, tuple[int, ...]],
    guessed: frozenset[Part],
    joiner: str,
) -> Graph:
    """The pieces as one graph. Several go under an `and`, marked as a guess to review."""
    neighbours: dict[str, list[str]] = {var: [] for var in concepts}
    for edge in edges:
        if edge.kind is not Kind.ATTRIBUTE:
            neighbours[edge.source].append(edge.target)
            neighbours[edge.target].append(edge.source)
    tops, seen = [], set()
    for var in concepts:
        if var not in seen:
            tops.append(var)
            piece = [var]
            seen.add(var)
            for member in piece:
                piece += (fresh := set(neighbours[member]) - seen)
                seen |= fresh
    if len(tops) < 2:
        return Graph.build(tops[0], concepts, edges, alignment, guessed) if tops else EMPTY
    edges = [*(Edge(joiner, f":op{n}", top) for n, top in enumerate(tops, 1)), *edges]
    alignment = {joiner: (), **alignment} if alignment else {}
    guesses = guessed | {Part(joiner)}
    return Graph.build(joiner, {joiner: "and", **concepts}, edges, alignment, guesses)


def join_graphs(first: Graph, second: Graph, joiner: str) -> Graph:
    """Two graphs with distinct variables under an `and`, marked as a guess to review."""
    if not (first and second):
        return first or second
    concepts: Mapping[str, str] = {**first.concepts, **second.concepts}
    return _connected(
        dict(concepts),
        [*first.edges, *second.edges],
        {**first.alignment, **second.alignment},
        first.guessed | second.guessed,
        joiner,
    )
