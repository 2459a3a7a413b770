"""From the nodes that rules leave to a Graph, and to a Draft with its evidence."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from core.convert.ud.rule import Rule
from core.convert.ud.work import Node, Work
from core.model import Draft, Edge, Evidence, Graph, Kind, Part, Sentence
from core.model.labels import invert, new_variable

if TYPE_CHECKING:
    from core.convert.ud.work import Why

LEMMA = Rule("lemma", "A content word becomes a concept, spelled as its lemma.", lambda *_: None)
FALLBACK = Rule(
    "fallback", "No rule knows this relation, so it is left as a modifier.", lambda *_: None
)
"""The first and the last rule, which reading and writing apply to whatever the others leave."""

_MAY_POINT_UP = (":quote", ":modal-predicate")
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})


class _Writer:
    """Lays the nodes out as PENMAN will write them, each defined where it is first mentioned.

    Attributes:
        whys: the reason for each node and edge, if `explained`.
    """

    def __init__(self, work: Work, sentence: Sentence, fallback: str, explained: bool):
        self._work, self._fallback = work, fallback
        self._prefix, self._positions = f"s{sentence.number}", sentence.positions
        self.whys: dict[Part, Why] | None = {} if explained else None
        self._variables: dict[Node, str] = {}
        self._counts: dict[str, int] = {}
        self._concepts: dict[str, str] = {}
        self._edges: list[Edge] = []
        self._alignment: dict[str, tuple[int, ...]] = {}
        self._guessed: list[Part] = []

    def graph(self) -> Graph:
        children = self._children()
        tops = [node for node in children.pop(self._work.nowhere, ()) if not node.same]
        if not tops:
            top = self._work.add(self._work.nowhere, "", "umr-empty")
            top.why = (FALLBACK, (), False)
            tops = [top]
        children.setdefault(tops[0], []).extend(tops[1:])
        self._walk(tops[0], children)
        return Graph(
            self._variables[tops[0]],
            self._concepts,
            tuple(self._edges),
            self._alignment,
            frozenset(self._guessed),
        )

    def _children(self) -> dict[Node, list[Node]]:
        children: dict[Node, list[Node]] = {}
        for node in self._work.nodes:
            if node.into is None and (parent := node.parent):
                if parent.into or parent.same:
                    parent = parent.referent
                if parent in children:
                    children[parent].append(node)
                else:
                    children[parent] = [node]
        for group in children.values():
            if len(group) > 1:
                group.sort(key=lambda node: _rank(node.role))
        return children

    def _walk(self, top: Node, children: dict[Node, list[Node]]) -> None:
        """Depth first. An edge back to an ancestor is turned round, so that none makes a cycle."""
        variables = self._variables
        self._define(top)
        stack = [(top, iter(children.get(top, ())))]
        path: dict[Node, list[tuple[str, Node, Why]]] = {top: []}
        written = set()
        while stack:
            source, remaining = stack[-1]
            for node in remaining:
                target = _target(node) if node.same else node
                role = node.role or self._fallback
                if target is source or (source, role, target) in written:
                    continue
                written.add((source, role, target))
                why = node.role_why or (FALLBACK, (node, node.deprel), True)
                if node.same:
                    why = _as_mention(node, why)
                if target not in variables:
                    self._define(target)
                    self._write(Edge(variables[source], role, variables[target]), why)
                    stack.append((target, iter(children.get(target, ()))))
                    path[target] = []
                    break
                if target in path and role not in _MAY_POINT_UP:
                    if (target, invert(role), source) not in written:
                        path[target].append((invert(role), source, why))
                else:
                    edge = Edge(variables[source], role, variables[target], Kind.REFERENCE)
                    self._write(edge, why)
            else:
                stack.pop()
                var = variables[source]
                for role, target, why in path.pop(source):
                    self._write(Edge(var, role, variables[target], Kind.REFERENCE), why)
                if source.attributes:
                    for role, (value, why) in source.attributes.items():
                        self._write(Edge(var, role, value, Kind.ATTRIBUTE), why)

    def _define(self, node: Node) -> None:
        concept = node.concept or "thing"
        stem = self._prefix + _initial(concept[0])
        count = self._counts[stem] = self._counts.get(stem, 0) + 1
        var = self._variables[node] = stem if count == 1 else f"{stem}{count}"
        self._concepts[var] = concept
        positions = self._positions
        if node.extra:
            ids = (node.id, *node.extra)
            self._alignment[var] = tuple(sorted({p for id in ids for p in positions.get(id, ())}))
        else:
            self._alignment[var] = positions.get(node.id, ())
        if (node.why and node.why[2]) or not node.concept:
            self._guessed.append(Part(var))
        if self.whys is not None:
            self.whys[Part(var)] = node.why or (LEMMA, (node, f"lemma={node.lemma}"), False)

    def _write(self, edge: Edge, why: Why) -> None:
        self._edges.append(edge)
        if why[2]:
            self._guessed.append(edge.part)
        if self.whys is not None:
            self.whys[edge.part] = why

    def notes(self) -> tuple[str, ...]:
        """The rules' notes, and one for each content word that left no trace."""
        lost = (
            f"“{word.form}” (word {word.id}) is not in the graph."
            for word in self._work.words
            if word.fate is None and word not in self._variables and word.upos in _CONTENT
        )
        return (*self._work.notes, *lost)


def write_draft(work: Work, sentence: Sentence, fallback: str, explained: bool) -> Draft:
    """The draft, with `fallback` as the role of the edges that no rule has labelled."""
    writer = _Writer(work, sentence, fallback, explained)
    graph = writer.graph()
    if writer.whys is None:
        return Draft(graph, notes=writer.notes())
    evidence = {part: evidence_of(why) for part, why in writer.whys.items()}
    fates = {word.id: evidence_of(word.fate) for word in work.words if word.fate}
    return Draft(graph, evidence, fates, writer.notes())


def _target(mention: Node) -> Node:
    """Where a mention's edge leads. An unsaid participant is the whole of "A and B"."""
    target = mention.referent
    return target.group if target.group and mention.rel and not mention.id else target


def _as_mention(mention: Node, why: Why) -> Why:
    """A re-entrancy is the work of the rule that found the antecedent, not of the labeller."""
    found = mention.fate or mention.why
    if found is None or found is why:
        return why
    return found[0], (*found[1], *why[1]), found[2] or why[2]


def evidence_of(why: Why) -> Evidence:
    rule, read, _ = why
    words = {id for item in read if isinstance(item, Node) for id in (item.id, *item.extra) if id}
    features = dict.fromkeys(item for item in read if isinstance(item, str) and item)
    return Evidence(rule.name, rule.reason, tuple(sorted(words)), tuple(features))


@lru_cache(maxsize=4096)
def _initial(letter: str) -> str:
    """The letter in the variable of a concept that starts so."""
    return new_variable(letter, 0, ())[-1]


@lru_cache(maxsize=1024)
def _rank(role: str) -> int:
    """Names first, then numbered roles and core participants, as annotators write them."""
    if (number := role.removeprefix(":ARG").removeprefix(":op")) and number.isdecimal():
        return int(number) + 1
    core = (":name", ":actor", ":experiencer", ":undergoer", ":theme", ":stimulus", ":recipient")
    return core.index(role) if role in core else 1000 + role.endswith("-of")
