"""What one draft says about each part of the annotator's graph, and what it has besides."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import NamedTuple

from core.compare.diff import Diff, Verdict
from core.editing import graph_edits, naming
from core.editing.attributes import OF_ENTITIES, OF_EVENTS
from core.editing.naming import name_of, node_text, words_text
from core.editing.new_nodes import name_node
from core.editing.review.doubt import Edit, Side, Version
from core.editing.suggestions import describe_concept
from core.editing.take import take_node, take_part
from core.lexicon.lexicon import Lexicon
from core.model import ALIGNMENT, Draft, Edge, Evidence, Graph, Kind, Part, Sentence
from core.model.labels import without_sense

NOTHING = "nothing"


class Offer(NamedTuple):
    """Something that a draft has and the graph lacks. `near` is the graph's node beside it."""

    key: Hashable
    question: str
    version: Version
    near: str
    words: tuple[int, ...] = ()


def is_name(graph: Graph, var: str) -> bool:
    """A name is reviewed with its bearer, as one thing."""
    above = graph.parent_edge(var)
    return above is not None and above.role == ":name"


def node_key(graph: Graph, var: str, parent: str) -> Hashable:
    return "node", graph.words(var) or (graph.concepts[var], parent)


def edge_key(edge: Edge) -> Hashable:
    if edge.kind is Kind.ATTRIBUTE:
        return "attribute", edge.source, edge.role
    if edge.kind is Kind.CHILD:
        return "place", edge.target
    return "link", frozenset((edge.source, edge.target))


def edge_text(graph: Graph, edge: Edge) -> str:
    """An attribute's role and value; an edge with both its ends."""
    if edge.kind is Kind.ATTRIBUTE:
        return f"{edge.role} {edge.target}"
    return naming.edge_text(graph, *edge)


def placed_text(graph: Graph, var: str) -> str:
    above = graph.parent_edge(var)
    return edge_text(graph, above) if above else f"{node_text(graph, var)} as the top"


def alignment_text(sentence: Sentence, graph: Graph, var: str) -> str:
    words = graph.words(var)
    return f"“{words_text(sentence, words)}” (word {words[0]})" if words else "no word"


def meaning_of(lexicon: Lexicon, concept: str, role: str = "", value: str = "") -> str:
    """What a concept means, or a role under it, or an attribute's value. One chooses by this."""
    if not role:
        return describe_concept(concept, lexicon).help
    values = lexicon.labels.values(role)
    return values[value].help if value in values else lexicon.meaning(concept, role)


def without_node(sentence: Sentence, var: str) -> Sentence:
    """The sentence without a node and its name. Its other children stay."""
    for edge in sentence.graph.outgoing(var):
        if edge.role == ":name":
            sentence = graph_edits.remove_edge(sentence, edge.part)
    return graph_edits.dissolve_node(sentence, var)


