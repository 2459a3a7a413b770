"""Settling the differences between two or more annotators' documents.

An Adjudication never changes. All progress is in the merged document, so it undoes, saves and
resumes like any other edit: a disagreement is settled once the merged sentence says something on
it that is not a guess, or lists it in its `settled` field, as it must when the answer is "none".
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from core.compare.correspondence import correspond
from core.compare.counts import Counts
from core.compare.diff import diff
from core.compare.merging import Merging
from core.compare.metrics import DOCUMENT_METRICS, score_document, score_sentence
from core.compare.pairs import fault_of
from core.compare.questions import Answer, Question, Questionnaire, Topic, parts_of
from core.compare.settling import Settling
from core.compare.versions import rows_of, versions_of
from core.errors import EditError, InputError
from core.formats.document import Document, Entry
from core.model import EMPTY, Block, Part, Relation, Sentence, Status
from core.progress import Progress, silent


class Agreement(NamedTuple):
    """Two annotators, over the sentences for which both have a readable graph."""

    first: int
    second: int
    sentences: int
    identical: int
    counts: Counts


class Choice(NamedTuple):
    """One way to settle a disagreement: who chose it, in words, and where it is in their graphs."""

    sides: tuple[int, ...]
    text: str
    parts: tuple[Part, ...]


class Disagreement(NamedTuple):
    """`var` is the node concerned in the merged graph; None if it is not there (yet)."""

    question: Question
    title: str
    choices: tuple[Choice, ...]
    var: str | None


class Adjudication:
    """Annotators are numbered as in `documents`, and sentences as in the merged document.

    Attributes:
        documents: in order of path, so that work resumes whichever file was opened first.
        rows: for each sentence, the annotators who have it, each with its index in their file.
        versions: for each sentence, each annotator's version, to show in a pane. Nodes that
            correspond have the same variable in all of them, and in the merged sentence.
        notes: what the adjudicator should know, such as a graph that could not be read.
    """

    def __init__(self, documents: Sequence[Document], progress: Progress = silent):
        self.documents = sorted(documents, key=lambda document: str(document.path))
        sentences = [list(document) for document in self.documents]
        self.rows = rows_of(sentences)
        if not any(len(row) > 1 for row in self.rows):
            raise InputError("These files have no sentence in common.")
        self.versions = versions_of(sentences, self.rows, progress)
        self.notes = [
            f"{self.documents[side].path or f'Annotator {side + 1}'}: the {block} block of "
            f"{sentences[side][index].label} cannot be read; mend it there to have all of it count."
            for row in self.rows
            for side, index in row.items()
            for block in sentences[side][index].unreadable
        ]
        self._homes: dict[str, int] = {}
        witnesses = {}
        for index, versions in enumerate(self.versions):
            graphs = [version.graph for version in versions.values() if not fault_of(version)]
            for var in (var for graph in graphs for var in graph.concepts):
                self._homes[var] = index
                if any(var not in graph.concepts for graph in graphs):
                    witnesses[var] = frozenset(versions)
        self._asked = [Questionnaire(versions, witnesses) for versions in self.versions]
        self._contested = set(witnesses)

    def agreement(self, metric: str = "smatch") -> list[Agreement]:
        """Each two annotators' score against each other."""
        table = []
        for first, second in combinations(range(len(self.documents)), 2):
            pairs = [
                (self.documents[first][row[first]], self.documents[second][row[second]])
                for row, versions in zip(self.rows, self.versions, strict=True)
                if first in versions and second in versions
            ]
            if metric in DOCUMENT_METRICS:
                counts = score_document(pairs, metric)[metric]
            else:
                counts = [score_sentence(ours, theirs, metric) for ours, theirs in pairs]
            identical = sum(diff(ours.graph, theirs.graph).same for ours, theirs in pairs)
            table.append(Agreement(first, second, len(pairs), identical, sum(counts, Counts())))
        return table

    def merged(self) -> Document:
        """A new document with what the annotators agree on.

        A sentence on which all agree is accepted if it was finished work on every side, and one
        that only one of them annotated is theirs as it stands. The rest are in progress.
        """
        lang = next((document.lang for document in self.documents if document.lang), "")
        sentences = (self._start(index) for index in range(len(self.rows)))
        return Document(
            tuple(Entry.of(s if "lang" in s.meta else s.with_meta(lang=lang)) for s in sentences)
        )

    def _start(self, index: int) -> Sentence:
        asked = self._asked[index]
        side, first = next(iter(asked.versions.items()))
        disputed = any(map(asked.is_disputed, asked.answers))
        if fault_of(first):
            return first
        blank = replace(first, graph=EMPTY, relations=(), unreadable={}, typed={})
        merging = Merging(asked, blank, side, self._contested.__contains__)
        merging.start()
        merged = merging.result()
        if len(asked.versions) == 1:
            merged = replace(merged, graph=first.graph)
            unfinished = disputed or bool(first.unreadable)
            return merged.with_meta(status=Status.IN_PROGRESS) if unfinished else merged
        unfinished = any(
            version.why_not_gold or version.unreadable or version.graph.guessed
            for version in asked.versions.values()
        )
        notes = dict.fromkeys(filter(None, (v.meta.get("note") for v in asked.versions.values())))
        status = Status.IN_PROGRESS if disputed or unfinished else Status.ACCEPTED
        return merged.with_meta(status=status, note="\n".join(notes), annotator="", date="")

    def disagreements(self, merged: Sequence[Sentence], index: int) -> list[Disagreement]:
        """What is left to settle in a sentence of the merged document, in reading order.

        Questions about a node appear once it is there. An accepted sentence has none.
        """
        view = self._view(merged, index)
        if merged[index].status == Status.ACCEPTED or Block.GRAPH in merged[index].unreadable:
            return []
        return [self._described(view, question) for question in view.open_questions()]

    def take(
        self, merged: Sequence[Sentence], index: int, question: Question, side: int
    ) -> Sentence:
        """The merged sentence with one annotator's answer.

        A node comes with its undisputed attributes, edges, alignment and document relations.
        """
        view = self._view(merged, index)
        if side not in view.asked.answers.get(question, ()):
            raise EditError("That annotator says nothing on this.")
        return view.answered([question], side)

    def take_node(self, merged: Sequence[Sentence], index: int, var: str, side: int) -> Sentence:
        """The merged sentence with all that one annotator says of a node of `versions`."""
        view = self._view(merged, index)
        if var not in view.asked.holders:
            raise EditError(f"No annotator has a node {var} in this sentence.")
        concerned = view.asked.group(var)
        questions = [
            q for q in view.asked.answers if any(v in (q.var, *q.detail) for v in concerned)
        ]
        return view.answered(questions, side)

    def take_all(self, merged: Sequence[Sentence], index: int, side: int) -> Sentence:
        """The merged sentence with one annotator's answer to all that is left."""
        view = self._view(merged, index)
        return view.answered(view.open_questions(waiting=True), side)

    def pairs(self, merged: Sequence[Sentence], index: int) -> dict[str, str]:
        """The variables of `versions` to those of the merged sentence, which may be hand-edited."""
        if index >= min(len(self.rows), len(merged)) or not any(
            version.words == merged[index].words for version in self.versions[index].values()
        ):
            raise EditError(
                "The merged file no longer has the annotators' sentences in their order."
            )
        graph, asked = merged[index].graph, self._asked[index]
        pairs = {
            var: var
            for var, sides in asked.holders.items()
            if var in graph.concepts
            and (
                asked.is_shared(var)
                or any(asked.versions[s].graph.concepts[var] == graph.concepts[var] for s in sides)
            )
        }
        for version in asked.versions.values():
            if len(pairs) < len(graph.concepts):
                for var, own in correspond(version.graph, graph).items():
                    if var not in pairs and own not in pairs.values():
                        pairs[var] = own
        return pairs

    def _view(self, merged: Sequence[Sentence], index: int) -> Settling:
        names = self.pairs(merged, index)
        asked = self._asked[index]
        ends = {end for q in asked.answers if q.topic is Topic.RELATION for end in q.detail[1:]}
        lacking = set()
        for home in sorted({self._homes[end] for end in ends if end in self._homes} - {index}):
            theirs, guessed = self.pairs(merged, home), merged[home].graph.guessed
            for end in ends.intersection(self._asked[home].holders):
                if end not in theirs or (end in self._contested and Part(theirs[end]) in guessed):
                    lacking.add(end)
                else:
                    names[end] = theirs[end]
        return Settling(asked, merged[index], names, lacking)

    def _described(self, view: Settling, question: Question) -> Disagreement:
        groups: dict[frozenset[object], list[int]] = {}
        answers = view.asked.answers[question]
        for side, answer in answers.items():
            groups.setdefault(frozenset(answer), []).append(side)
        choices = tuple(
            Choice(
                tuple(sides),
                self._text(view.asked, question, answers[sides[0]], sides[0]),
                parts_of(question, answers[sides[0]]),
            )
            for sides in groups.values()
        )
        topic, var, detail = question
        subject = self._concept(var, min(answers))
        what = {Topic.ATTRIBUTE: "".join(detail), Topic.RELATION: "".join(detail[:1])}.get(
            topic, topic
        )
        title = f"{subject}: {what}".replace(": :", " :") if var else str(what)
        return Disagreement(question, title, choices, view.names.get(var))

    def _text(self, asked: Questionnaire, question: Question, answer: Answer, side: int) -> str:
        texts = []
        for item in answer:
            if isinstance(item, Relation):
                source, target = (self._mention(asked, end, side) for end in item[1::2])
                texts.append(f"{source} {item.role} {target}")
            elif isinstance(item, Part) and question.topic is Topic.ATTRIBUTE:
                texts.append(f"{item.role} {item.target}")
            elif isinstance(item, Part):
                source, target = self._concept(item.var, side), self._concept(item.target, side)
                texts.append(f"{source} {item.role} {target}")
            elif isinstance(item, tuple):
                words = enumerate(asked.versions[side].words, 1)
                texts.append(" ".join(f"{w} ({n})" for n, w in words if n in item) or "unaligned")
            elif question.topic is Topic.TOP:
                texts.append(self._concept(str(item), side))
            else:
                texts += [self._concept(var, side) for var in asked.group(question.var)]
        return ", ".join(texts) or "none"

    def _mention(self, asked: Questionnaire, name: str, side: int) -> str:
        """A node of another sentence shows its variable too, since concepts recur."""
        is_elsewhere = name in self._homes and name not in asked.holders
        return self._concept(name, side) + (f" ({name})" if is_elsewhere else "")

    def _concept(self, name: str, side: int) -> str:
        """A node's concept, as this annotator has it if they do; a constant as it is."""
        versions = self.versions[self._homes[name]] if name in self._homes else {}
        graphs = (versions[other].graph for other in (side, *versions) if other in versions)
        return next((graph.concepts[name] for graph in graphs if name in graph.concepts), name)
