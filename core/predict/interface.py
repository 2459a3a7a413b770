"""The one interface behind the prediction pane and `predict --model`."""

from collections.abc import Sequence
from typing import Protocol

from core.model import Draft, Options, Sentence


class Predictor(Protocol):
    def predict(self, sentences: Sequence[Sentence], options: Options) -> list[Draft]:
        """One aligned, well-formed draft per sentence, in order.

        Reads words, tiers and trees, never a sentence's graph. Raises Unavailable, saying why
        and what to do, when its model is missing or is not for `options.lang`. A sentence that
        fails alone gets an empty graph and a note.
        """
        ...
