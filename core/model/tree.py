"""A Universal Dependencies tree. Columns are kept as written, so a tree is written back as read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple


class Word(NamedTuple):
    """A syntactic word: the ten CoNLL-U columns, `_` where empty. `head` is -1 for `_`."""

    id: int
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int = -1
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    @property
    def features(self) -> Mapping[str, str]:
        return _features(self.feats)

    @property
    def relation(self) -> str:
        """The universal relation: `nsubj` for `nsubj:pass`."""
        return self.deprel.partition(":")[0]


@cache
def _features(column: str) -> Mapping[str, str]:
    from conllu.parser import parse_dict_value  # Commands on graphs alone never need it.

    return {key: value or "" for key, value in (parse_dict_value(column) or {}).items()}


class Token(NamedTuple):
    """A row that is no syntactic word: a multi-word token (`3-4`) or an empty node (`8.1`)."""

    id: str
    columns: tuple[str, ...]  # the other nine

    @property
    def span(self) -> range:
        """The ids of a multi-word token's words; empty for an empty node."""
        first, dash, last = self.id.partition("-")
        return range(int(first), int(last) + 1) if dash else range(0)


@dataclass(frozen=True)
class Tree:
    """Words with ids 1, 2, 3…, the other rows, and the comment lines with their `#`."""

    words: tuple[Word, ...]
    tokens: tuple[Token, ...] = ()
    comments: tuple[str, ...] = ()

    @cached_property
    def _children(self) -> dict[int, list[Word]]:
        children: dict[int, list[Word]] = {}
        for word in self.words:
            children.setdefault(word.head, []).append(word)
        return children

    def word(self, id: int) -> Word:
        return self.words[id - 1]

    def children(self, id: int) -> list[Word]:
        """A word's dependents, in order; the roots for 0."""
        return self._children.get(id, [])

    @property
    def is_parsed(self) -> bool:
        """False for words that were only tokenised or tagged."""
        return any(word.head >= 0 for word in self.words)

    def comment(self, key: str) -> str | None:
        """The value of `# key = value`."""
        for line in self.comments:
            name, equals, value = line[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    @property
    def forms(self) -> tuple[str, ...]:
        """The words as a `Words:` line holds them: a word with a space takes several places."""
        return tuple(piece for word in self.words for piece in word.form.split())

    def surface(self) -> list[tuple[str, range]]:
        """The tokens as they stand in the text, each with the ids of its words."""
        joined = {token.span.start: token for token in self.tokens if token.span}
        tokens, id = [], 1
        while id <= len(self.words):
            token = joined.get(id)
            span = token.span if token else range(id, id + 1)
            tokens.append((token.columns[0] if token else self.word(id).form, span))
            id = span.stop
        return tokens

    def positions(self, words: Sequence[str]) -> dict[int, tuple[int, ...]]:
        """Each word id's positions in another tokenisation of the same text, counted from 1."""
        if len(words) == len(self.words) and all(
            text == word.form for text, word in zip(words, self.words, strict=True)
        ):
            return {word.id: (word.id,) for word in self.words}
        text = "".join(words)
        owner = [position for position, word in enumerate(words, 1) for _ in word]
        positions: dict[int, tuple[int, ...]] = {}
        offset = 0
        for form, ids in self.surface():
            pieces = ["".join(self.word(id).form.split()) for id in ids]
            split = text.startswith("".join(pieces), offset)
            whole = len("".join(form.split()))
            for id, piece in zip(ids, pieces, strict=True):
                covered = owner[offset : offset + (len(piece) if split else whole)]
                positions[id] = tuple(dict.fromkeys(covered))
                offset += len(piece) if split else 0
            offset += 0 if split else whole
        return positions
