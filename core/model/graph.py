"""A sentence graph with its alignment, kept in the arrangement in which it is written.

PENMAN writes a graph as a tree. Each node but the top is defined under exactly one CHILD edge;
further edges to it are REFERENCEs (re-entrancies), and edges to constants are ATTRIBUTEs:

    (w / want-01                Edge("w", ":ARG0", "b", CHILD)
        :ARG0 (b / boy)         Edge("w", ":ARG1", "g", CHILD)
        :ARG1 (g / go-02        Edge("g", ":ARG0", "b", REFERENCE)
            :ARG0 b             Edge("g", ":polarity", "-", ATTRIBUTE)
            :polarity -))

`Graph.build` makes that arrangement from any connected set of edges, and drops the alignments
and guesses of parts that are gone. So a Graph is always connected and holds nothing stale.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from core.errors import EditError
from core.model.labels import invert, is_inverse, new_variable, unquote

ALIGNMENT = "~"
"""The role of the Part that stands for a node's alignment."""


class Kind(Enum):
    __hash__ = object.__hash__  # Enum's own is written in Python, and edges are hashed often.

    CHILD = "child"
    REFERENCE = "reference"
    ATTRIBUTE = "attribute"


class Part(NamedTuple):
    """One thing in a graph that can be right or wrong, whichever way round it is written.

    `Part("s1b")` is a node with its concept, `Part("s1b", ALIGNMENT)` its alignment, and
    `edge.part` an edge or attribute.
    """

    var: str
    role: str = ""
    target: str = ""

    def renamed(self, names: Mapping[str, str]) -> Part:
        return Part(names.get(self.var, self.var), self.role, names.get(self.target, self.target))


class Edge(NamedTuple):
    """`source :role target` as written. Roles keep their colon and strings their quotes."""

    source: str
    role: str
    target: str
    kind: Kind = Kind.CHILD

    @property
    def part(self) -> Part:
        """The edge with an inverse role turned around."""
        source, role, target, kind = self
        if role[-3:] == "-of" and kind is not Kind.ATTRIBUTE and is_inverse(role):
            return Part(target, role[:-3], source)
        return Part(source, role, target)

    def inverted(self) -> Edge:
        """The same relation, written from its other end."""
        return Edge(self.target, invert(self.role), self.source, self.kind)


