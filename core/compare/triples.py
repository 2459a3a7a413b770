"""Graphs as the triples that Smatch counts, under Smatch++'s generic standardisation."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from core.compare.problem import Triples
from core.model.graph import Graph, Kind

TOP = "top"


class Facts(NamedTuple):
    """A graph in standard spelling, its nodes numbered in written order, so that the top is 0.

    Attributes:
        attributes: (node, role, value). One that is written from the value's side keeps `-of`.
        edges: (source, role, target), with inverse roles turned around.
    """

    concepts: list[str]
    attributes: list[tuple[int, str, str]]
    edges: list[tuple[int, str, int]]

    def triples(self, top: Hashable = TOP) -> Triples:
        """Everything, with `top` as the label of the top node."""
        labels: list[tuple[int, Hashable]] = list(enumerate(self.concepts))
        labels += [(node, (role, value)) for node, role, value in self.attributes]
        if self.concepts:
            labels.append((0, (top,)))
        return with_edges(len(self.concepts), labels, self.edges)


def with_edges(
    nodes: int, labels: list[tuple[int, Hashable]], edges: Iterable[tuple[int, str, int]]
) -> Triples:
    """Triples in which an edge from a node to itself counts as a label of that node."""
    between = []
    for edge in edges:
        if edge[0] == edge[2]:
            labels.append((edge[0], (edge[1], None)))
        else:
            between.append(edge)
    return Triples(nodes, labels, between)


def facts(graph: Graph) -> Facts:
    """Lower case, no quotes, and every role that ends in `-of` turned around, `:consist-of` too."""
    index = {var: i for i, var in enumerate(graph.concepts)}
    attributes, edges = [], []
    for source, written, target, kind in graph.edges:
        role, inverse = _role(written)
        if kind is Kind.ATTRIBUTE:
            target = spelling(target)
            # Smatch++ takes the "C" of "vitamin C" for the variable c, if there is one.
            if target not in index:
                attributes.append((index[source], role + "-of" if inverse else role, target))
                continue
        if inverse:
            source, target = target, source
        edges.append((index[source], role, index[target]))
    return Facts([spelling(concept) for concept in graph.concepts.values()], attributes, edges)


@lru_cache(maxsize=4096)
def _role(written: str) -> tuple[str, bool]:
    role, inverse = written.lower(), False
    while role.endswith("-of"):
        role, inverse = role[:-3], not inverse
    return role, inverse


@lru_cache(maxsize=4096)
def spelling(label: str) -> str:
    """A concept or constant as it is compared."""
    return " ".join(label.lower().split()).replace('"', "").replace("'", "")
