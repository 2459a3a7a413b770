"""CoNLL-U. Columns and comments stay as written, which the conllu library's own model forgets."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from core import limits
from core.errors import InputError
from core.formats.files import BOM, clean, newline_of, split_lines
from core.model import Sentence, Tier, Token, Tree, Word

_ROW = re.compile(
    r"(?:^|[\r\n])\ufeff?1(?:(?:\t[^\t\r\n]*){9}|(?: +\S+){5} +[\d_]+(?: +\S+){3} *$)", re.M
)
_OTHER_ID = re.compile(r"(\d{1,9})[-.]\d{1,4}")


class Treebank(NamedTuple):
    """A file's text in pieces that join to it exactly."""

    head: str
    trees: tuple[str, ...]


def is_conllu(text: str) -> bool:
    return bool(_ROW.search(text[:200_000]))


def _columns(line: str) -> list[str]:
    columns = line.strip().split("\t")
    return columns if len(columns) == 10 or len(line.split()) != 10 else line.split()


def split(text: str, path: Path | None = None) -> Treebank:
    """Cut a file into sentences where the ids start again, checking every row."""
    starts: list[int] = []
    offset = 1 if text.startswith(BOM) else 0
    opening: int | None = None  # where the comments before the next sentence begin
    count = farthest = farthest_line = 0
    heads: list[str] = []

    def check_heads() -> None:
        if farthest > count:
            message = f"the head {farthest} is not one of this sentence's {count} words"
            raise InputError(message, path, farthest_line)
        if count > limits.GRAPH_DEPTH and _is_too_deep(heads):
            raise InputError(f"a tree may have {limits.GRAPH_DEPTH} levels", path, farthest_line)
        heads.clear()

    for number, line in enumerate(split_lines(text[offset:]), 1):
        start, offset = offset, offset + len(line)
        columns = line.split("\t")
        if len(columns) != 10 or not line[0].isdigit():
            first = line.lstrip()[:1]
            if first == "#" and opening is None:
                opening = start
            if first in ("", "#") or not (starts or "\t" in line or is_conllu(line)):
                continue  # blank, a comment, or a title on top
            columns = _columns(line)
            if len(columns) != 10:
                message = f"a CoNLL-U row has 10 tab-separated columns; this has {len(columns)}"
                raise InputError(message, path, number)
        id, head = columns[0], columns[6]
        other = None if id.isdecimal() else _OTHER_ID.fullmatch(id)
        if not starts or (count and (id == "1" or id.startswith(("1-", "0.")))):
            check_heads()
            starts.append(start if opening is None else opening)
            count = farthest = 0
        opening = None
        if other:
            continue
        count += 1
        heads.append(head)
        if id != str(count):
            raise InputError(f"expected word {count} here, but the id is {id}", path, number)
        if count > limits.SENTENCE_WORDS:
            raise InputError(f"a sentence may have {limits.SENTENCE_WORDS} words", path, number)
        if head != "_":
            if not head.isdecimal() or len(head) > 9:
                raise InputError(f"the head must be a word's id or 0, not {head}", path, number)
            if int(head) > farthest:
                farthest, farthest_line = int(head), number
    check_heads()
    starts.append(len(text))
    trees = tuple(text[start:end] for start, end in pairwise(starts))
    return Treebank(text[: starts[0]], trees)


def _is_too_deep(heads: list[str]) -> bool:
    level = {"0"}
    for _ in range(limits.GRAPH_DEPTH + 1):
        level = {str(id) for id, head in enumerate(heads, 1) if head in level}
    return bool(level)


def read_tree(source: str) -> Tree:
    """One piece of `split`."""
    words, tokens, comments = [], [], []
    for line in clean(source).split("\n"):
        line = line.strip()
        if line.startswith("#"):
            comments.append(line)
        elif line:
            id, form, lemma, upos, xpos, feats, head, deprel, deps, misc = columns = [
                *_columns(line),
                "_",
            ][:10]
            if id.isdecimal():
                parent = int(head) if head.isdecimal() else -1
                words.append(
                    Word(int(id), form, lemma, upos, xpos, feats, parent, deprel, deps, misc)
                )
            else:
                tokens.append(Token(id, tuple(columns[1:])))
    return Tree(tuple(words), tuple(tokens), tuple(comments))


def _lines(tree: Tree) -> list[str]:
    rows = []
    for word in tree.words:
        head = str(word.head) if word.head >= 0 else "_"
        rows.append(((word.id, 1, 0), "\t".join((str(word.id), *word[1:6], head, *word[7:]))))
    for token in tree.tokens:
        first, second = map(int, re.split(r"[-.]", token.id))
        rows.append(
            ((first, 0 if token.span else 2, second), "\t".join((token.id, *token.columns)))
        )
    return [*tree.comments, *(line for _, line in sorted(rows))]


def write_tree(tree: Tree, source: str = "") -> str:
    """The tree and its closing blank line. Lines that `source` already has keep their bytes."""
    newline = newline_of(source)
    same = {clean(line).strip(): line.rstrip("\r\n") for line in split_lines(source)}
    return "".join(same.get(line, line) + newline for line in _lines(tree)) + newline


def sentence_of(tree: Tree, number: int) -> Sentence:
    """A sentence with the tree's words, id, text and translation, and no graph."""
    meta = {key: value for key in ("sent_id", "lang") if (value := tree.comment(key))}
    names = {"text": "Sentence", "text_en": "Sentence Gloss (en)"}
    tiers = tuple(Tier(name, text) for key, name in names.items() if (text := tree.comment(key)))
    return Sentence(tree.forms, number, meta, tiers, tree=tree)
