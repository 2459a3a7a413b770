"""What every metric comes down to: how many things were predicted, wanted and got right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Average = Literal["micro", "macro"]


@dataclass(frozen=True)
class Counts:
    """Counts for a sentence or, added up, for a corpus. Scores are in percent.

    Attributes:
        matched: fractional where a metric gives partial credit.
        unproved: how many more might match, where the search ran out of time.
        recalled: what matched of the gold, where a metric counts that apart from `matched`.
    """

    matched: float = 0
    predicted: float = 0
    gold: float = 0
    unproved: float = 0
    recalled: float | None = None

    @staticmethod
    def of(predicted: Iterable[Hashable], gold: Iterable[Hashable]) -> Counts:
        """The overlap of two bags of things."""
        ours, theirs = Counter(predicted), Counter(gold)
        return Counts((ours & theirs).total(), ours.total(), theirs.total())

    def __add__(self, other: Counts) -> Counts:
        alike = self.recalled is None and other.recalled is None
        return Counts(
            self.matched + other.matched,
            self.predicted + other.predicted,
            self.gold + other.gold,
            self.unproved + other.unproved,
            None if alike else self.found + other.found,
        )

    @property
    def found(self) -> float:
        return self.matched if self.recalled is None else self.recalled

    @property
    def is_empty(self) -> bool:
        """Whether neither side has anything that the metric counts."""
        return not (self.predicted or self.gold)

    @property
    def precision(self) -> float:
        return 100 * self.matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.found / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0

    @property
    def f1_bound(self) -> float:
        """The most that F1 can be: `f1` itself unless time ran out."""
        if not self.unproved:
            return self.f1
        return Counts(self.matched + self.unproved, self.predicted, self.gold).f1


class Score(NamedTuple):
    """A corpus's score in percent. `f1_bound` exceeds `f1` only if time ran out."""

    precision: float
    recall: float
    f1: float
    f1_bound: float


def averaged(counts: Iterable[Counts], average: Average = "micro") -> Score | None:
    """Micro weighs every triple alike, macro every sentence that has any. None if none has."""
    units = [unit for unit in counts if not unit.is_empty]
    if not units:
        return None
    if average == "micro":
        units = [sum(units, Counts())]
    rows = [(unit.precision, unit.recall, unit.f1, unit.f1_bound) for unit in units]
    return Score(*(sum(column) / len(units) for column in zip(*rows, strict=True)))
