"""The pretrained encoder, which turns words into vectors. Training leaves it as it is."""

import re
from collections.abc import Sequence

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

MOST_WORDS = 120
"""The most words that fit the encoder's window of 512 pieces."""
_PIECES_PER_WORD = 4


def open_session(model: bytes) -> onnxruntime.InferenceSession:
    """A session on one thread, which is fastest for a sentence and leaves the window its own."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Encoder:
    def __init__(self, model: bytes, tokenizer: bytes) -> None:
        self._session = open_session(model)
        self._tokenizer = Tokenizer.from_buffer(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._first, self._last, self._unknown = (
            self._tokenizer.token_to_id(token) or 0 for token in ("[CLS]", "[SEP]", "[UNK]")
        )

    def is_word(self, text: str) -> bool:
        """Whether this is a common English word."""
        return self._tokenizer.token_to_id(text) is not None

    def _pieces(self, word: str) -> list[int]:
        word = re.sub(r"^<(\w+)>$", r"\1", word.replace("’", "'"))
        word = re.sub("[“”]|``|''", '"', word)
        pieces = self._tokenizer.encode(word, add_special_tokens=False).ids or [self._unknown]
        return pieces[:-1][: _PIECES_PER_WORD - 1] + pieces[-1:]

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        """A vector for the sentence, then one for each word: the mean of its pieces."""
        groups = [[self._first], *map(self._pieces, words), [self._last]]
        pieces = np.array([[piece for group in groups for piece in group]], dtype=np.int64)
        states = self._session.run(None, {"pieces": pieces})[0][0]
        sizes = np.array([len(group) for group in groups])
        sums = np.add.reduceat(states, np.cumsum(sizes) - sizes)
        return (sums / sizes[:, None].astype(np.float32))[:-1]
