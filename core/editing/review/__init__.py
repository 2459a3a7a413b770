"""Review: the parts of a graph that deserve a second look, and what each draft has there."""

from core.editing.review.doubt import Doubt, Reason, Side, Version
from core.editing.review.finding import (
    decided,
    doubts,
    keep,
    problem_doubts,
    take,
    take_all,
    with_likely_times,
)

__all__ = [
    "Doubt",
    "Reason",
    "Side",
    "Version",
    "decided",
    "doubts",
    "keep",
    "problem_doubts",
    "take",
    "take_all",
    "with_likely_times",
]
