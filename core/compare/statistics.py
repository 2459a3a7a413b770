"""How far a corpus score can be trusted. The draws are seeded, so a figure can be repeated."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.compare.counts import Average, Counts

DRAWS = 10_000
_CELLS = 1_000_000  # of the weights that are in memory at a time


class Comparison(NamedTuple):
    """One system's F1 less another's, its 95% interval, and the two-sided p-value."""

    difference: float
    low: float
    high: float
    p: float


def interval(counts: Sequence[Counts], average: Average = "micro") -> tuple[float, float]:
    """The 95% percentile interval of F1, from sentences drawn with replacement."""
    table = _table(counts)
    return _middle([_f1(weights @ table, average) for weights in _resamples(len(counts))])


def paired_test(
    first: Sequence[Counts], second: Sequence[Counts], average: Average = "micro"
) -> Comparison:
    """Two systems on the same sentences: a paired bootstrap, and a paired permutation test.

    If the systems were equally good, it would not matter which of them wrote each sentence's two
    graphs. The p-value is how often swapping them at random gives so large a difference.
    """
    ours, theirs = _table(first), _table(second)
    difference = float(_f1(ours.sum(axis=0), average) - _f1(theirs.sum(axis=0), average))
    low, high = _middle(
        [_f1(w @ ours, average) - _f1(w @ theirs, average) for w in _resamples(len(first))]
    )
    random, extreme = np.random.default_rng(1), 0
    for draws in _batches(len(first)):
        swapped = random.integers(2, size=(draws, len(first))) @ (theirs - ours)
        gaps = _f1(ours.sum(axis=0) + swapped, average) - _f1(theirs.sum(axis=0) - swapped, average)
        extreme += int((np.abs(gaps) >= abs(difference) - 1e-9).sum())
    return Comparison(difference, low, high, (extreme + 1) / (DRAWS + 1))


def _table(counts: Sequence[Counts]) -> np.ndarray:
    rows = [(c.matched, c.predicted, c.found, c.gold, c.f1, not c.is_empty) for c in counts]
    return np.array(rows, dtype=np.float64)


def _f1(sums: np.ndarray, average: Average) -> np.ndarray:
    """F1 from rows of the table added up; NaN where there was nothing to count."""
    matched, predicted, found, gold, f1, sentences = sums.T
    with np.errstate(invalid="ignore", divide="ignore"):
        if average == "macro":
            return np.asarray(f1 / sentences)
        micro = np.nan_to_num(200 * matched * found / (matched * gold + found * predicted))
    return np.where(sentences > 0, micro, np.nan)


def _batches(size: int) -> Iterator[int]:
    step = max(1, _CELLS // size)
    return (min(step, DRAWS - done) for done in range(0, DRAWS, step))


def _resamples(size: int) -> Iterator[np.ndarray]:
    """Rows that say how often each sentence was drawn."""
    random = np.random.default_rng(0)
    for draws in _batches(size):
        drawn = random.integers(size, size=(draws, size)) + size * np.arange(draws)[:, None]
        yield np.bincount(drawn.ravel(), minlength=draws * size).reshape(draws, size)


def _middle(scores: list[np.ndarray]) -> tuple[float, float]:
    low, high = np.nanpercentile(np.concatenate(scores), [2.5, 97.5])
    return float(low), float(high)