@dataclass(frozen=True)
class Graph:
    """A rooted, connected graph. Make one with `build`, and change one with `changed`.

    Attributes:
        concepts: variable to concept, in written order.
        edges: in written order.
        alignment: variable to sorted word positions, counted from 1. An empty tuple means
            deliberately unaligned (`0-0`); a missing variable, that nobody has said.
        guessed: the parts that a machine guessed and nobody has reviewed.
    """

    top: str = ""
    concepts: Mapping[str, str] = field(default_factory=dict)
    edges: tuple[Edge, ...] = ()
    alignment: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    guessed: frozenset[Part] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.concepts)

    def __hash__(self) -> int:
        return hash((self.top, self.edges))

    @staticmethod
    def build(
        top: str,
        concepts: Mapping[str, str],
        edges: Iterable[Edge],
        alignment: Mapping[str, tuple[int, ...]] | None = None,
        guessed: Iterable[Part] = (),
    ) -> Graph:
        """Arrange edges as a tree under `top`, keeping CHILD edges and directions where it can.

        Raises EditError if a node is not connected to the top.
        """
        if not concepts:
            return EMPTY
        ordered = tuple(_walk(top, _spanning(top, concepts, list(edges))))
        variables = [top] + [edge.target for edge in ordered if edge.kind is Kind.CHILD]
        aligned = {v: alignment[v] for v in variables if v in alignment} if alignment else {}
        guesses = frozenset(guessed)
        if guesses:
            parts = {edge.part for edge in ordered}
            guesses = frozenset(
                part for part in guesses if (part in parts if part.target else part.var in concepts)
            )
        return Graph(top, {v: concepts[v] for v in variables}, ordered, aligned, guesses)

    def changed(
        self,
        *,
        top: str | None = None,
        concepts: Mapping[str, str] | None = None,
        edges: Iterable[Edge] | None = None,
        alignment: Mapping[str, tuple[int, ...]] | None = None,
        guessed: Iterable[Part] | None = None,
    ) -> Graph:
        """This graph built again with the given fields replaced."""
        return Graph.build(
            self.top if top is None else top,
            self.concepts if concepts is None else concepts,
            self.edges if edges is None else edges,
            self.alignment if alignment is None else alignment,
            self.guessed if guessed is None else guessed,
        )

    @cached_property
    def _outgoing(self) -> dict[str, list[Edge]]:
        return _by_source(self.edges)

    @cached_property
    def _defining(self) -> dict[str, Edge]:
        return {edge.target: edge for edge in self.edges if edge.kind is Kind.CHILD}

    def outgoing(self, var: str) -> list[Edge]:
        """The edges and attributes written inside a node."""
        return self._outgoing.get(var, [])

    def attributes(self, var: str) -> list[Edge]:
        return [edge for edge in self.outgoing(var) if edge.kind is Kind.ATTRIBUTE]

    def value(self, var: str, role: str) -> str | None:
        """The target of the first such edge or attribute written inside a node."""
        return next((edge.target for edge in self.outgoing(var) if edge.role == role), None)

    def parent_edge(self, var: str) -> Edge | None:
        """The edge under which a node is defined; None for the top."""
        return self._defining.get(var)

    def subtree(self, var: str) -> list[str]:
        """A node and all that are defined under it, in written order."""
        return [var] + [e.target for e in _walk(var, self._outgoing) if e.kind is Kind.CHILD]

    @property
    def names_in_use(self) -> set[str]:
        """What no new variable may be called: a constant spelled like it would refer to it."""
        return {*self.concepts, *(edge.target for edge in self.edges)}

    def words(self, var: str) -> tuple[int, ...]:
        return self.alignment.get(var, ())

    def name_words(self, var: str) -> list[str]:
        """The `:opN` constants of a `name` node, without quotes."""
        return [unquote(e.target) for e in self.attributes(var) if e.role.startswith(":op")]

    def renamed(self, names: Mapping[str, str]) -> Graph:
        """The same graph with some variables renamed, all at once."""
        get = names.get
        return Graph(
            get(self.top, self.top),
            {get(var, var): concept for var, concept in self.concepts.items()},
            tuple(
                Edge(get(s, s), role, t if kind is Kind.ATTRIBUTE else get(t, t), kind)
                for s, role, t, kind in self.edges
            ),
            {get(var, var): words for var, words in self.alignment.items()},
            frozenset(part.renamed(names) for part in self.guessed),
        )

    def standard_names(self, number: int) -> dict[str, str]:
        """Each variable's conventional name in sentence `number`, for `renamed`."""
        names: dict[str, str] = {}
        taken: set[str] = set()
        for var, concept in self.concepts.items():
            names[var] = new_variable(concept, number, taken)
            taken.add(names[var])
        return names

    def without_forward_references(self) -> Graph:
        """The same graph with each node defined at its first mention, as validators require."""
        if not any(edge.kind is Kind.REFERENCE for edge in self.edges):
            return self
        seen, edges = {self.top}, []
        stack = list(reversed(self.outgoing(self.top)))
        while stack:
            edge = stack.pop()
            if edge.kind is not Kind.ATTRIBUTE:
                first = edge.target not in seen
                edge = edge._replace(kind=Kind.CHILD if first else Kind.REFERENCE)
                if first:
                    seen.add(edge.target)
                    stack.extend(reversed(self.outgoing(edge.target)))
            edges.append(edge)
        return self.changed(edges=edges)


EMPTY = Graph()


def _by_source(edges: Iterable[Edge]) -> dict[str, list[Edge]]:
    outgoing: dict[str, list[Edge]] = {}
    for edge in edges:
        outgoing.setdefault(edge.source, []).append(edge)
    return outgoing


def _walk(var: str, outgoing: Mapping[str, list[Edge]]) -> Iterator[Edge]:
    """The edges under a node, in written order."""
    stack = outgoing.get(var, [])[::-1]
    while stack:
        edge = stack.pop()
        yield edge
        if edge.kind is Kind.CHILD:
            stack.extend(reversed(outgoing.get(edge.target, ())))


def _spanning(top: str, concepts: Mapping[str, str], edges: list[Edge]) -> dict[str, list[Edge]]:
    """Each node's edges, with kinds and directions set so that CHILD edges form a tree."""
    children: dict[str, list[int]] = {}
    for index, edge in enumerate(edges):
        if edge.kind is Kind.CHILD:
            children.setdefault(edge.source, []).append(index)
    reached: set[str] = set()

    def reach(start: str) -> None:
        reached.add(start)
        queue = [start]
        for var in queue:
            for index in children.get(var, ()):
                edge = edges[index]
                if edge.source != var:  # turned around to connect its source
                    continue
                if edge.target in reached:
                    edges[index] = edge._replace(kind=Kind.REFERENCE)
                else:
                    reached.add(edge.target)
                    queue.append(edge.target)

    reach(top)
    while len(reached) < len(concepts):
        bridges = [
            (edge.source not in reached, edge.kind is not Kind.CHILD, index)
            for index, edge in enumerate(edges)
            if edge.kind is not Kind.ATTRIBUTE
            and (edge.source in reached) != (edge.target in reached)
        ]
        if not bridges:
            loose = ", ".join(var for var in concepts if var not in reached)
            raise EditError(f"That would cut {loose} off from the rest of the graph.")
        backwards, _, index = min(bridges)
        bridge = edges[index].inverted() if backwards else edges[index]
        edges[index] = bridge._replace(kind=Kind.CHILD)
        reach(bridge.target)
    return _by_source(edges)
