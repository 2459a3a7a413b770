"""A sentence's annotation as answers to questions, so that annotators can be compared on each.

"What is this node's concept?", "Where does it attach?", "What is its aspect?" A question about a
node is put only to the annotators who have that node.
"""

from collections.abc import Hashable, Mapping
from enum import StrEnum
from typing import NamedTuple

from core.compare.versions import Versions
from core.model import ALIGNMENT, Edge, Kind, Part, Sentence


class Topic(StrEnum):
    NODE = "node"  # whether it is there, and its concept
    ATTACHMENT = "attachment"  # the edges that lead to it
    ATTRIBUTE = "attribute"
    ALIGNMENT = "alignment"
    RELATION = "relation"  # the document-level relations between two ends
    TOP = "top"


class Question(NamedTuple):
    """`var` is the node concerned, if any. `detail` is an attribute's role or a relation's ends."""

    topic: Topic
    var: str = ""
    detail: tuple[str, ...] = ()


Answer = tuple[Hashable, ...]
"""A concept, Parts, word positions, Relations or a variable; empty for "none"."""


class Questionnaire:
    """What the annotators of one sentence answer.

    Attributes:
        holders: each node to the annotators who have it.
        agreed_edges: the edges that all draw who have the node that they lead to.
        answers: each question, in reading order, to each annotator's answer.
        leader: each node to the one that it comes and goes with. A subgraph that only some
            annotators have, and have alike, is one question.
    """

    def __init__(self, versions: Versions, witnesses: Mapping[str, frozenset[int]]):
        """`witnesses`: for a node that some annotators of its sentence lack, all of them."""
        self.versions = versions
        self.holders: dict[str, list[int]] = {}
        for side, sentence in versions.items():
            for var in sentence.graph.concepts:
                self.holders.setdefault(var, []).append(side)
        self._owners: dict[frozenset[str], str] = {}
        drawn: dict[Part, set[int]] = {}
        for side, sentence in versions.items():
            for edge in links(sentence):
                rarer = len(self.holders[edge.source]) < len(self.holders[edge.target])
                owner = edge.source if rarer and edge.kind is Kind.REFERENCE else edge.target
                self._owners.setdefault(frozenset((edge.source, edge.target)), owner)
                drawn.setdefault(edge.part, set()).add(side)
        self.agreed_edges = [
            part
            for part, sides in drawn.items()
            if len(sides) == len(self.holders[self._owner(part)])
        ]
        given = {side: self.answers_in(sentence) for side, sentence in versions.items()}
        places = {var: place for place, var in enumerate(self._reading_order())}
        topics = list(Topic)
        questions = sorted(
            dict.fromkeys(question for answers in given.values() for question in answers),
            key=lambda q: (places.get(q.var, len(places)), topics.index(q.topic)),
        )
        self.answers = {
            q: {side: given.get(side, {}).get(q, ()) for side in self._asked(q, witnesses)}
            for q in questions
        }
        self.leader = self._leaders()

    def answers_in(self, sentence: Sentence) -> dict[Question, Answer]:
        """What a sentence with the shared variables says. Agreed edges are left out."""
        graph = sentence.graph
        said: list[tuple[Question, Hashable]] = [(Question(Topic.TOP), graph.top)]
        said += [(Question(Topic.NODE, var), concept) for var, concept in graph.concepts.items()]
        agreed = set(self.agreed_edges)
        said += [(self.question_of(e), e.part) for e in graph.edges if e.part not in agreed]
        said += [(Question(Topic.ALIGNMENT, var), words) for var, words in graph.alignment.items()]
        for relation in sentence.relations:
            ends = sorted((relation.source, relation.target))
            var = next((end for end in ends if end in self.holders), "")
            said.append((Question(Topic.RELATION, var, (relation.group, *ends)), relation))
        answers: dict[Question, Answer] = {}
        for question, item in dict.fromkeys(said):
            answers[question] = (*answers.get(question, ()), item)
        return answers

    def question_of(self, edge: Edge) -> Question:
        """The words of a name are one question."""
        if edge.kind is Kind.ATTRIBUTE:
            role = ":op" if edge.role.startswith(":op") else edge.role
            return Question(Topic.ATTRIBUTE, edge.source, (role,))
        ends = frozenset((edge.source, edge.target))
        return Question(Topic.ATTACHMENT, self._owners.get(ends, edge.target))

    def is_disputed(self, question: Question) -> bool:
        return len({frozenset(answer) for answer in self.answers[question].values()}) > 1

    def is_shared(self, var: str) -> bool:
        """Whether every annotator has the node."""
        return len(self.holders.get(var, ())) == len(self.versions)

    def group(self, var: str) -> list[str]:
        """A node and those that come and go with it."""
        return [other for other, leader in self.leader.items() if leader == self.leader[var]]

    def _owner(self, part: Part) -> str:
        return self._owners[frozenset((part.var, part.target))]

    def _asked(self, question: Question, witnesses: Mapping[str, frozenset[int]]) -> list[int]:
        topic, var, detail = question
        if topic in (Topic.NODE, Topic.TOP):
            return list(self.versions)
        if topic is Topic.ALIGNMENT:  # To say nothing of a node's words is not to disagree.
            return [side for side, s in self.versions.items() if var in s.graph.alignment]
        if topic is not Topic.RELATION:
            return self.holders[var]
        sides = set(self.versions)
        for end in detail[1:]:
            sides.intersection_update(self.holders.get(end, sides))
        # A relation to a disputed node of another sentence cannot be agreed on ahead of that node.
        for end in detail[1:]:
            if end not in self.holders:
                sides.update(witnesses.get(end, ()))
        return sorted(sides)

    def _reading_order(self) -> list[str]:
        order: list[str] = []
        for sentence in self.versions.values():
            place = 0
            for var in sentence.graph.concepts:
                if var not in order:
                    order.insert(place, var)
                place = order.index(var) + 1
        return order

    def _leaders(self) -> dict[str, str]:
        leader: dict[str, str] = {}
        for var, sides in self.holders.items():
            leader[var] = var
            graphs = [self.versions[side].graph for side in sides]
            above = graphs[0].parent_edge(var)
            alike = len({graph.concepts[var] for graph in graphs}) == 1
            if not above or not alike or self.is_shared(var):
                continue
            if self.holders[above.source] == sides and above.part in self.agreed_edges:
                leader[var] = leader[above.source]
        return leader


def links(sentence: Sentence) -> list[Edge]:
    """The edges between nodes."""
    return [edge for edge in sentence.graph.edges if edge.kind is not Kind.ATTRIBUTE]


def parts_of(question: Question, answer: Answer) -> tuple[Part, ...]:
    """What to light up in a graph that gives this answer."""
    if question.topic in (Topic.ATTACHMENT, Topic.ATTRIBUTE):
        return tuple(item for item in answer if isinstance(item, Part))
    var = str(answer[0]) if question.topic is Topic.TOP else question.var
    role = ALIGNMENT if question.topic is Topic.ALIGNMENT else ""
    return (Part(var, role),) if answer and var else ()
