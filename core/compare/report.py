"""A corpus of drafts against gold graphs: the worst sentences, and what is mistaken for what."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.compare.counts import Counts
from core.compare.diff import Verdict, diff
from core.compare.metrics import (
    DOCUMENT_METRICS,
    Settings,
    score_document,
    score_sentence,
    with_vectors,
)
from core.compare.pairs import fault_of
from core.model import Graph, Kind, Part, Sentence
from core.progress import Progress, silent

BINS = 10
_SETTINGS = Settings(time_limit=2.0)  # One huge graph should not hold up the whole view.

Label = Literal["concept", "role", "attribute"]


class SentenceScore(NamedTuple):
    """`problem` says why the sentence counts as wrong, if a graph is missing or unreadable."""

    sentence: int
    counts: Counts
    problem: str | None


class Example(NamedTuple):
    """A sentence's index, and the part in its draft and in its gold graph, where each has one."""

    sentence: int
    predicted: Part | None
    gold: Part | None


class Confusion(NamedTuple):
    """A concept, role or attribute that drafts have in place of another; "" for nothing at all."""

    kind: Label
    predicted: str
    gold: str
    examples: list[Example]


@dataclass(frozen=True)
class Report:
    """`sentences` come worst first and `confusions` commonest first.

    Sentences with nothing that the metric counts are left out of `sentences`.
    """

    metric: str
    sentences: list[SentenceScore]
    confusions: list[Confusion]

    @property
    def total(self) -> Counts:
        return sum((score.counts for score in self.sentences), Counts())

    @property
    def histogram(self) -> list[int]:
        """How many sentences have an F1 from 0 to under 10, from 10 to under 20… up to 100."""
        bins = [bin_of(score.counts) for score in self.sentences]
        return [bins.count(number) for number in range(BINS)]


def bin_of(counts: Counts) -> int:
    """A sentence's place in the histogram."""
    return min(BINS - 1, int(round(counts.f1, 6) * BINS / 100))


def corpus_report(
    pairs: Mapping[int, tuple[Sentence | None, Sentence]],
    metric: str = "smatch",
    progress: Progress = silent,
) -> Report:
    """`pairs` maps each sentence's index, in order, to its draft (None if it has none) and gold."""
    settings = _SETTINGS
    if metric == "s2match":
        settings = with_vectors(settings, [s for pair in pairs.values() for s in pair if s], None)
    whole = (
        score_document(list(pairs.values()), metric)[metric] if metric in DOCUMENT_METRICS else []
    )
    scores = []
    found: dict[tuple[Label, str, str], list[Example]] = {}
    for done, (index, (predicted, gold)) in enumerate(pairs.items()):
        progress(done, len(pairs), "Scoring")
        counts = whole[done] if whole else score_sentence(predicted, gold, metric, settings)
        faults = (("The draft", fault_of(predicted)), ("The gold sentence", fault_of(gold)))
        problem = next((f"{side} {fault}." for side, fault in faults if fault), None)
        if not counts.is_empty:
            scores.append(SentenceScore(index, counts, problem))
        if predicted and not problem:
            for key, ours, theirs in _mistakes(predicted.graph, gold.graph):
                found.setdefault(key, []).append(Example(index, ours, theirs))
    progress(len(pairs), len(pairs), "Scoring")
    confusions = [Confusion(*key, examples) for key, examples in found.items()]
    confusions.sort(key=lambda confusion: (-len(confusion.examples), confusion[:3]))
    return Report(metric, sorted(scores, key=lambda score: score.counts.f1), confusions)


def _mistakes(
    draft: Graph, gold: Graph
) -> Iterator[tuple[tuple[Label, str, str], Part | None, Part | None]]:
    """A node that is extra or missing is one mistake, whatever edges and attributes it has."""
    difference = diff(draft, gold)
    ours, theirs = _labels(draft), _labels(gold)
    for part, verdict in difference.left.items():
        kind, label = ours[part]
        if verdict is Verdict.DIFFERENT:
            other = difference.to_right[part]
            turned = kind == "role" and difference.pairs[part.var] != other.var
            yield (kind, label + "-of" * turned, theirs[other][1]), part, other
        elif verdict is Verdict.EXTRA and _stands_alone(part, kind, difference.left):
            yield (kind, label, ""), part, None
    for part, verdict in difference.right.items():
        kind, label = theirs[part]
        if verdict is Verdict.EXTRA and _stands_alone(part, kind, difference.right):
            yield (kind, "", label), None, part


def _stands_alone(part: Part, kind: Label, verdicts: Mapping[Part, Verdict]) -> bool:
    ends = {"concept": (), "attribute": (part.var,), "role": (part.var, part.target)}[kind]
    return all(verdicts[Part(end)] is not Verdict.EXTRA for end in ends)


def _labels(graph: Graph) -> dict[Part, tuple[Label, str]]:
    labels: dict[Part, tuple[Label, str]] = {}
    for var, concept in graph.concepts.items():
        labels[Part(var)] = "concept", concept
    for edge in graph.edges:
        if edge.kind is Kind.ATTRIBUTE:
            labels[edge.part] = "attribute", f"{edge.role} {edge.target}"
        else:
            labels[edge.part] = "role", edge.part.role
    return labels
