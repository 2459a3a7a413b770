"""Builds the word vectors that `s2match` ships with: `python -m core.train.vectors`.

They are apart from the built-in model so that scores stay comparable when it is trained again.
"""

import numpy as np

from core.compare.vectors import FORMAT, SHIPPED, encode
from core.predict import hub

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 128


def reduced(vectors: np.ndarray, dimensions: int) -> np.ndarray:
    """Centred, so that unrelated words are at right angles, then cut down to one byte a number."""
    centred = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred -= centred.mean(axis=0)
    kept = centred @ np.linalg.svd(centred, full_matrices=False).Vh[:dimensions].T
    return np.round(kept / np.linalg.norm(kept, axis=1, keepdims=True) * 127).astype(np.int8)


def main() -> None:
    """Encode every English-looking whole word of the encoder's vocabulary."""
    model = hub.download(ENCODER)
    pieces = (model / "vocab.txt").read_text(encoding="utf-8").split()
    words = sorted(piece for piece in pieces if piece.isascii() and piece.isalpha())
    SHIPPED.parent.mkdir(exist_ok=True)
    np.savez_compressed(
        SHIPPED,
        format=FORMAT,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=reduced(encode(words, model), DIMENSIONS),
    )


if __name__ == "__main__":
    main()
