"""Graph patterns: PENMAN with wildcards, which matches part of a graph.

    (buy-* :ARG0 person)                 a concept, and a role filled by a concept or constant
    (want-01 :ARG0 (x / *) :ARG1 (* :ARG0 x))       a name, used again for a re-entrancy
    (*-0* !:aspect)                      a node that lacks a role
    (bank~banks)                         a node aligned to a word

An edge matches whichever way round the graph writes it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from core.discourse.mentions import words_of
from core.errors import TriptychError
from core.formats.files import clean
from core.model import Edge, Kind, Sentence
from core.model.labels import is_inverse, is_quoted, unquote

_TOKEN = re.compile(r'[()/]|"(?:[^"\\]|\\.)*"|(?:[^\s()/\\]|\\.?)+')
_MOST_NODES = 30
_MOST_STEPS = 200_000


class PatternError(TriptychError):
    """A query or replacement that cannot be used."""


def escape(label: str) -> str:
    """A pattern for exactly this label."""
    return label if is_quoted(label) else re.sub(r'[*|~\\()/"\s]|^[:!]', r"\\\g<0>", label)


def _split(text: str, separator: str) -> list[str]:
    """The pieces between the separators that no backslash escapes."""
    pieces = [""]
    for token in re.findall(r"\\.?|.", text):
        if token == separator:
            pieces.append("")
        else:
            pieces[-1] += token
    return pieces


@dataclass(frozen=True)
class Glob:
    """A label in which `*` is any text and `|` parts alternatives. Letter case and quotes aside."""

    text: str = "*"

    @cached_property
    def alternatives(self) -> list[list[str]]:
        """For each alternative, the literal pieces between its stars."""
        if is_quoted(self.text):
            return [[unquote(self.text)]]
        return [
            [re.sub(r"\\(.)", r"\1", piece) for piece in _split(option, "*")]
            for option in _split(self.text, "|")
        ]

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        options = []
        for first, *rest in ([*map(re.escape, pieces)] for pieces in self.alternatives):
            # Atomic groups keep a row of stars from backtracking.
            middle = "".join(f"(?>(.*?){piece})" for piece in rest[:-1])
            options.append(first + middle + "".join(f"(.*){piece}" for piece in rest[-1:]))
        return re.compile("|".join(options), re.IGNORECASE)

    def fits(self, label: str) -> bool:
        return bool(self._regex.fullmatch(unquote(label)))

    def stars(self, label: str) -> list[str]:
        """What each `*` stands for in a label."""
        found = self._regex.fullmatch(unquote(label))
        return [group for group in found.groups() if group is not None] if found else []

    @property
    def clue(self) -> tuple[str, ...]:
        """Texts of which a file must hold one if anything in it fits."""
        plain = (re.split(r'["\\\s]', " ".join(pieces)) for pieces in self.alternatives)
        return tuple(max(pieces, key=len) for pieces in plain)


@dataclass(eq=False)
class Node:
    """A node of a pattern. A `bare` one has no brackets, and matches a constant too."""

    concept: Glob
    name: str = ""
    word: Glob | None = None
    bare: bool = False
    branches: list[Branch] = field(default_factory=list)

    @property
    def is_reference(self) -> bool:
        return self.bare and bool(self.name)

    def walk(self) -> Iterator[Node]:
        yield self
        for branch in self.branches:
            yield from branch.node.walk()


@dataclass(eq=False)
class Branch:
    """`inverse` stands for the `-of` that `role` lacks; `absent` for a leading `!`."""

    role: Glob
    inverse: bool
    absent: bool
    node: Node


class Match(NamedTuple):
    """The variable or constant of each of a pattern's nodes, and the edge of each branch."""

    nodes: Mapping[Node, str]
    edges: Mapping[Branch, Edge]


def parse_pattern(text: str, known: frozenset[str] = frozenset()) -> Node:
    """A pattern; the outer brackets may be left out. `known` names may be used undefined."""
    text = clean(text).strip()
    tokens = _TOKEN.findall(text if text.startswith("(") else f"({text})")[::-1]
    if sum(token == "(" or token.lstrip("!")[:1] == ":" for token in tokens) > 2 * _MOST_NODES:
        raise PatternError(f"A pattern may have {_MOST_NODES} nodes at most.")
    top = _node(tokens)
    if tokens:
        raise PatternError(f"{tokens[-1]} stands after the pattern's closing bracket.")
    names = [node.name for node in top.walk() if node.name]
    if len(names) > len(set(names)):
        raise PatternError("A name is defined twice. Refer to it without brackets.")
    for node in top.walk():
        if node.bare and node.concept.text in (*names, *known):
            node.name, node.concept = node.concept.text, Glob()
    return top


def _is_label(tokens: list[str]) -> bool:
    return bool(tokens) and tokens[-1] not in "()/" and not tokens[-1].startswith((":", "!:"))


