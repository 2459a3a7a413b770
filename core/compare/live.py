"""One draft's score against the graph that is being annotated, quickly enough for every edit."""

from core.compare.counts import Counts
from core.compare.metrics import (
    DOCUMENT_METRICS,
    Settings,
    score_document,
    score_sentence,
    with_vectors,
)
from core.model import Graph, Sentence

_SETTINGS = Settings(time_limit=0.1)


def score_draft(draft: Graph, own: Sentence, metric: str) -> Counts:
    """The sentence graphs alone are compared, since a draft has no document relations."""
    ours, theirs = own.with_draft(draft), own.with_draft(own.graph)
    if metric in DOCUMENT_METRICS:
        return score_document([(ours, theirs)], metric)[metric][0]
    settings = with_vectors(_SETTINGS, [ours, theirs], None) if metric == "s2match" else _SETTINGS
    return score_sentence(ours, theirs, metric, settings)
