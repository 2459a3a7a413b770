"""Which node of one graph stands for which node of another, as an annotator would see it.

This is not the mapping that scores best (see `matcher`), which will pair unrelated nodes to win
one edge. Nodes pair on evidence, surest first: the words that they cover, their concepts, and
then their place beside nodes that are paired already. Without evidence they stay unpaired.
"""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush

from core.model.graph import Graph, Kind
from core.model.labels import unquote, without_sense

# The weight of each piece of evidence, and the total that makes a pair.
_ENOUGH = 1.5
_SHARED_WORDS = 3.0  # and up to as much again, the more nearly the spans coincide
_OTHER_WORDS = -3.0
_SAME_CONCEPT = 3.5
_SAME_LEMMA = 3.0
_SAME_STEM = 1.0
_ONLY_ONE = 1.5  # neither graph has the lemma twice
_SAME_NAME = 3.0
_SAME_DETAIL = 0.3  # each attribute, or role to an equal concept
_SAME_SUBTREE = 0.5
_SAME_VARIABLE = 0.01
_BOTH_TOPS = 1.5
_SAME_ROLE = 2.0  # to a paired neighbour
_OTHER_ROLE = 0.8

_STEM = 4
_FEW = 16
"""More candidate pairs of one lemma than this wait until structure has told most of them apart."""


class _Nodes:
    """What is compared of each node, by its position in written order."""

    def __init__(self, graph: Graph):
        self.variables = list(graph.concepts)
        index = {var: i for i, var in enumerate(self.variables)}
        self.concepts = [concept.lower() for concept in graph.concepts.values()]
        self.lemmas = [without_sense(concept) for concept in self.concepts]
        self.words = [frozenset(graph.words(var)) for var in self.variables]
        self.links: list[list[tuple[str, int]]] = [[] for _ in index]
        self.details: list[set[tuple[str, str]]] = [set() for _ in index]
        self.names = [""] * len(index)
        self.subtrees = [0] * len(index)
        below: list[list[int]] = [[] for _ in index]
        for edge in graph.edges:
            var, role, target = edge.part
            i, role = index[var], role.lower()
            if edge.kind is Kind.ATTRIBUTE:
                value = unquote(target).lower()
                self.details[i].add((role, value))
                if role.startswith(":op"):
                    self.names[i] += value
                continue
            j = index[target]
            self.links[i].append((role, j))
            self.links[j].append(("^" + role, i))
            self.details[i].add((role, self.lemmas[j]))
            self.details[j].add(("^" + role, self.lemmas[i]))
            if edge.kind is Kind.CHILD:
                below[index[edge.source]].append(index[edge.target])
        for i in reversed(range(len(index))):  # hashes are only ever compared for equality
            inside = sum(self.subtrees[j] for j in below[i])
            self.subtrees[i] = hash((self.concepts[i], frozenset(self.details[i]), inside))


_nodes_of = lru_cache(maxsize=8)(_Nodes)  # After an edit, the drafts are the same as before.


def correspond(left: Graph, right: Graph) -> dict[str, str]:
    """Variables of `left`, in written order, to their counterparts in `right`. One to one."""
    if not left or not right:
        return {}
    search = _Search(_nodes_of(left), _nodes_of(right))
    pairs = search.run()
    return {search.left.variables[i]: search.right.variables[pairs[i]] for i in sorted(pairs)}


class _Search:
    def __init__(self, left: _Nodes, right: _Nodes):
        self.left, self.right = left, right
        self.pairs: dict[int, int] = {}
        self.taken: set[int] = set()
        self.evidence: dict[tuple[int, int], float] = {}
        self.queue: list[tuple[float, int, int]] = []

    def run(self) -> dict[int, int]:
        left, right = self.left, self.right
        self._propose(0, 0, _BOTH_TOPS)
        for ours, theirs in _groups(left.words, right.words):
            self._propose_all(ours, theirs)
        crowds = []
        for ours, theirs in _groups(_keys(left), _keys(right)):
            if len(ours) == len(theirs) == 1:
                self._propose(ours[0], theirs[0], _ONLY_ONE)
            elif len(ours) * len(theirs) <= _FEW:
                self._propose_all(ours, theirs)
            else:
                crowds.append((ours, theirs))
        self._settle(_SAME_LEMMA + _ONLY_ONE)
        for ours, theirs in crowds:
            self._propose_all(ours, theirs)
        self._settle(_ENOUGH)
        return self.pairs

    def _propose_all(self, ours: list[int], theirs: list[int]) -> None:
        theirs = [j for j in theirs if j not in self.taken]
        for i in ours:
            if i not in self.pairs:
                for j in theirs:
                    if (i, j) not in self.evidence:
                        self._propose(i, j, 0.0)

    def _propose(self, i: int, j: int, support: float) -> None:
        known = self.evidence.get((i, j))
        total = self.evidence[i, j] = support + (self._likeness(i, j) if known is None else known)
        if total >= _ENOUGH:
            heappush(self.queue, (-total, i, j))

    def _settle(self, least: float) -> None:
        """Pair the surest candidates, each of which then speaks for its neighbours."""
        while self.queue and -self.queue[0][0] >= least:
            _, i, j = heappop(self.queue)
            if i in self.pairs or j in self.taken:
                continue
            self.pairs[i] = j
            self.taken.add(j)
            theirs = [link for link in self.right.links[j] if link[1] not in self.taken]
            for role, k in self.left.links[i]:
                if k not in self.pairs:
                    for other, m in theirs:
                        self._propose(k, m, _SAME_ROLE if role == other else _OTHER_ROLE)

    def _likeness(self, i: int, j: int) -> float:
        left, right = self.left, self.right
        total = _SAME_DETAIL * len(left.details[i] & right.details[j])
        ours, theirs = left.words[i], right.words[j]
        if ours and theirs:
            shared = len(ours & theirs)
            total += _SHARED_WORDS * (1 + shared / len(ours | theirs)) if shared else _OTHER_WORDS
        if left.concepts[i] == right.concepts[j]:
            total += _SAME_CONCEPT + _SAME_SUBTREE * (left.subtrees[i] == right.subtrees[j])
        elif left.lemmas[i] == right.lemmas[j]:
            total += _SAME_LEMMA
        elif left.lemmas[i][:_STEM] == right.lemmas[j][:_STEM]:
            total += _SAME_STEM
        if left.names[i] and right.names[j]:
            total += _SAME_NAME if left.names[i] == right.names[j] else -_SAME_NAME
        return total + _SAME_VARIABLE * (left.variables[i] == right.variables[j])


def _keys(nodes: _Nodes) -> list[tuple[tuple[str, str]]]:
    """Each node's lemma; two names are the same thing only if they read the same."""
    return [(key,) for key in zip(nodes.lemmas, nodes.names, strict=True)]


def _groups(
    left: Iterable[Iterable[object]], right: Iterable[Iterable[object]]
) -> list[tuple[list[int], list[int]]]:
    """For each key that both graphs have, the nodes of each that have it."""
    groups: dict[object, tuple[list[int], list[int]]] = {}
    for i, keys in enumerate(left):
        for key in keys:
            groups.setdefault(key, ([], []))[0].append(i)
    for j, keys in enumerate(right):
        for key in keys:
            if key in groups:
                groups[key][1].append(j)
    return [group for group in groups.values() if group[1]]