def _labelled(token: str, name: str = "", *, bare: bool = False) -> Node:
    concept, *word = [token] if is_quoted(token) else _split(token, "~")
    return Node(Glob(concept or "*"), name, Glob(word[0]) if word else None, bare)


def _node(tokens: list[str]) -> Node:
    """Read a node from its opening bracket, off the end of the reversed tokens."""
    tokens.pop()
    name = ""
    if _is_label(tokens) and tokens[-2:-1] == ["/"]:
        name, _ = tokens.pop(), tokens.pop()
    node = _labelled(tokens.pop() if _is_label(tokens) else "*", "" if name == "*" else name)
    while tokens and tokens[-1].startswith((":", "!:")):
        token = tokens.pop()
        role = token.removeprefix("!")
        if tokens and tokens[-1] == "(":
            child = _node(tokens)
        else:
            child = _labelled(tokens.pop() if _is_label(tokens) else "*", bare=True)
        inverse = is_inverse(role)
        glob = Glob(role[:-3] if inverse else role)
        node.branches.append(Branch(glob, inverse, token != role, child))
    if not tokens:
        raise PatternError("A bracket of the pattern is never closed. Add )")
    if (found := tokens.pop()) != ")":
        raise PatternError(f"Expected a role such as :ARG0, or ), but found {found}")
    return node


def clues(node: Node) -> Iterator[tuple[str, ...]]:
    """For each label that the pattern needs, texts of which a matching sentence holds one."""
    yield node.concept.clue
    if node.word:
        yield node.word.clue
    for branch in node.branches:
        if not branch.absent:
            yield branch.role.clue
            yield from clues(branch.node)


def matches(pattern: Node, sentence: Sentence) -> list[Match]:
    """The places where a pattern fits: one for each top node and choice of its first edge."""
    return _Matcher(sentence).all(pattern)


class _Matcher:
    def __init__(self, sentence: Sentence):
        self.sentence, self.concepts = sentence, sentence.graph.concepts
        self.steps = 0
        # (variable, whether it is the dependent) to (role, other end, edge)
        self.ends: dict[tuple[str, bool], list[tuple[str, str, Edge]]] = {}
        for edge in sentence.graph.edges:
            head, role, dependent = edge.part
            self.ends.setdefault((head, False), []).append((role, dependent, edge))
            if edge.kind is not Kind.ATTRIBUTE:
                self.ends.setdefault((dependent, True), []).append((role, head, edge))

    def all(self, pattern: Node) -> list[Match]:
        found = []
        needed = [branch for branch in pattern.branches if not branch.absent]
        for var in self.concepts:
            if not self.fits(pattern, var, is_node=True):
                continue
            start = Match({pattern: var}, {})
            seeds = self.steps_from(needed[0], var, start) if needed else [start]
            for seed in seeds:
                whole = self.extend([(b, var) for b in needed[1:]], seed)
                if match := next(filter(self.lacks_nothing, whole), None):
                    found.append(match)
        return found

    def fits(self, node: Node, value: str, *, is_node: bool) -> bool:
        if not is_node:
            return node.bare and not (node.name or node.word) and node.concept.fits(value)
        if node.word and not node.word.fits(words_of(self.sentence, value)):
            return False
        return node.concept.fits(self.concepts[value])

    def steps_from(self, branch: Branch, var: str, match: Match) -> Iterator[Match]:
        """Each way to add a branch, and all under it, to a match."""
        node = branch.node
        for role, other, edge in self.ends.get((var, branch.inverse), ()):
            self.steps += 1
            if self.steps > _MOST_STEPS:
                raise PatternError("This pattern fits in too many ways. Name more of its labels.")
            if not branch.role.fits(role) or (not branch.absent and edge in match.edges.values()):
                continue
            if not self.fits(node, other, is_node=edge.kind is not Kind.ATTRIBUTE):
                continue
            if node.name and any(
                n.name == node.name and v != other for n, v in match.nodes.items()
            ):
                continue
            grown = Match({**match.nodes, node: other}, {**match.edges, branch: edge})
            yield from self.extend([(b, other) for b in node.branches if not b.absent], grown)

    def extend(self, waiting: list[tuple[Branch, str]], match: Match) -> Iterator[Match]:
        if not waiting:
            yield match
            return
        for grown in self.steps_from(*waiting[0], match):
            yield from self.extend(waiting[1:], grown)

    def lacks_nothing(self, match: Match, within: Node | None = None) -> bool:
        """Whether none of the `!` branches fits, of the whole pattern or of a part."""
        nodes = within.walk() if within else match.nodes
        return not any(
            self.lacks_nothing(counterexample, branch.node)
            for node in nodes
            if node in match.nodes
            for branch in node.branches
            if branch.absent
            for counterexample in self.steps_from(branch, match.nodes[node], match)
        )
