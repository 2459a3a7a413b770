"""Every metric by name, for a pair of sentences or of documents.

A metric's module is imported when it is first used, so plain Smatch starts at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.compare.counts import Counts
from core.compare.matcher import TIME_LIMIT
from core.compare.pairs import counted_graph, fault_of
from core.compare.smatch import smatch, smatchpp
from core.model import EMPTY, Graph, Sentence

BREAKDOWN = (
    *("unlabelled", "no-senses", "concepts", "named-entities", "negation", "reentrancies"),
    *("roles", "aspect", "modal-strength", "alignment"),
)
SENTENCE_METRICS = ("smatch", "smatchpp", *BREAKDOWN, "s2match")
DOCUMENT_METRICS = ("ancast", "jumatch")
"""These follow document-level relations from one sentence into another."""
METRICS = (*SENTENCE_METRICS, *DOCUMENT_METRICS)


@dataclass(frozen=True)
class Settings:
    """`time_limit` is in seconds a pair. `vectors`, from `concept_vectors`, are for s2match."""

    time_limit: float = TIME_LIMIT
    threshold: float = 0.5
    vectors: Mapping[str, Any] = field(default_factory=dict)


DEFAULTS = Settings()


def with_vectors(settings: Settings, sentences: Sequence[Sentence], source: str | None) -> Settings:
    """The settings with vectors for these sentences' concepts; the shipped ones for None."""
    from core.compare.triples import spelling
    from core.compare.vectors import concept_vectors

    concepts = {spelling(concept) for s in sentences for concept in s.graph.concepts.values()}
    return replace(settings, vectors=concept_vectors(concepts, source))


def score_sentence(
    predicted: Sentence | None, gold: Sentence, metric: str, settings: Settings = DEFAULTS
) -> Counts:
    """One of SENTENCE_METRICS. If either graph is missing or unreadable, nothing matches."""
    ours, theirs = counted_graph(predicted), counted_graph(gold)
    if fault_of(predicted) or fault_of(gold):
        return _score(ours, EMPTY, metric, settings) + _score(EMPTY, theirs, metric, settings)
    return _score(ours, theirs, metric, settings)


def _score(predicted: Graph, gold: Graph, metric: str, settings: Settings) -> Counts:
    if metric == "smatch":
        return smatch(predicted, gold, settings.time_limit)
    if metric == "smatchpp":
        return smatchpp(predicted, gold, settings.time_limit)
    if metric == "s2match":
        from core.compare.s2match import s2match

        return s2match(predicted, gold, settings.vectors, settings.threshold, settings.time_limit)
    from core.compare import breakdown

    return breakdown.BREAKDOWN[metric](predicted, gold, settings.time_limit)


def score_document(
    pairs: Sequence[tuple[Sentence | None, Sentence]], metric: str
) -> dict[str, list[Counts]]:
    """One of DOCUMENT_METRICS for (predicted, gold) sentences in order.

    The metric's own name has the counts of each sentence. AnCast adds its document-level scores,
    with one count each.
    """
    comparable = [not (fault_of(ours) or fault_of(theirs)) for ours, theirs in pairs]
    predicted = [replace(ours or Sentence(()), graph=counted_graph(ours)) for ours, _ in pairs]
    gold = [replace(theirs, graph=counted_graph(theirs)) for _, theirs in pairs]
    if metric == "ancast":
        from core.compare.ancast import ancast

        return ancast(predicted, gold, comparable)
    from core.compare.jumatch import jumatch

    return {metric: jumatch(predicted, gold, comparable)}
