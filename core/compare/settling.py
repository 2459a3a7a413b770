"""One merged sentence under adjudication: what is still open, and answering it."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace

from core.compare.merging import Merging
from core.compare.questions import Question, Questionnaire, Topic
from core.editing.following import follow
from core.editing.graph_edits import require_parsed, with_graph
from core.errors import EditError
from core.model import ALIGNMENT, Block, Part, Sentence
from core.model.labels import new_variable

SETTLED = "settled"
"""The `meta-info` field that lists, by number, the questions that were answered."""


class Settling:
    """The merged sentence, read with the annotators' shared variables.

    Attributes:
        names: shared variables to the merged document's, which differ after edits by hand.
        lacking: the nodes of other sentences that the merged document does not have.
    """

    def __init__(
        self,
        asked: Questionnaire,
        sentence: Sentence,
        names: Mapping[str, str],
        lacking: Container[str],
    ):
        self.asked, self.sentence, self.names, self.lacking = asked, sentence, names, lacking
        # A node that was added by hand gets a name that no annotator's node can have.
        self._shared_names = {var: f" {var}" for var in sentence.graph.concepts}
        self._shared_names |= {own: var for var, own in names.items()}
        self._shared = _renamed(sentence, self._shared_names)
        self._numbers = {question: str(n) for n, question in enumerate(asked.answers, 1)}
        self._settled = sentence.meta.get(SETTLED, "").split(",")

    def open_questions(self, *, waiting: bool = False) -> list[Question]:
        """The disputes that have no answer; with `waiting`, also about nodes not yet taken."""
        asked, graph = self.asked, self._shared.graph
        decided = replace(
            graph,
            concepts={v: c for v, c in graph.concepts.items() if Part(v) not in graph.guessed},
            edges=tuple(edge for edge in graph.edges if edge.part not in graph.guessed),
            alignment={
                var: words
                for var, words in graph.alignment.items()
                if words and Part(var, ALIGNMENT) not in graph.guessed
            },
        )
        answered = asked.answers_in(replace(self._shared, graph=decided)).keys() - {
            Question(Topic.TOP)
        }
        merging = self._merging(min(asked.versions))
        return [
            question
            for question, number in self._numbers.items()
            if asked.is_disputed(question)
            and question not in answered
            and number not in self._settled
            and (question.topic is not Topic.NODE or asked.leader[question.var] == question.var)
            and (waiting or _can_be_put(question, merging))
        ]

    def answered(self, questions: Iterable[Question], side: int) -> Sentence:
        """The sentence with an annotator's answers, as far as they gave any."""
        require_parsed(self.sentence, Block.GRAPH)
        require_parsed(self.sentence, Block.DOCUMENT)
        merging, settled = self._merging(side), set(self._settled)
        wanted = [question for question in questions if side in self.asked.answers[question]]
        if not wanted:
            raise EditError("There is nothing of that annotator's to take here.")
        for question in sorted(wanted, key=lambda question: question.topic is not Topic.NODE):
            if _can_be_put(question, merging):
                merging.answer(question, self.asked.answers[question][side])
                if self.asked.is_disputed(question):
                    settled.add(self._numbers[question])
        result = merging.result()
        names = {var: own for own, var in self._shared_names.items()}
        for var, concept in result.graph.concepts.items():
            if var not in names:
                taken = {*names.values(), *self.asked.holders}
                is_free = var not in names.values()
                names[var] = var if is_free else new_variable(concept, result.number, taken)
        result = _renamed(result, names)
        changed = replace(with_graph(self.sentence, result.graph), relations=result.relations)
        numbers = (number for number in self._numbers.values() if number in settled)
        return changed.with_meta(**{SETTLED: ",".join(numbers)})

    def _merging(self, side: int) -> Merging:
        return Merging(self.asked, self._shared, side, self.lacking.__contains__)


def _can_be_put(question: Question, merging: Merging) -> bool:
    """Whether the nodes that a question is about are there."""
    if question.topic is Topic.RELATION:
        return all(map(merging.holds, question.detail[1:]))
    return question.topic in (Topic.NODE, Topic.TOP) or merging.holds(question.var)


def _renamed(sentence: Sentence, names: Mapping[str, str]) -> Sentence:
    return replace(follow(sentence, names), graph=sentence.graph.renamed(names))
