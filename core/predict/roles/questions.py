"""The four kinds of question that the labeller asks about a draft, and their right answers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from core.align import align
from core.compare.correspondence import correspond
from core.lexicon import english
from core.lexicon.roleset import Roleset
from core.model import Draft, Edge, Graph, Kind, Part, Sentence
from core.model.labels import invert, without_sense
from core.predict.roles.features import Syntax
from core.predict.roles.ranker import Question

TASKS = ("frame", "argument", "role", "attribute")
ATTRIBUTES = (":aspect", ":modal-strength", ":refer-number")
YES, NO = "yes", "no"
STEM = "*"
"""Stands for a concept's own stem, so that `*-01` and `*` can be learned for all words at once."""

_STRUCTURAL = re.compile(r":(op\d+|snt\d+|name|quote|modal-predicate)(-of)?")


class Gold(NamedTuple):
    """What an annotation says of a draft's nodes.

    Attributes:
        concepts: of the nodes that it knows.
        roles: between pairs of them, from either end.
        complete: the nodes that it knows as arguments; between these, no role means no edge.
        attributes: by node and role; None if it leaves attributes unannotated.
    """

    concepts: dict[str, str]
    roles: dict[tuple[str, str], str]
    complete: frozenset[str]
    attributes: dict[tuple[str, str], str] | None = None


def gold_of(sentence: Sentence, draft: Graph, *, with_attributes: bool) -> Gold:
    """The sentence's own graph, in terms of the draft's variables."""
    graph = sentence.graph if sentence.graph.alignment else align(sentence)
    ours = {theirs: var for var, theirs in correspond(draft, graph).items()}
    roles, attributes = {}, {}
    for edge in graph.edges:
        if edge.source in ours and edge.kind is Kind.ATTRIBUTE:
            attributes[ours[edge.source], edge.role] = edge.target
        elif edge.source in ours and edge.target in ours:
            roles[ours[edge.source], ours[edge.target]] = edge.role
            roles[ours[edge.target], ours[edge.source]] = invert(edge.role)
    concepts = {var: graph.concepts[theirs] for theirs, var in ours.items()}
    return Gold(concepts, roles, frozenset(concepts), attributes if with_attributes else None)


