"""S²match (Opitz, Parcalabescu and Frank 2020): Smatch with part credit for similar concepts."""

from collections.abc import Mapping

import numpy as np

from core.compare.counts import Counts
from core.compare.smatch import overlap
from core.compare.triples import facts
from core.model import Graph
from core.model.labels import without_sense

_NEARLY = 0.95
"""The most that two different concepts earn, as two senses of one lemma do."""


def s2match(
    predicted: Graph,
    gold: Graph,
    vectors: Mapping[str, np.ndarray],
    threshold: float,
    time_limit: float,
) -> Counts:
    """Two different concepts earn their cosine, to two places, if it reaches the threshold."""
    ours, theirs = facts(predicted), facts(gold)
    credit = {}
    for i, concept in enumerate(ours.concepts):
        for j, other in enumerate(theirs.concepts):
            if concept != other:
                likeness = _likeness(without_sense(concept), without_sense(other), vectors)
                if likeness >= threshold and likeness > 0:
                    credit[i, j] = likeness
    return overlap(ours.triples(), theirs.triples(), time_limit, credit)


def _likeness(lemma: str, other: str, vectors: Mapping[str, np.ndarray]) -> float:
    if lemma == other:
        return _NEARLY
    if lemma not in vectors or other not in vectors:
        return 0.0
    return min(_NEARLY, round(float(np.dot(vectors[lemma], vectors[other])), 2))
