"""Writing annotators' answers into a merged sentence.

A graph must be connected, but what annotators agree on need not be. So the merged graph is held
together by as few of their disputed edges and nodes as it takes. These are marked as guessed, and
go as soon as real answers replace them.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from core.compare.questions import Answer, Question, Questionnaire, Topic, links
from core.model import ALIGNMENT, Edge, Graph, Kind, Part, Relation, Sentence


class Merging:
    """A merged sentence with the shared variables, taken apart while answers go in.

    Attributes:
        side: the annotator whose arrangement and edges are preferred.
        is_lacking: whether a name means a node of another sentence that is not merged in.
    """

    def __init__(
        self, asked: Questionnaire, merged: Sentence, side: int, is_lacking: Callable[[str], bool]
    ):
        self.asked, self.merged, self.side, self.is_lacking = asked, merged, side, is_lacking
        graph = merged.graph
        self.top, self.concepts = graph.top, dict(graph.concepts)
        self.alignment, self.relations = dict(graph.alignment), list(merged.relations)
        self.guessed = set(graph.guessed)
        self.props = [edge for edge in links(merged) if edge.part in self.guessed]
        self.edges = [edge for edge in graph.edges if edge not in self.props]
        self.guessed -= {edge.part for edge in self.props}
        self.written: dict[Part, Edge] = {}
        for other in (side, *asked.versions):
            for edge in asked.versions[other].graph.edges if other in asked.versions else ():
                self.written.setdefault(edge.part, edge)

    def start(self) -> None:
        """Fill in what all agree on. A disputed concept is the commonest one, as a guess."""
        shared = [var for var in self.asked.holders if self.asked.is_shared(var)]
        for var in shared:
            concepts = [version.graph.concepts[var] for version in self.asked.versions.values()]
            self.concepts[var] = max(concepts, key=concepts.count)
            if len(set(concepts)) > 1:
                self.guessed.add(Part(var))
        self._fill([*shared, ""])

    def answer(self, question: Question, answer: Answer) -> None:
        """Replace what the sentence says on a question, bringing in the nodes that it needs."""
        topic, var, detail = question
        if topic is Topic.NODE:
            if answer:
                self._bring(var)
                self.concepts[var] = str(answer[0])
                self.guessed.discard(Part(var))
            else:
                self._remove(self.asked.group(var))
        elif topic is Topic.TOP:
            self.top = str(answer[0])
            self._bring(self.top)
        elif topic is Topic.ALIGNMENT:
            self.alignment[var] = next(words for words in answer if isinstance(words, tuple))
            self.guessed.discard(Part(var, ALIGNMENT))
        elif topic is Topic.RELATION:
            kept = [r for r in self.relations if (r.group, *sorted((r.source, r.target))) != detail]
            self.relations = kept + [item for item in answer if isinstance(item, Relation)]
        else:
            new = [self.written[item] for item in answer if isinstance(item, Part)]
            for edge in new if topic is Topic.ATTACHMENT else ():
                self._bring(edge.source)
                self._bring(edge.target)
            self.edges = [
                edge
                for edge in self.edges
                if self.asked.question_of(edge) != question or edge.part in self.asked.agreed_edges
            ] + new

    def holds(self, name: str) -> bool:
        """Whether a name is a constant or a node that is there to stay, and not just a prop."""
        if name not in self.asked.holders:
            return not self.is_lacking(name)
        decided = self.asked.is_shared(name) or Part(name) not in self.guessed
        return name in self.concepts and decided

    def _bring(self, var: str) -> None:
        if not self.holds(var):
            group = [other for other in self.asked.group(var) if not self.holds(other)]
            for other in group:
                self.concepts[other] = self._concept(other)
                self.guessed.discard(Part(other))
            self._fill(group)

    def _concept(self, var: str) -> str:
        holders = self.asked.holders[var]
        side = self.side if self.side in holders else holders[0]
        return self.asked.versions[side].graph.concepts[var]

    def _fill(self, variables: list[str]) -> None:
        """Add all that is undisputed about these nodes."""
        present = {edge.part for edge in self.edges}
        for part in self.asked.agreed_edges:
            ends = (part.var, part.target)
            if (
                part not in present
                and any(e in variables for e in ends)
                and all(map(self.holds, ends))
            ):
                self.edges.append(self.written[part])
        for question, answers in self.asked.answers.items():
            concerned = question.detail[1:] if question.topic is Topic.RELATION else ()
            if (
                question.topic in (Topic.ATTRIBUTE, Topic.ALIGNMENT, Topic.RELATION)
                and any(var in variables for var in (question.var, *concerned))
                and all(map(self.holds, concerned))
                and not self.asked.is_disputed(question)
            ):
                self.answer(question, next(iter(answers.values())))

    def _remove(self, variables: Iterable[str]) -> None:
        for var in variables:
            self.concepts.pop(var, None)
            self.alignment.pop(var, None)
            self.edges = [edge for edge in self.edges if var not in _ends(edge)]
            self.props = [edge for edge in self.props if var not in _ends(edge)]
            self.relations = [r for r in self.relations if var not in (r.source, r.target)]

    def result(self) -> Sentence:
        """The sentence, propped up again."""
        in_use = {end for edge in self.edges for end in _ends(edge)}
        in_use.update(end for r in self.relations for end in (r.source, r.target))
        needed = [var for var in self.concepts if self.holds(var) or var in in_use]
        tops = [self.top, *(version.graph.top for version in self.asked.versions.values())]
        agreed = not self.asked.is_disputed(Question(Topic.TOP))
        top = next((var for var in (*tops[: None if agreed else 1], *needed) if var in needed), "")
        props = self._props(needed, top)
        concepts = {var: self.concepts[var] for var in needed}
        guessed = self.guessed | {edge.part for edge in props}
        for var in (end for edge in props for end in _ends(edge) if end not in concepts):
            concepts[var] = self.concepts.get(var) or self._concept(var)
            guessed.add(Part(var))
        places = {part: place for place, part in enumerate(self.written)}
        edges = [self.written.get(edge.part, edge) for edge in (*self.edges, *props)]
        edges.sort(key=lambda edge: places.get(edge.part, len(places)))
        graph = Graph.build(top, concepts, edges, self.alignment, guessed)
        graph = graph.without_forward_references()
        return replace(self.merged, graph=graph, relations=tuple(self.relations))

    def _props(self, needed: list[str], top: str) -> list[Edge]:
        """The edges that connect these nodes: first between themselves, then by way of others."""
        pool = [e for e in (*self.written.values(), *self.props) if e.kind is not Kind.ATTRIBUTE]
        preferred = self.asked.versions.get(self.side)
        own = {edge.part for edge in links(preferred)} if preferred else set()
        pool.sort(key=lambda e: (e.part not in own, sum(end not in needed for end in _ends(e))))
        islands: dict[str, set[str]] = {}
        props = []
        last_resort = [Edge(top, ":mod", var) for var in needed]
        for number, edge in enumerate((*self.edges, *pool, *last_resort)):
            first, last = (islands.setdefault(end, {end}) for end in _ends(edge))
            if first is not last:
                first |= last
                islands.update(dict.fromkeys(last, first))
                if number >= len(self.edges):
                    props.append(edge)
        while True:  # Cut off the branches that lead to no needed node.
            ends = [end for edge in props for end in _ends(edge) if end not in needed]
            loose = {end for end in ends if ends.count(end) == 1}
            if not loose:
                return props
            props = [edge for edge in props if loose.isdisjoint(_ends(edge))]


def _ends(edge: Edge) -> tuple[str, str]:
    return edge.source, edge.source if edge.kind is Kind.ATTRIBUTE else edge.target
