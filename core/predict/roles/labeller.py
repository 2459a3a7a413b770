"""The four SVMs together: fitting them, storing them, and correcting a draft with them."""

import io
import json
import zipfile
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.errors import EditError, InputError
from core.formats.files import write_atomically
from core.model import Draft, Edge, Evidence, Kind, Part, Sentence
from core.model.labels import invert, without_sense
from core.predict import folders
from core.predict.repair import well_ordered
from core.predict.roles import ranker
from core.predict.roles.questions import NO, TASKS, YES, Questions, absolute
from core.predict.roles.ranker import Answer, Question, Ranker

WEIGHTS = "weights.npz"
MARGINS = {"frame": 0.1, "argument": 0.4, "role": 0.1, "attribute": 0.0}
"""How far a correction must lead the draft's answer. Chosen on English UMR's training prose."""


@dataclass(frozen=True)
class Labeller:
    """`source` says, for the annotator, what it learned from."""

    rankers: Mapping[str, Ranker]
    source: str
    margins: Mapping[str, float]

    @staticmethod
    def fit(
        answered: Iterable[tuple[str, Question, str]],
        source: str,
        margins: Mapping[str, float] = MARGINS,
    ) -> "Labeller":
        by_task: dict[str, list[tuple[Question, str]]] = {task: [] for task in TASKS}
        for task, question, right in answered:
            by_task[task].append((question, right))
        by_task["attribute"] = _without_oversights(by_task["attribute"])
        return Labeller({task: ranker.fit(by_task[task]) for task in TASKS}, source, margins)

    def save(self, folder: Path, **fields: Any) -> None:
        """Plain arrays in one file, so that a reader never sees half of a new model."""
        arrays: dict[str, Any] = {}
        for task, fitted in self.rankers.items():
            lists = json.dumps([fitted.corrections, fitted.settled], ensure_ascii=False)
            arrays[f"{task}.keys"], arrays[f"{task}.weights"] = fitted.keys, fitted.weights
            arrays[f"{task}.corrections"] = np.frombuffer(lists.encode(), np.uint8)
        np.savez_compressed(content := io.BytesIO(), **arrays)
        write_atomically(folder / WEIGHTS, content.getvalue())
        folders.write_description(
            folder, "roles", source=self.source, margins=self.margins, **fields
        )

    @staticmethod
    def load(folder: Path) -> "Labeller":
        description, rankers = folders.describe(folder), {}
        try:
            with (
                (folder / WEIGHTS).open("rb") as stream,
                np.load(stream, allow_pickle=False) as arrays,
            ):
                for task in TASKS:
                    corrections, settled = json.loads(arrays[f"{task}.corrections"].tobytes())
                    weights = arrays[f"{task}.keys"], arrays[f"{task}.weights"]
                    rankers[task] = Ranker(*weights, corrections, settled)
            margins = {task: float(description["margins"][task]) for task in TASKS}
            return Labeller(rankers, description["source"], margins)
        except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
            raise InputError(
                f"is a damaged role labeller; train it again ({error})", folder
            ) from error

    def refine(
        self, sentence: Sentence, draft: Draft, lang: str | None, *, attributes: bool
    ) -> Draft:
        """The draft with the corrections that lead clearly, each marked as guessed."""
        work = _Refinement(self, Questions(sentence, draft, lang), draft)
        work.frames()
        work.roles()
        work.arguments()
        if attributes:
            work.attributes()
        return work.result(sentence.number)


def _without_oversights(answered: list[tuple[Question, str]]) -> list[tuple[Question, str]]:
    """A missing attribute is taken as forgotten, unless the annotator mostly leaves it out."""
    habit: Counter[tuple[str, ...]] = Counter()
    for question, right in answered:
        habit[question.groups] += 1 if right == NO else -1
    return [
        (q, right) for q, right in answered if right != NO or q.default == NO or habit[q.groups] > 0
    ]