class Questions:
    """The questions about one draft. `graph` may be replaced as answers come in."""

    def __init__(self, sentence: Sentence, draft: Draft, lang: str | None):
        self.graph, self._evidence, self._english = draft.graph, draft.evidence, lang == "en"
        self._words = sentence.words
        self.syntax = Syntax(sentence, draft.graph)

    def _rule(self, part: Part) -> str:
        return self._evidence[part].rule if part in self._evidence else ""

    def _roleset(self, concept: str) -> Roleset | None:
        return english.roleset(concept) if self._english else None

    def frames(self) -> Iterator[Question]:
        """Which concept is each node? For a name, which type of entity?"""
        for var, concept in self.graph.concepts.items():
            word, stem = self.syntax.word[var], without_sense(concept)
            if concept == "name":
                continue
            features = self.syntax.of_node(var, concept)
            case = self.syntax.lexeme(var, concept)
            groups: tuple[str, ...]
            if name := self.graph.value(var, ":name"):
                default, groups, pieces = concept, ("named",), self.graph.name_words(name)
                features += [f"name={piece}" for piece in pieces]
                case = " ".join([concept, *pieces])
            elif _is_abstract(concept) or (stem == concept and word.lemma.lower() != stem):
                default, groups = concept, (f"concept {concept}",)
            else:
                default = relative(concept, stem)
                groups = f"stem {stem}", f"class {word.upos} {default == STEM}"
                senses = english.senses(stem, word.upos)[:1] if self._english else ()
                features += [f"likeliest={relative(s.id, stem)} {word.upos}" for s in senses]
            features += [f"draft={default}", f"draft={default} {self._rule(Part(var))}"]
            fits = partial(self._fits, stem)
            yield Question(Part(var), default, case, groups, features, (word.id,), fits)

    def _fits(self, stem: str, label: str) -> bool:
        """English has only the senses that PropBank gives it."""
        has_sense = label.startswith(STEM + "-")
        return not (self._english and has_sense) or bool(self._roleset(absolute(label, stem)))

    def _has_role(self, concept: str, role: str) -> bool:
        """In English only a sense has numbered roles, and only those that PropBank gives it."""
        roleset = self._roleset(concept)
        if roleset and roleset.roles:
            return bool(roleset.role(role))
        return not self._english or without_sense(concept) != concept

    def _parts(self) -> list[Part]:
        return [edge.part for edge in self.graph.edges if edge.kind is not Kind.ATTRIBUTE]

    def arguments(self) -> Iterator[Question]:
        """Is a candidate an argument of a verb? Does each of the draft's edges belong?"""
        graph, syntax, parts = self.graph, self.syntax, self._parts()
        roles = {(part.var, part.target): part.role for part in parts}
        incoming = {part.target: part.role for part in reversed(parts)}
        for var in graph.concepts:
            is_verb = syntax.word[var].upos == "VERB" and var in syntax.spelled
            filled = "+".join(
                sorted({part.role for part in parts if part.var == var and "ARG" in part.role})
            )
            for other, concept in graph.concepts.items():
                role = roles.get((var, other), "")
                if other == var or (other, var) in roles or concept == "name":
                    continue
                is_open = role or (is_verb and syntax.is_candidate(var, other))
                if not is_open or _STRUCTURAL.fullmatch(role):
                    continue
                default = YES if role else NO
                features = [f"{default} {f}" for f in syntax.of_pair(graph, var, other)]
                features += [f"draft={role} {incoming.get(other)}", f"draft={role} filled={filled}"]
                case = f"{default} {graph.concepts[var]} {syntax.link(var, other)} {concept}"
                part, words = Part(var, role, other), self._ids(var, other)
                yield Question(part, default, case, (default,), features, words)

    def roles(self) -> Iterator[Question]:
        """Which role has each edge?"""
        return (self.role(part) for part in self._parts() if not _STRUCTURAL.fullmatch(part.role))

    def role(self, part: Part) -> Question:
        """`part.role` is empty for an argument that the draft lacks."""
        var, role, other = part
        link, roleset = self.syntax.link(var, other), self._roleset(self.graph.concepts[var])
        features = self.syntax.of_pair(self.graph, var, other)
        features += [f"draft={role}", f"draft={role} {self._rule(part)}", f"draft={role} {link}"]
        features.append(f"draft={role} {self.graph.concepts[var]}")
        for slot in roleset.roles if roleset else ():
            for meaning in (slot.function, *slot.verbnet[:1]):
                features.append(f"roleset={slot.label} {meaning} {link}")

        def allows(label: str) -> bool:
            if _STRUCTURAL.fullmatch(label):
                return False
            head, plain, _ = Edge(var, label, other).part
            return not plain.startswith(":ARG") or self._has_role(self.graph.concepts[head], plain)

        concept, words = self.graph.concepts[var], self._ids(var, other)
        # An abstract predicate is too common to make a case without its argument.
        filler = self.graph.concepts[other] if _is_abstract(concept) else ""
        case = f"{role} {concept} {link} {filler}"
        return Question(part, role, case, (f"role {role}",), features, words, allows)

    def attributes(self) -> Iterator[Question]:
        """Which aspect, modal strength and number has each node, if any?"""
        for var, concept in self.graph.concepts.items():
            word, features = self.syntax.word[var], self.syntax.of_node(var, concept)
            for role in ATTRIBUTES if concept != "name" else ():
                value = self.graph.value(var, role) or NO
                rule = self._rule(Part(var, role, value))
                own = [
                    f"{role} {f}" for f in (*features, f"draft={value}", f"draft={value} {rule}")
                ]
                kind = word.upos if value == NO else value
                case, groups = (
                    f"{role} {value} {self.syntax.lexeme(var, concept)}",
                    (f"{role} {kind}",),
                )
                yield Question(Part(var, role, value), value, case, groups, own, (word.id,))

    def _ids(self, var: str, other: str) -> tuple[int, ...]:
        return self.syntax.word[var].id, self.syntax.head[other].id

    def answered(self, gold: Gold) -> Iterator[tuple[str, Question, str]]:
        """(task, question, right answer), for each question that the annotation settles."""
        for task, question, right in self._answered(gold):
            yield task, question._replace(sentence=self._words), right

    def _answered(self, gold: Gold) -> Iterator[tuple[str, Question, str]]:
        for question in self.frames():
            if right := gold.concepts.get(question.part.var):
                if question.default.startswith(STEM):
                    right = relative(right, without_sense(self.graph.concepts[question.part.var]))
                    # Another word's concept is no correction for this word's whole class.
                    if not right.startswith(STEM):
                        question = question._replace(groups=question.groups[:1])
                yield "frame", question, right
        self.graph = replace(self.graph, concepts={**self.graph.concepts, **gold.concepts})
        asked = list(self.roles())
        for question in self.arguments():
            var, role, other = question.part
            if var in gold.concepts and other in gold.complete:
                yield "argument", question, YES if (var, other) in gold.roles else NO
                asked += (
                    [self.role(question.part)] if not role and (var, other) in gold.roles else []
                )
        for question in asked:
            right = gold.roles.get((question.part.var, question.part.target))
            if right and not _STRUCTURAL.fullmatch(right):
                yield "role", question, right
        for question in self.attributes() if gold.attributes is not None else ():
            if question.part.var in gold.concepts and gold.attributes is not None:
                yield "attribute", question, gold.attributes.get(question.part[:2], NO)


def _is_abstract(concept: str) -> bool:
    return concept.endswith(("-91", "-92"))


def relative(concept: str, stem: str) -> str:
    """`*-01` for `buy-01`, if the stem is `buy`."""
    return STEM + concept[len(stem) :] if without_sense(concept) == stem else concept


def absolute(label: str, stem: str) -> str:
    return stem + label[1:] if label.startswith(STEM) else label
