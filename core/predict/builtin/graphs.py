"""Decodes the network's scores to a connected, well-formed graph.

Every node gets its best parent under the rule that the result is a tree. Roles are then given out,
surest first, so that no predicate has one numbered role twice. Re-entrancies come last.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.lexicon.english import roleset
from core.model import Edge, Graph, Kind, Part
from core.model.labels import invert, is_inverse, quote
from core.predict.builtin.labels import ATTRIBUTES, CONSTANT, OVERT
from core.predict.builtin.runtime import Evoked, Links, Reading, Runtime
from core.predict.builtin.spanning import best_heads

_RULED_OUT = -1e3
_REENTRANCY = 0.35
"""The least probability of an edge, with its role, that is added to the tree."""
_UNDEFINED_ROLE = 0.1
_ONCE = re.compile(
    r":(ARG\d+|name|unit|x|y|z|value|year|month|day|quant|polarity|degree|quote|domain)"
)
_OPERAND = re.compile(r":op\d+")


class Belief(NamedTuple):
    """What the network thinks of one part of a graph.

    Attributes:
        kind: `node`, `edge`, `reentrancy`, `constant` or `attribute`.
        chances: the probabilities of the choices that the part rests on.
    """

    kind: str
    chances: tuple[float, ...]
    alternatives: tuple[str, ...] = ()


class Decoded(NamedTuple):
    """A graph aligned to the words that were read, and the word that evoked each node."""

    graph: Graph
    beliefs: dict[Part, Belief]
    sources: dict[str, int]


def decode(runtime: Runtime, words: Sequence[str], reading: Reading, style: str) -> Decoded:
    nodes = runtime.evoke(words, reading)
    if all(node.label.startswith(CONSTANT) for node in nodes):
        nodes.append(Evoked(nodes[-1].word, "thing", 0.1, ()))
    return _Decoder(runtime, words, nodes, runtime.link(reading, nodes)).decoded(style)


class _Decoder:
    """Nodes are numbered from 1, as in `Links`, and node 3 has the variable `n3`."""

    def __init__(self, runtime: Runtime, words: Sequence[str], nodes: list[Evoked], links: Links):
        self.vocabulary, self.words, self.links = runtime.vocabulary, words, links
        self.nodes = dict(enumerate(nodes, 1))
        self.constants = {i for i, node in self.nodes.items() if node.label.startswith(CONSTANT)}
        self.concepts = [i for i in self.nodes if i not in self.constants]
        self.edges: list[tuple[int, Edge, Belief]] = []
        self.filled: set[tuple[int, str]] = set()
        self.spans: dict[int, set[int]] = {i: set() for i in self.nodes}

    def decoded(self, style: str) -> Decoded:
        heads = self._heads()
        pairs = [(i, heads[i]) for i in self.nodes if heads[i]]
        chances = np.exp(self.links.parents)
        for i in self.concepts:
            self._add_attributes(i)
        repeated = self._repeated_pronouns(heads)
        self.concepts = [i for i in self.concepts if i not in repeated]
        self.edges = [item for item in self.edges if item[0] not in repeated]
        for target, source in sorted(pairs, key=lambda p: -chances[p] * self.links.roles[p].max()):
            chance = max(chances[target, source], self.links.edges[target, source])
            if target not in repeated:
                self._add_edge(source, target, float(chance), Kind.CHILD)
        for mention, first in repeated.items():
            own = self.links.edges[first], self.links.roles[first]
            likelier = self.links.edges[mention] > own[0]
            own[0][likelier] = self.links.edges[mention][likelier]
            own[1][likelier] = self.links.roles[mention][likelier]
            own[0][heads[mention]] = max(own[0][heads[mention]], chances[mention].max())
        self._add_reentrancies(heads)
        self._fill_names()
        self._number_operands(lone=style == "full")
        self.edges.sort(key=lambda item: (_written_order(item[1]), item[0]))
        beliefs = {edge.part: belief for _, edge, belief in self.edges}
        for i in self.concepts:
            node = self.nodes[i]
            others = [label for label in node.alternatives if not label.startswith(CONSTANT)]
            linked = float(chances[i, heads[i]])
            beliefs[Part(f"n{i}")] = Belief("node", (node.probability, linked), tuple(others[:5]))
        graph = Graph.build(
            f"n{heads.index(0, 1)}",
            {f"n{i}": self.nodes[i].label for i in self.concepts},
            dict.fromkeys(edge for _, edge, _ in self.edges),
            {f"n{i}": tuple(sorted(self.spans[i])) for i in self.concepts},
        )
        return Decoded(graph, beliefs, {f"n{i}": self.nodes[i].word for i in self.concepts})

    def _heads(self) -> list[int]:
        """A constant heads nothing and is no top, and a name holds nothing but constants."""
        scores = self.links.parents.copy()
        constants = sorted(self.constants)
        names = [i for i in self.concepts if self.nodes[i].label == "name"]
        scores[:, constants] = scores[constants, 0] = 9 * _RULED_OUT
        scores[np.ix_(self.concepts, names)] += _RULED_OUT / 100
        return best_heads(scores)

    def _roles(self, source: int, target: int) -> Iterator[tuple[str, float]]:
        """The roles that this pair can still take, likeliest first."""
        chances = self.links.roles[target, source] * self._defined(source, inverse=False)
        chances *= self._defined(target, inverse=True)
        for place in np.argsort(-chances):
            role = self.vocabulary.roles[place]
            slot = (target, invert(role)) if is_inverse(role) else (source, role)
            if slot not in self.filled and not (is_inverse(role) and target in self.constants):
                yield role, float(chances[place])

    def _defined(self, node: int, *, inverse: bool) -> np.ndarray:
        """A weight for each role, low for a numbered one that the node's roleset lacks."""
        weights, sense = np.ones(len(self.vocabulary.roles)), roleset(self.nodes[node].label)
        for number in range(10) if sense and sense.roles else ():
            place = self.vocabulary.index["roles"].get(f":ARG{number}" + "-of" * inverse)
            if sense and place is not None and not sense.role(f":ARG{number}"):
                weights[place] = _UNDEFINED_ROLE
        return weights

    def _add_edge(self, source: int, target: int, chance: float, kind: Kind) -> None:
        ranked = self._roles(source, target)
        role, role_chance = next(ranked, (":mod", 0.01))
        if kind is Kind.REFERENCE and (
            chance * role_chance < _REENTRANCY or self._is_echo(source, role, target)
        ):
            return
        node, others = self.nodes[target], tuple(r for (r, _), _ in zip(ranked, range(4)))  # noqa: B905
        edge, name = Edge(f"n{source}", role, f"n{target}", kind), "edge"
        if target in self.constants:
            if self.nodes[source].label == "name":
                role = ":op1"
            if self.nodes[source].label.endswith(("name", "-entity")):
                self.spans[source].add(node.word)
            edge = Edge(edge.source, role, node.label[1:], Kind.ATTRIBUTE)
            others = tuple(other[1:] for other in node.alternatives if other.startswith(CONSTANT))
            name = "constant"
        elif kind is Kind.REFERENCE:
            name = "reentrancy"
            if self._leads(edge.target, edge.source) and role not in (":quote", ":modal-predicate"):
                edge, others = edge.inverted(), tuple(map(invert, others))  # or it is a cycle
        if _ONCE.fullmatch(edge.part.role):
            self.filled.add((int(edge.part.var[1:]), edge.part.role))
        chances = (chance, role_chance, self.nodes[source].probability, node.probability)
        self.edges.append((target, edge, Belief(name, chances, others[:4])))

    def _is_echo(self, source: int, role: str, target: int) -> bool:
        """Whether a re-entrancy is only the runner-up place of a modifier or list member."""
        same = (e for _, e, _ in self.edges if e.role == role and e.target == f"n{target}")
        return role.startswith(":op") or (
            not role.startswith(":ARG")
            and any(
                self._leads(e.source, f"n{source}") or self._leads(f"n{source}", e.source)
                for e in same
            )
        )

    def _leads(self, start: str, goal: str) -> bool:
        """Whether edges, as written, lead from one variable to another."""
        reached = [start]
        for var in reached:
            reached += {e.target for _, e, _ in self.edges if e.source == var} - set(reached)
        return goal in reached

    def _add_reentrancies(self, heads: list[int]) -> None:
        chances = self.links.edges
        likely = [(int(t), int(s)) for t, s in np.argwhere(chances > _REENTRANCY)]
        linked = {frozenset(pair) for pair in enumerate(heads)}
        for target, source in sorted(likely, key=lambda pair: -chances[pair]):
            if target not in self.concepts or source not in self.concepts:
                continue
            quoted = self.vocabulary.roles[self.links.roles[target, source].argmax()] == ":quote"
            if frozenset((target, source)) not in linked or (quoted and heads[source] == target):
                linked.add(frozenset((target, source)))
                self._add_edge(source, target, float(chances[target, source]), Kind.REFERENCE)

    def _add_attributes(self, i: int) -> None:
        node, var = self.nodes[i], f"n{i}"
        odds = np.exp(self.links.values[i].clip(max=30)).tolist()
        for role in ATTRIBUTES:
            values = self.vocabulary.attribute_values.get(role, {})
            ranked = sorted(values, key=lambda value: -odds[values[value]])
            total = 1 + sum(odds[place] for place in values.values())
            if not ranked or odds[values[ranked[0]]] < 0.8:
                continue
            if role == OVERT:
                self.spans[i].add(node.word)
            else:
                chances = (odds[values[ranked[0]]] / total, node.probability)
                edge = Edge(var, role, ranked[0], Kind.ATTRIBUTE)
                self.filled.add((i, role))
                self.edges.append((i, edge, Belief("attribute", chances, tuple(ranked[1:4]))))

    def _repeated_pronouns(self, heads: list[int]) -> dict[int, int]:
        """Each further `I`, `we` or `you` with its first mention: they are one referent."""
        first: dict[frozenset[str], int] = {}
        repeated = {}
        for i in self.concepts:
            values = frozenset(edge.target for node, edge, _ in self.edges if node == i)
            speaks = self.nodes[i].label == "person" and values & {"1st", "2nd"}
            if speaks and first.setdefault(values, i) != i and heads[i] and i not in heads:
                repeated[i] = first[values]
        return repeated

    def _fill_names(self) -> None:
        """A name that got no strings is spelled as its own word."""
        filled = {edge.source for _, edge, _ in self.edges if edge.role == ":op1"}
        for i in self.concepts:
            if (node := self.nodes[i]).label == "name" and f"n{i}" not in filled:
                edge = Edge(f"n{i}", ":op1", quote(self.words[node.word - 1]), Kind.ATTRIBUTE)
                self.edges.append((i, edge, Belief("constant", (0.3, 1.0, node.probability, 0.3))))

    def _number_operands(self, *, lone: bool) -> None:
        """Numbers a node's `:opN` in the order of their words.

        Conversions from AMR write a sentence that starts with "And" as a lone `:op2`.
        """
        self.edges.sort(key=lambda item: item[0])
        operands: dict[str, list[int]] = {}
        for place, (_, edge, _) in enumerate(self.edges):
            if _OPERAND.fullmatch(edge.role):
                operands.setdefault(edge.source, []).append(place)
        for places in (places for places in operands.values() if lone or len(places) > 1):
            for number, place in enumerate(places, 1):
                target, edge, belief = self.edges[place]
                self.edges[place] = (target, edge._replace(role=f":op{number}"), belief)


def _written_order(edge: Edge) -> tuple[int, int]:
    """Names, then numbered roles in their order, then other edges, then attributes."""
    numbered = re.fullmatch(r":(?:ARG|op)(\d+)", edge.role)
    if numbered:
        return 1, int(numbered[1])
    return (0 if edge.role == ":name" else 3 if edge.kind is Kind.ATTRIBUTE else 2), 0