class _Refinement:
    def __init__(self, labeller: Labeller, questions: Questions, draft: Draft):
        self._labeller, self._asked, self._draft = labeller, questions, draft
        self._evidence: dict[Part, Evidence] = {}

    def _corrections(
        self, task: str, questions: Iterable[Question], least: float | None = None
    ) -> list[tuple[Question, Answer]]:
        """The surest first."""
        fitted = self._labeller.rankers[task]
        least = self._labeller.margins[task] if least is None else least
        if not fitted.corrections:
            return []
        answers = ((question, fitted.correct(question, least)) for question in questions)
        return sorted(((q, a) for q, a in answers if a), key=lambda pair: -pair[1].margin)

    def _explain(self, part: Part, question: Question, answer: Answer, stem: str = "") -> None:
        was = absolute(question.default, stem)
        instead = f"the conversion has {was}" if was not in ("", NO) else "the conversion lacks it"
        self._evidence[part] = Evidence(
            "role-labeller",
            f"Learned from {self._labeller.source}; {instead}.",
            tuple(sorted({id for id in question.words if id})),
            answer.features,
            alternatives=tuple(absolute(label, stem) for label in answer.rivals if label != NO),
        )

    def frames(self) -> None:
        concepts = dict(self._asked.graph.concepts)
        for question, answer in self._corrections("frame", self._asked.frames()):
            stem = without_sense(concepts[question.part.var])
            concepts[question.part.var] = absolute(answer.label, stem)
            self._explain(question.part, question, answer, stem)
        self._asked.graph = replace(self._asked.graph, concepts=concepts)

    def roles(self) -> None:
        graph, corrections = self._asked.graph, self._corrections("role", self._asked.roles())
        while True:
            labels = {question.part: answer.label for question, answer in corrections}
            edges = [_labelled(e, labels[e.part]) if e.part in labels else e for e in graph.edges]
            counts = Counter(_slot(edge.part) for edge in edges)
            parts = [_directed(question.part, answer.label) for question, answer in corrections]
            clashes = [index for index, part in enumerate(parts) if counts[_slot(part)] > 1]
            if not clashes:
                break
            del corrections[clashes[-1]]
        for part, (question, answer) in zip(parts, corrections, strict=True):
            self._explain(part, question, answer)
        self._asked.graph = graph.changed(edges=edges) if corrections else graph

    def arguments(self) -> None:
        asked = list(self._asked.arguments())
        corrections = self._corrections("argument", asked)
        found = [question.part for question, answer in corrections if answer.label == YES]
        moved = {part.target for part in found if self._add(part)}
        # A node with a new place leaves its old one on the slightest evidence.
        old = [question for question in asked if question.part.target in moved]
        for question, answer in corrections + self._corrections("argument", old, least=-1):
            if answer.label == NO:
                with suppress(EditError):  # A node keeps its last tie to the graph.
                    rest = [edge for edge in self._asked.graph.edges if edge.part != question.part]
                    self._asked.graph = self._asked.graph.changed(edges=rest)

    def _add(self, pair: Part) -> bool:
        graph = self._asked.graph
        for question, role in self._corrections("role", [self._asked.role(pair)]):
            edge = Edge(pair.var, role.label, pair.target, Kind.REFERENCE)
            if _slot(edge.part) not in {_slot(other.part) for other in graph.edges}:
                self._asked.graph = graph.changed(edges=(*graph.edges, edge))
                self._explain(edge.part, question, role)
                return True
        return False

    def attributes(self) -> None:
        edges = list(self._asked.graph.edges)
        for question, answer in self._corrections("attribute", self._asked.attributes()):
            edges = [edge for edge in edges if edge.part != question.part]
            if answer.label != NO:
                edges.append(Edge(*question.part[:2], answer.label, Kind.ATTRIBUTE))
                self._explain(edges[-1].part, question, answer)
        self._asked.graph = self._asked.graph.changed(edges=edges)

    def result(self, number: int) -> Draft:
        graph = self._asked.graph
        graph = well_ordered(graph.changed(guessed={*graph.guessed, *self._evidence}))
        names = graph.standard_names(number)
        present = {*map(Part, graph.concepts), *(edge.part for edge in graph.edges)}
        reasons = {**self._draft.evidence, **self._evidence}
        evidence = {part.renamed(names): why for part, why in reasons.items() if part in present}
        return replace(self._draft, graph=graph.renamed(names), evidence=evidence)


def _directed(part: Part, label: str) -> Part:
    return Edge(part.var, label, part.target).part


def _labelled(edge: Edge, label: str) -> Edge:
    return edge._replace(role=label if edge.part.var == edge.source else invert(label))


def _slot(part: Part) -> tuple[str, ...]:
    """A predicate has each numbered role once, and any other role once per filler."""
    return part[:2] if part.role.startswith(":ARG") else part