class Witness:
    """A draft beside the annotator's graph. Each method gives None where the draft is silent."""

    def __init__(self, side: Side, sentence: Sentence, draft: Draft, diff: Diff, lexicon: Lexicon):
        self.side, self.sentence, self.draft, self.diff = side, sentence, draft, diff
        self.own, self.graph, self._lexicon = sentence.graph, draft.graph, lexicon
        self.counterparts = {own: var for var, own in diff.pairs.items()}
        self._edges = {edge.part: edge for edge in self.graph.edges}
        self._answered: set[Part] = set()

    def evidence(self, part: Part) -> Evidence:
        """The draft's grounds for a part of the graph, if it has the very same."""
        same = self.diff.right.get(part) is Verdict.SAME
        return self.draft.evidence.get(self.diff.to_left[part], Evidence()) if same else Evidence()

    def _version(self, text: str, part: Part, edit: Edit | None) -> Version:
        evidence = self.draft.evidence.get(part, Evidence())
        sure = "" if evidence.confidence is None else f"{evidence.confidence:.0%} sure"
        reason = "" if sure and self.side is Side.MODEL else evidence.reason
        meaning = meaning_of(self._lexicon, self.graph.concepts[part.var], part.role, part.target)
        why = "  ·  ".join(filter(None, (sure, meaning, reason)))
        return Version(self.side, text, edit, why, evidence.confidence)

    def _taking(self, part: Part) -> Edit:
        return partial(take_part, source=self.graph, part=part, pairs=self.diff.pairs)

    def existence(self, own: str) -> Version:
        if var := self.counterparts.get(own):
            return self._version(placed_text(self.graph, var), Part(var), None)
        return Version(self.side, "no such node", partial(without_node, var=own))

    def concept(self, own: str) -> Version | None:
        if not (var := self.counterparts.get(own)):
            return None
        text = node_text(self.graph, var)
        if text == node_text(self.own, own):
            return self._version(text, Part(var), None)
        if name_of(self.graph, var) == name_of(self.own, own):
            return self._version(text, Part(var), self._taking(Part(var)))
        return self._version(text, Part(var), partial(self._with_name, own=own, var=var))

    def _with_name(self, sentence: Sentence, own: str, var: str) -> Sentence:
        sentence = graph_edits.set_concept(sentence, own, self.graph.concepts[var])
        for edge in self.own.outgoing(own):
            if edge.role == ":name":
                sentence = graph_edits.remove_edge(sentence, edge.part)
        if not (name := self.graph.value(var, ":name")) or name not in self.graph.concepts:
            return sentence
        node = name_node(self.graph.name_words(name), self.graph.words(name))
        return graph_edits.graft(sentence, own, ":name", node)

    def alignment(self, own: str) -> Version | None:
        var = self.counterparts.get(own)
        if not var or not self.graph.words(var):
            return None
        part, same = Part(var, ALIGNMENT), self.graph.words(var) == self.own.words(own)
        if not same and self.graph.concepts[var] != self.own.concepts[own]:
            return None  # `bank` and `company “Bank of Japan”` are one question, not two.
        text = alignment_text(self.sentence, self.graph, var)
        return self._version(text, part, None if same else self._taking(part))

    def edge(self, edge: Edge) -> Version | None:
        """The draft's value for an attribute, its role for an edge, or its parent for a child."""
        verdict = self.diff.right[edge.part]
        if verdict is not Verdict.EXTRA:
            theirs = self._edges[self.diff.to_left[edge.part]]
            edit = None if verdict is Verdict.SAME else partial(self._replacing, edge, theirs)
            if edge.kind is Kind.ATTRIBUTE:
                shown = theirs
            elif edit and self._follows_from_sense(theirs.part):
                return None
            else:
                same_way = self.diff.pairs[theirs.source] == edge.source
                shown = edge._replace(role=(theirs if same_way else theirs.inverted()).role)
            return self._version(edge_text(self.own, shown), theirs.part, edit)
        ends = [edge.source] if edge.kind is Kind.ATTRIBUTE else [edge.source, edge.target]
        if edge.kind is Kind.CHILD and (var := self.counterparts.get(edge.target)):
            return self._elsewhere(edge, var)
        if edge.kind is Kind.CHILD or not all(end in self.counterparts for end in ends):
            return None
        if self._follows_from_concept(edge.source, edge.role):
            return None
        return Version(self.side, NOTHING, partial(graph_edits.remove_edge, part=edge.part))

    def _follows_from_concept(self, own: str, role: str) -> bool:
        """`short-07` has an aspect and `short` has none: that is one question, not three."""
        concepts = self.graph.concepts[self.counterparts[own]], self.own.concepts[own]
        senses = sum(without_sense(concept) != concept for concept in concepts)
        return senses == 1 and role in (*OF_EVENTS, *OF_ENTITIES)

    def _follows_from_sense(self, theirs: Part) -> bool:
        """`:ARG1-of key-02` makes no sense while the graph has plain `key`."""
        concept = self.graph.concepts[theirs.var]
        own = self.own.concepts[self.diff.pairs[theirs.var]]
        has_sense = without_sense(concept) != concept and without_sense(own) == own
        return has_sense and theirs.role.startswith(":ARG")

    def _replacing(self, own: Edge, theirs: Edge, sentence: Sentence) -> Sentence:
        if own.kind is Kind.ATTRIBUTE:
            return graph_edits.change_attribute(sentence, own.part, theirs.role, theirs.target)
        return take_part(sentence, self.graph, theirs.part, self.diff.pairs)

    def _elsewhere(self, edge: Edge, var: str) -> Version | None:
        """The draft hangs a node under another parent. One that the graph lacks comes as a node."""
        above = self.graph.parent_edge(var)
        parent = self.diff.pairs.get(above.source) if above else None
        if not above or not parent or parent in self.own.subtree(edge.target):
            return None
        self._answered.add(above.part)
        move = partial(graph_edits.reattach, var=edge.target, parent=parent, role=above.role)
        shown = Edge(parent, above.role, edge.target)
        return self._version(edge_text(self.own, shown), above.part, move)

    def offers(self) -> Iterator[Offer]:
        """Call this after `edge`, which accounts for the edges that only move a node."""
        graph, pairs = self.graph, self.diff.pairs
        for var in graph.concepts:
            above = graph.parent_edge(var)
            if (
                var not in pairs
                and not is_name(graph, var)
                and (not above or above.source in pairs)
            ):
                yield self.offer_of(var)
        for edge in sorted(graph.edges, key=lambda edge: edge.role == ":modal-strength"):
            attribute = edge.kind is Kind.ATTRIBUTE
            if (
                self.diff.left[edge.part] is Verdict.EXTRA
                and edge.part not in self._answered
                and edge.source in pairs
                and (attribute or edge.target in pairs)
                and edge.role != ":name"
                and not self._follows_from_concept(pairs[edge.source], edge.role)
                and not is_name(graph, edge.source)
            ):
                source, target = (
                    pairs[edge.source],
                    edge.target if attribute else pairs[edge.target],
                )
                own = Edge(source, edge.role, target, edge.kind if attribute else Kind.REFERENCE)
                add = partial(graph_edits.add_edge, source=source, role=edge.role, target=target)
                edit = self._taking(edge.part) if attribute else add
                version = self._version(edge_text(self.own, own), edge.part, edit)
                if edge.role == ":aspect" and (strength := self._lacking_strength(edge.source)):
                    self._answered.add(strength.part)
                    both = partial(self._taking_all, (edge.part, strength.part))
                    text = f"{version.text} {edge_text(graph, strength)}"
                    version = version._replace(text=text, edit=both)
                yield Offer(edge_key(own), question_about(self.own, own), version, source)

    def _lacking_strength(self, var: str) -> Edge | None:
        """A node that becomes an event gets its aspect and its modal strength in one answer."""
        edges = (edge for edge in self.graph.attributes(var) if edge.role == ":modal-strength")
        return next((edge for edge in edges if self.diff.left[edge.part] is Verdict.EXTRA), None)

    def _taking_all(self, parts: tuple[Part, ...], sentence: Sentence) -> Sentence:
        for part in parts:
            sentence = take_part(sentence, self.graph, part, self.diff.pairs)
        return sentence

    def offer_of(self, var: str) -> Offer:
        """A node that the graph lacks."""
        graph, above = self.graph, self.graph.parent_edge(var)
        parent = self.diff.pairs.get(above.source, "") if above else ""
        edit = partial(take_node, source=graph, var=var, pairs=self.diff.pairs)
        version = self._version(placed_text(graph, var), Part(var), edit)
        question = f"Is {node_text(graph, var)} missing?"
        key = node_key(graph, var, parent)
        return Offer(key, question, version, parent or self.own.top, graph.words(var))


def question_about(graph: Graph, edge: Edge) -> str:
    source = node_text(graph, edge.source)
    if edge.kind is Kind.ATTRIBUTE:
        return f"What is the {edge.role} of {source}?"
    if edge.kind is Kind.CHILD:
        return f"What is the role of {node_text(graph, edge.target)}?"
    return f"Does {node_text(graph, edge.target)} also have a role in {source}?"
