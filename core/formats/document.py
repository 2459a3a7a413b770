"""A document: its sentences as the text that a save writes, read only when they are needed.

Since an edit is stored as text and read back, what the window shows is what the file will hold,
and an untouched sentence keeps its bytes.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, overload

from core import limits
from core.formats import conllu, umr
from core.formats.files import BOM, Stamp, newline_of, stamp_of
from core.formats.umr_writer import ended, rewrite, write_sentence
from core.language import code_of, language_in_name
from core.model import Sentence


class Entry(NamedTuple):
    """One sentence as text.

    Attributes:
        source: its piece of the `.umr` file; empty while it exists only as a tree.
        number: its number, unless `source` gives one.
        tree: its piece of the CoNLL-U file, if it has a tree.
        origin: that piece as it was read; empty for a tree that came from no file.
    """

    source: str
    number: int
    tree: str = ""
    origin: str = ""

    @staticmethod
    def of(sentence: Sentence) -> Entry:
        tree = conllu.write_tree(sentence.tree) if sentence.tree else ""
        return Entry(write_sentence(sentence, complete=False), sentence.number, tree)

    @property
    def sentence(self) -> Sentence:
        return _read(self)

    @property
    def header(self) -> Sentence:
        """The words, number, fields and tiers alone, at a fraction of the cost."""
        return umr.header_of(self.source, self.number) if self.source else self.sentence

    @property
    def text(self) -> str:
        """What a save writes."""
        return self.source or write_sentence(self.sentence)

    @property
    def excess(self) -> str:
        """The limit that the sentence is past, if any."""
        if len(self.source) > limits.SENTENCE_CHARACTERS:
            return f"a sentence's annotation may have {limits.SENTENCE_CHARACTERS:,} characters"
        # Nearly every header is too short to be worth reading for this.
        short = 0 <= self.source.find("\n# sentence level graph") < 2 * limits.SENTENCE_WORDS
        if not short and len(self.header.words) > limits.SENTENCE_WORDS:
            return f"a sentence may have {limits.SENTENCE_WORDS} words"
        return ""

    def changed(self, new: Sentence) -> Entry:
        """The entry that reads as `new`, with as much of this one's text as can stay."""
        old, tree = self.sentence, self.tree
        if new.tree != old.tree:
            tree = conllu.write_tree(new.tree, tree) if new.tree else ""
        if not self.source and new.tree and new == conllu.sentence_of(new.tree, self.number):
            return self._replace(tree=tree)  # It still exists only as a tree.
        return Entry(rewrite(self.text, old, new), self.number, tree, self.origin)


_read_tree = lru_cache(maxsize=16)(conllu.read_tree)  # Most edits leave the tree as it is.


@lru_cache(maxsize=512)
def _read(entry: Entry) -> Sentence:
    tree = _read_tree(entry.tree) if entry.tree else None
    if tree and not entry.source:
        return conllu.sentence_of(tree, entry.number)
    sentence = umr.read_sentence(entry.source, entry.number)
    return replace(sentence, tree=tree) if tree else sentence


@dataclass(frozen=True, eq=False)
class Document(Sequence[Sentence]):
    """The sentences of one file.

    Attributes:
        path: the file that was read; None for pasted text.
        format: umr, conllu, amr or text.
        head, tail: the text before the first sentence and after the last.
        treebank, tree_path: the CoNLL-U file that the trees came from.
        notes: what the user should know about the reading, such as trees that did not pair.
        stamps: the state of each file just before it was read.
    """

    entries: tuple[Entry, ...] = ()
    path: Path | None = None
    format: str = "umr"
    head: str = ""
    tail: str = ""
    treebank: conllu.Treebank | None = None
    tree_path: Path | None = None
    notes: tuple[str, ...] = ()
    stamps: Mapping[Path, Stamp] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.entries)

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | list[Sentence]:
        if isinstance(index, slice):
            return [entry.sentence for entry in self.entries[index]]
        return self.entries[index].sentence

    def __iter__(self) -> Iterator[Sentence]:
        return (entry.sentence for entry in self.entries)

    @cached_property
    def lang(self) -> str | None:
        """The language by the first sentences' field, else by the file's name; AMR is English."""
        stated = (e for e in self.entries[:20] if "lang" in (e.source or e.tree).lower())
        fields = (entry.header.meta.get("lang", "") for entry in stated)
        names = (language_in_name(path) for path in (self.path, self.tree_path) if path)
        found = next(filter(None, fields), None)
        default = "en" if self.format == "amr" else None
        return code_of(found) if found else next(filter(None, names), default)

    @property
    def outdated(self) -> bool:
        """Whether one of its files has changed since it was read."""
        return any(stamp_of(path) != stamp for path, stamp in self.stamps.items())

    def language_of(self, sentence: Sentence) -> str | None:
        """A sentence's own language where it states one, else the document's."""
        return code_of(sentence.meta["lang"]) if sentence.meta.get("lang") else self.lang

    def first_lines(self) -> list[int]:
        """The line of the `.umr` file on which each sentence starts, counted from 1."""
        end = newline_of(self.head + (self.entries[0].source if self.entries else ""))[-1]
        lines = [1 + self.head.count(end)]
        for entry in self.entries[:-1]:
            lines.append(lines[-1] + entry.source.count(end))
        return lines[: len(self.entries)]

    def umr_text(self) -> str:
        """The `.umr` file."""
        return b"".join(self.umr_bytes()).decode()

    def umr_bytes(self) -> list[bytes]:
        """The same, encoded in pieces, none of which starts in the middle of a line."""
        texts = [text for text in (self.head, *(e.text for e in self.entries), self.tail) if text]
        newline = newline_of("".join(texts[:2]))
        closed = [text if text == BOM else ended(text, newline) for text in texts[:-1]] + texts[-1:]
        return ["".join(closed[n : n + 500]).encode() for n in range(0, len(closed), 500)]

    def conllu_text(self) -> str:
        """The CoNLL-U file with the edited trees in place. Trees that did not pair stay."""
        head, trees = self.treebank or ("", ())
        places = [[""]] + [[tree] for tree in trees]
        homes: dict[str, deque[list[str]]] = {}
        for place in places[1:]:
            homes.setdefault(place[0], deque()).append(place)
        place = places[0]
        for entry in self.entries:
            if homes.get(entry.origin):
                place = homes[entry.origin].popleft()
                place[0] = entry.tree
            elif entry.tree != entry.origin:
                place.append(entry.tree)
        pieces = [tree for place in places for tree in place if tree]
        untouched = set(trees[:-1])
        closed = [piece if piece in untouched else _closed(piece) for piece in pieces[:-1]]
        return head + "".join(closed + pieces[-1:])


def _closed(tree: str) -> str:
    newline = newline_of(tree)
    return tree if tree.endswith(newline * 2) else ended(tree, newline) + newline
