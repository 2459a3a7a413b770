"""Word vectors for grading how alike two concepts are."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from core.errors import InputError, Unavailable
from core.model.labels import without_sense
from core.paths import RESOURCES

SHIPPED = RESOURCES / "vectors" / "english.npz"
FORMAT = 1

Vectors = dict[str, np.ndarray]
"""Words, or lemmas of concepts, to vectors."""


def concept_vectors(concepts: Iterable[str], source: str | None = None) -> Vectors:
    """Unit vectors for the lemmas of these lower-case concepts, as far as the source has them.

    `source` is a text file of vectors or a Transformers model; None means the shipped English
    vectors. A lemma such as `give-up` that has no vector gets the mean of its words'.
    """
    lemmas = sorted({without_sense(concept) for concept in concepts})
    wanted = {word for lemma in lemmas for word in (lemma, *lemma.split("-"))}
    if source is None:
        table = _shipped(wanted)
    elif Path(source).is_file():
        table = _read(Path(source), wanted)
    else:
        from core.predict.hub import locate

        phrases = [lemma.replace("-", " ") for lemma in lemmas]
        table = dict(zip(lemmas, encode(phrases, locate(source)), strict=True))
    vectors: Vectors = {}
    for lemma in lemmas:
        words = [lemma] if lemma in table else lemma.split("-")
        if all(word in table for word in words):
            vector = np.sum([table[word] for word in words], axis=0, dtype=np.float64)
            if length := np.linalg.norm(vector):
                vectors[lemma] = np.asarray(vector / length)
    return vectors


def _shipped(wanted: Collection[str]) -> Vectors:
    with np.load(SHIPPED) as stored:
        if stored["format"] != FORMAT:
            raise InputError("is from another version of Triptych; install it again", SHIPPED)
        words, matrix = stored["words"].tobytes().decode().split(), stored["vectors"]
    return {word: matrix[row] for row, word in enumerate(words) if word in wanted}


def _read(path: Path, wanted: Collection[str]) -> Vectors:
    """GloVe's, word2vec's or fastText's text format. Such files are large, so it is streamed."""
    table: Vectors = {}
    size = 0
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if not line.strip() or (not size and re.fullmatch(r"\s*\d+\s+\d+\s*", line)):
                    continue
                word, *rest = line.split(maxsplit=1)
                key = word.lower()
                if size and (key not in wanted or (key in table and word != key)):
                    continue
                cells = "".join(rest).split()
                if len(cells) > size > 0 and not re.match(r"[-+]?\.?\d", cells[0]):
                    continue  # an entry of several words
                table[key] = _vector(cells, size, path, number)
                size = len(cells)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error
    except UnicodeDecodeError as error:
        raise InputError("not UTF-8 text; word vectors must be in text format", path) from error
    if not size:
        raise InputError("holds no word vectors", path)
    return table


def _vector(cells: list[str], size: int, path: Path, line: int) -> np.ndarray:
    with suppress(ValueError):
        vector = np.array(cells, dtype=np.float64)
        if cells and size in (0, len(cells)) and np.isfinite(vector).all():
            return vector
    raise InputError(f"expected a word and {size or 'its'} numbers", path, line)


def encode(phrases: Sequence[str], model: Path) -> np.ndarray:
    """Each phrase's mean token state in a Transformers encoder."""
    from core.predict.extras import require

    require("seq2seq")
    import torch
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(model, trust_remote_code=False)
        encoder = AutoModel.from_pretrained(model, trust_remote_code=False).eval()
        if encoder.config.is_encoder_decoder:
            encoder = encoder.get_encoder()
        rows = []
        for start in range(0, len(phrases), 256):
            texts = list(phrases[start : start + 256])
            batch = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
            with torch.inference_mode():
                states = encoder(**batch).last_hidden_state.float()
            mask = batch["attention_mask"].unsqueeze(-1)
            rows.extend(((states * mask).sum(1) / mask.sum(1)).numpy())
    except (OSError, ValueError) as error:
        reason = " ".join(str(error).split())[:200]
        raise Unavailable(f"{model} is not a Transformers text encoder. ({reason})") from error
    return np.array(rows)
