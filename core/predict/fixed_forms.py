"""Puts the converter's dates, measures and names into a model's graph.

These have a fixed form that rules read off exactly, while a model that saw few of them splits one
date in three. Each goes in whole, in place of the model's nodes on its words and under the
model's role.
"""

from collections.abc import Iterator
from dataclasses import replace

from core.compare.correspondence import correspond
from core.model import Draft, Edge, Evidence, Graph, Kind, Part
from core.model.labels import without_sense

_INSIDE = (":name", ":unit", ":weekday", ":dayperiod", ":season", ":era")
_KEPT = (":wiki", ":polarity", ":mode")
_NEW = "+"  # marks the converter's variables until the merged graph is renamed


def fixed_forms(graph: Graph) -> Iterator[list[str]]:
    """The variables of each date, measure and named entity, its root first."""
    for var, concept in graph.concepts.items():
        inside = [
            e.target for e in graph.outgoing(var) if e.kind is Kind.CHILD and e.role in _INSIDE
        ]
        roles = {edge.role for edge in graph.attributes(var)}
        is_measure = concept.endswith("-quantity") and inside and ":quant" in roles
        is_date = concept == "date-entity" and (inside or roles)
        is_sure = Part(var) not in graph.guessed
        if graph.value(var, ":name") or (is_sure and (is_measure or is_date)):
            yield [var, *inside]


def grafted(predicted: Draft, converted: Draft, form: list[str]) -> Draft:
    """The prediction with one of the converter's fixed forms, where it finds a place."""
    graph, evidence = predicted.graph, dict(predicted.evidence)
    names = {var: _NEW + var for var in form}
    piece = _piece(converted.graph, form).renamed(names)
    words, root = _covered(piece), piece.top
    old = [
        var
        for var, concept in graph.concepts.items()
        if graph.words(var) and words.issuperset(graph.words(var))
        and without_sense(concept) == concept and not var.startswith(_NEW)
    ]  # fmt: skip
    concepts = {v: c for v, c in graph.concepts.items() if v not in old} | dict(piece.concepts)
    moved, edges, guessed = dict.fromkeys(old, root), list(piece.edges), set(piece.guessed)
    guessed |= {p.renamed(moved) for p in graph.guessed if p.target or p.var not in old}
    evidence |= {p.renamed(names): why for p, why in converted.evidence.items() if p.var in form}
    if Part(root) in guessed:  # a name that no list has: the model knows its type better
        typed = next((var for var in old if graph.value(var, ":name")), None)
        if not typed:
            return predicted
        concepts[root], evidence[Part(root)] = graph.concepts[typed], evidence[Part(typed)]
        if Part(typed) not in graph.guessed:
            guessed.remove(Part(root))
    if not old:  # the model passed these words over, so the converter's attachment stands
        above, pairs = converted.graph.parent_edge(form[0]), correspond(converted.graph, graph)
        if not above or above.source not in pairs or words & _covered(graph):
            return predicted
        edges.append(Edge(pairs[above.source], above.role, root))
        evidence[edges[-1].part] = converted.evidence.get(above.part, Evidence())
    kept = dict(_rerouted(graph, moved, root))
    evidence |= {new.part: evidence.get(edge.part, Evidence()) for edge, new in kept.items()}
    top, alignment = moved.get(graph.top, graph.top), {**graph.alignment, **piece.alignment}
    graph = Graph.build(top, concepts, [*kept.values(), *edges], alignment, guessed)
    return replace(predicted, graph=graph, evidence=evidence)


def _piece(graph: Graph, form: list[str]) -> Graph:
    edges = [
        edge
        for var in form
        for edge in graph.outgoing(var)
        if edge.kind is Kind.ATTRIBUTE or (edge.kind is Kind.CHILD and edge.target in form[1:])
    ]
    concepts = {var: graph.concepts[var] for var in form}
    return graph.changed(top=form[0], concepts=concepts, edges=edges)


def _rerouted(graph: Graph, moved: dict[str, str], root: str) -> Iterator[tuple[Edge, Edge]]:
    """The edges that stay, each with its new self. A neighbour keeps one edge to the root."""
    seen = {root}
    for edge in graph.edges:
        source, target = moved.get(edge.source, edge.source), moved.get(edge.target, edge.target)
        if root in (source, target):
            is_attribute = edge.kind is Kind.ATTRIBUTE
            key = edge.role if is_attribute else target if source == root else source
            if key in seen or (is_attribute and key not in _KEPT):
                continue
            seen.add(key)
        yield edge, edge._replace(source=source, target=target)


def _covered(graph: Graph) -> set[int]:
    return {position for span in graph.alignment.values() for position in span}
