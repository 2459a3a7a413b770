"""Which sentence of one file is which of another.

Sentences pair only when their text agrees, spaces aside; `sent_id` and order break ties, since
both texts and ids repeat in real files. Where the ids are equal, letter case does not count.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from core.model import Sentence


class Key(NamedTuple):
    """The ways in which a sentence's text is spelled, without spaces, and its id."""

    texts: tuple[str, ...]
    sent_id: str


def key_of(sentence: Sentence) -> Key:
    """Its words, its running text and its tree's tokens: `di la` and `della` are one text."""
    texts = ["".join(sentence.words), sentence.text]
    if sentence.tree and sentence.tree.tokens:
        texts.append("".join(form for form, _ in sentence.tree.surface()))
    return Key(tuple(dict.fromkeys("".join(text.split()) for text in texts)), sentence.sent_id)


def pair_keys(left: Iterable[Key], right: Iterable[Key]) -> list[int | None]:
    """For each key on the left, the index of its partner on the right, or None."""
    keys = list(left)
    waiting: dict[tuple[str, str | None], deque[int]] = {}
    for index, key in enumerate(right):
        for text in key.texts:
            waiting.setdefault((text.casefold(), key.sent_id), deque()).append(index)
            waiting.setdefault((text, None), deque()).append(index)
    partners: list[int | None] = [None] * len(keys)
    taken: set[int] = set()
    for by_id in (True, False):
        for index, key in enumerate(keys):
            if by_id and not key.sent_id:
                continue
            for text in key.texts:
                queue = waiting.get((text.casefold(), key.sent_id) if by_id else (text, None))
                while queue and partners[index] is None:
                    if (candidate := queue.popleft()) not in taken:
                        partners[index] = candidate
                        taken.add(candidate)
    return partners


def pair(left: Iterable[Sentence], right: Iterable[Sentence]) -> list[int | None]:
    """For each sentence on the left, the index of its partner on the right, or None."""
    return pair_keys(map(key_of, left), map(key_of, right))
