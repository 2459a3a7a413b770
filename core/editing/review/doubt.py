"""One question for the annotator, with the answers on offer."""

from collections.abc import Callable, Hashable
from enum import Enum
from typing import NamedTuple

from core.editing.session import Edited
from core.model import Part, Sentence

Edit = Callable[[Sentence], Edited]


class Side(Enum):
    """Who proposes a version."""

    CONVERTER = "Converter"
    MODEL = "Model"
    OTHER = "Alternative"
    FIX = "Fix"


class Reason(Enum):
    """Why something is in doubt."""

    DISAGREEMENT = "The drafts disagree"
    GUESS = "A guess"
    UNSURE = "The model is unsure"
    UNCOVERED = "A word without a node"
    PROBLEM = "A problem"


class Version(NamedTuple):
    """What one side has. `edit` is None where the graph has it already."""

    side: Side
    text: str
    edit: Edit | None = None
    why: str = ""
    confidence: float | None = None


class Doubt(NamedTuple):
    """A question about one place in a graph.

    Attributes:
        key: stays the same whichever version is taken, so that a question is asked once.
        current: what the graph has.
        part, words: what to show the annotator.
        guesses: the guessed parts that an answer confirms.
    """

    key: Hashable
    reason: Reason
    question: str
    current: str
    versions: tuple[Version, ...] = ()
    part: Part | None = None
    words: tuple[int, ...] = ()
    guesses: frozenset[Part] = frozenset()

    def version(self, side: Side) -> Version | None:
        return next((version for version in self.versions if version.side is side), None)
