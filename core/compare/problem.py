"""The task of mapping one graph's nodes to another's, as the searches see it."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

GRADE = 0.01
"""Partial credit comes in whole steps of this size."""

T = TypeVar("T")


class Triples(NamedTuple):
    """A graph as it is scored, with nodes numbered from 0. A triple may be there twice.

    Attributes:
        labels: (node, what is said of it alone): concepts, attributes, being the top.
        edges: (source, role, another node).
    """

    nodes: int
    labels: Sequence[tuple[int, Hashable]]
    edges: Sequence[tuple[int, Hashable, int]]

    @property
    def size(self) -> int:
        return len(self.labels) + len(self.edges)


class Problem:
    """What each candidate earns, and the best mapping so far.

    A candidate is a left node i with a right node j, numbered `i * width + j`.

    Attributes:
        unit: the least by which two scores can differ.
        alone: what a candidate earns without edges.
        ends: the candidates at the two ends of each pair of like edges, at 2n and 2n + 1.
        worth: what each such pair earns if both its ends are chosen.
        slots: a candidate's ends, grouped by an edge that they have in common, so that only one
            of a group can match. Left edges are numbered 0, 1…, right ones -1, -2…
    """

    def __init__(self, left: Triples, right: Triples, credit: Mapping[tuple[int, int], float]):
        self.height, self.width = left.nodes, right.nodes
        self.most = min(left.size, right.size)
        self.unit = GRADE if credit else 1
        self.alone: dict[int, float] = {i * self.width + j: c for (i, j), c in credit.items()}
        self.ends: list[int] = []
        self.worth: list[int] = []
        self.slots: dict[int, dict[int, list[int]]] = {}
        self._add_labels(left, right)
        self._add_edges(left, right)
        self.best: float = 0
        self.chosen: Collection[int] = ()

    def offer(self, chosen: Collection[int]) -> None:
        """Keep these candidates, no two with a node in common, if they beat the best so far."""
        score: float = 0
        for candidate in chosen:
            score += self.alone.get(candidate, 0)
            for slot in self.slots.get(candidate, {}).values():
                for end in slot:
                    if end & 1 and self.ends[end - 1] in chosen:
                        score += self.worth[end >> 1]
        if score > self.best:
            self.best, self.chosen = score, chosen

    def _add_labels(self, left: Triples, right: Triples) -> None:
        theirs: dict[Hashable, list[tuple[int, int]]] = {}
        for (j, label), count in _counted(right.labels).items():
            theirs.setdefault(label, []).append((j, count))
        alone = self.alone
        for (i, label), count in _counted(left.labels).items():
            first = i * self.width
            for j, other in theirs.get(label, ()):
                alone[first + j] = alone.get(first + j, 0) + (count if count < other else other)

    def _add_edges(self, left: Triples, right: Triples) -> None:
        theirs = _by_role(right)
        ends, slots, width = self.ends, self.slots, self.width
        for role, ours in _by_role(left).items():
            for e, source, target, count, fan_out, fan_in in ours if role in theirs else ():
                for f, source2, target2, count2, fan_out2, fan_in2 in theirs[role]:
                    # Where a node has a role twice, the side with fewer such edges is the limit.
                    tail, head, end = source * width + source2, target * width + target2, len(ends)
                    edge = e if fan_out <= fan_out2 else ~f
                    slots.setdefault(tail, {}).setdefault(edge, []).append(end)
                    edge = e if fan_in <= fan_in2 else ~f
                    slots.setdefault(head, {}).setdefault(edge, []).append(end + 1)
                    ends += (tail, head)
                    self.worth.append(count if count < count2 else count2)


def _counted(triples: Sequence[T]) -> Mapping[T, int]:
    once = dict.fromkeys(triples, 1)  # much quicker than a Counter, and nearly always right
    return once if len(once) == len(triples) else Counter(triples)


def _by_role(graph: Triples) -> dict[Hashable, list[tuple[int, int, int, int, int, int]]]:
    """Each distinct edge's number, ends and count, and how many like it leave and reach them."""
    counts = _counted(graph.edges)
    leaving: dict[tuple[int, Hashable], int] = {}
    reaching: dict[tuple[int, Hashable], int] = {}
    for source, role, target in counts:
        leaving[source, role] = leaving.get((source, role), 0) + 1
        reaching[target, role] = reaching.get((target, role), 0) + 1
    edges: dict[Hashable, list[tuple[int, int, int, int, int, int]]] = {}
    for number, ((source, role, target), count) in enumerate(counts.items()):
        edge = (number, source, target, count, leaving[source, role], reaching[target, role])
        edges.setdefault(role, []).append(edge)
    return edges
