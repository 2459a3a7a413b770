"""How alike the words of two languages are in context, by a multilingual encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.predict.generator import load_tokenizer, loading


class WordEncoder:
    def __init__(self, folder: Path):
        with loading(folder):
            from transformers import AutoModel

            self._tokenizer = load_tokenizer(folder)
            self._model = AutoModel.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False
            ).eval()
            self._vectors(["test"])  # A model of the wrong kind fails here, with a message.

    def likeness(self, left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        """Cosines, with a row per word of `left` and a column per word of `right`."""
        return self._vectors(left) @ self._vectors(right).T

    def _vectors(self, words: Sequence[str]) -> np.ndarray:
        """From two thirds of the way up, where words are least tied to their language.

        Words past the encoder's length get a zero vector.
        """
        import torch

        pieces = self._tokenizer(
            list(words),
            is_split_into_words=True,
            truncation=True,
            max_length=500,
            return_tensors="pt",
        )
        with torch.inference_mode():
            layers = self._model(**pieces, output_hidden_states=True).hidden_states
        states = layers[round((len(layers) - 1) * 2 / 3)][0].float().numpy()
        vectors = np.zeros((len(words), states.shape[1]))
        for index, state in zip(pieces.word_ids(), states - states.mean(axis=0), strict=True):
            if index is not None:
                vectors[index] += state
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
