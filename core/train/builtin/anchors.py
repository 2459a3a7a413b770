"""Turns a graph into what the network learns: a short stack of labels on each word, and edges.

Every node needs a word, including those that no word expresses. Such a node leans on a neighbour
by fixed rules, so that the same construction always gives the same stack: `red` in "put a red
there" evokes `red`, then `thing`. Numbers and strings are nodes too, on the word that spells them.
"""

from collections.abc import Iterable
from typing import NamedTuple

from core.align.aligner import find_words
from core.align.matching import Words
from core.model import Edge, Graph, Kind, Sentence
from core.model.labels import is_inverse, is_quoted, quote, unquote
from core.predict.builtin.labels import ATTRIBUTES, CONSTANT, OVERT, SLOTS, is_number

_PRONOUNS = {
    "i": ("person", "1st", "singular"), "we": ("person", "1st", "plural"),
    "you": ("person", "2nd", "singular"), "he": ("person", "3rd", "singular"),
    "she": ("person", "3rd", "singular"), "they": ("person", "3rd", "plural"),
    "it": ("thing", "3rd", "singular"),
}  # fmt: skip
_SPELLINGS = {
    ":modstr": ":modal-strength", ":poss": ":possessor", ":ref-number": ":refer-number",
    ":ref-person": ":refer-person", ":location": ":place", ":li": ":list-item",
    ":concessive-conditional": ":concessive-condition",
}  # fmt: skip
_GRADES = {"more": 0.001, "most": 0.001, "have-degree-91": 0.002}  # after the graded word
_CONTENT_ROLES = (":unit", ":ARG2", ":op2", ":ARG1", ":op1")


class Node(NamedTuple):
    """A concept or constant on a word, counted from 0. A label of "" is not annotated."""

    word: int
    label: str
    attributes: tuple[tuple[str, str], ...] = ()


class Link(NamedTuple):
    """An edge as written, between indexes of nodes. `defines` if it may be a PENMAN tree edge."""

    source: int
    role: str
    target: int
    defines: bool = True


class Anchored(NamedTuple):
    """Nodes in the order of their words and stacks, their edges, and the top's index."""

    nodes: tuple[Node, ...]
    links: tuple[Link, ...]
    top: int


def modernised(graph: Graph) -> Graph:
    """The graph with today's role names, and without the pronoun concepts left over from AMR."""
    concepts = dict(graph.concepts)
    edges = [edge._replace(role=_SPELLINGS.get(edge.role, edge.role)) for edge in graph.edges]
    for var, concept in graph.concepts.items():
        if concept in _PRONOUNS:
            concepts[var], person, number = _PRONOUNS[concept]
            for role, value in ((":refer-person", person), (":refer-number", number)):
                if not graph.value(var, role):
                    edges.append(Edge(var, role, value, Kind.ATTRIBUTE))
    return graph.changed(concepts=concepts, edges=edges, alignment={})


def anchor(words: tuple[str, ...], graph: Graph) -> Anchored | None:
    """The graph on these words; None if more nodes fall on one word than a stack holds."""
    graph, text = modernised(graph), Words(Sentence(words))
    spans = find_words(graph, text)
    places = {var: span[0] - 1 for var, span in spans.items()}
    labels = dict(graph.concepts)
    attributes: dict[str, dict[str, str]] = {var: {} for var in labels}
    edges = [edge for edge in graph.edges if edge.kind is not Kind.ATTRIBUTE]
    constants = []
    for edge in graph.edges:
        if edge.kind is Kind.ATTRIBUTE and edge.role in ATTRIBUTES:
            attributes[edge.source][edge.role] = edge.target
        elif edge.kind is Kind.ATTRIBUTE and edge.role != ":wiki":
            constants.append(edge)
    offers = [text.constant(unquote(edge.target)) for edge in constants]
    for edge, offer in zip(constants, offers, strict=True):
        if offer and labels[edge.source].endswith("-entity"):
            places.setdefault(edge.source, min(offer)[0] - 1)
    order = {var: _GRADES.get(labels[var], 0.0) for var in places}
    _lean(graph, places, order, len(words))
    used: set[int] = set()
    for index, (edge, offer) in enumerate(zip(constants, offers, strict=True)):
        key, value, near = f" {index}", unquote(edge.target), places[edge.source]
        is_name = labels[edge.source] == "name"
        found = [span[0] - 1 for span in offer or (text.name([value]) if is_name else ())]
        if is_name:
            found = [p for p in found if p + 1 in spans.get(edge.source, ())]
        places[key] = min(found, key=lambda p: (p in used, abs(p - near), -p), default=near)
        used.add(places[key])
        stays_text = is_name or (is_quoted(edge.target) and not is_number(value))
        labels[key], order[key] = CONSTANT + (quote(value) if stays_text else value), -1
        edges.append(Edge(edge.source, edge.role, key))
    for var in spans:
        attributes[var][OVERT] = "+"
    depth = {var: len(_ancestors(graph, var)) for var in graph.concepts}
    keys = sorted(labels, key=lambda key: (places[key], order[key], -depth.get(key, 0)))
    if any(sum(places[key] == word for key in keys) > SLOTS for word in set(places.values())):
        return None
    at = {key: index for index, key in enumerate(keys)}
    nodes = (Node(places[k], labels[k], tuple(attributes.get(k, {}).items())) for k in keys)
    links = (
        Link(at[source], _role(role, labels[source]), at[target],
             target not in _ancestors(graph, source))
        for source, role, target, _ in edges if source != target
    )  # fmt: skip
    return Anchored(tuple(nodes), tuple(links), at[graph.top])


def _role(role: str, concept: str) -> str:
    """A name's parts are numbered by their order, so the network need not count."""
    return ":op1" if concept == "name" and role.startswith(":op") else role


def _ancestors(graph: Graph, var: str) -> list[str]:
    above = []
    while edge := graph.parent_edge(var):
        var = edge.source
        above.append(var)
    return above


def _supports(graph: Graph, var: str) -> Iterable[str]:
    """The children on which a node without a word would rather lean than on its parent."""
    edges = [edge for edge in graph.outgoing(var) if edge.kind is Kind.CHILD]
    concept, parent = graph.concepts[var], graph.parent_edge(var)
    if parent and (is_inverse(parent.role) or concept == "cartesian-framework-91"):
        return [e.target for e in edges if e.role == ":ARG2" and concept == "have-degree-91"]
    first = [edge for edge in edges if edge.role == ":color"]
    first += [edge for role in _CONTENT_ROLES for edge in edges if edge.role == role]
    first += [edge for edge in edges if is_inverse(edge.role)]
    return [edge.target for edge in first + edges]


def _lean(graph: Graph, places: dict[str, int], order: dict[str, float], count: int) -> None:
    """Gives the remaining nodes a neighbour's word, and a later turn on its stack."""
    for var in reversed(list(graph.concepts)):
        support = next((v for v in _supports(graph, var) if v in places), None)
        if var not in places and support:
            places[var], order[var] = places[support], order[support] + 1
    for var in graph.concepts:
        if var not in places:
            parent = graph.parent_edge(var)
            places[var] = places[parent.source] if parent else min(1, count - 1)
            inside_phrase = parent and graph.concepts[var] != "person"
            order[var] = order[parent.source] + (0.01 if inside_phrase else 5) if parent else 0
