"""Keeping a UD tree true when its sentence is cut, joined or reworded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.model import Token, Tree, Word


def rebuilt(tree: Tree, words: Sequence[Word]) -> Tree:
    """The tree with just these words, numbered anew. A new word has an id that the tree lacks.

    A word whose head is gone goes to the nearest ancestor that stays. If the root is gone, the
    largest orphaned subtree takes its place and the other orphans hang under it.
    """
    ids = {word.id: id for id, word in enumerate(words, 1)}
    old_heads = {word.id: word.head for word in tree.words}

    def head_of(word: Word) -> int:
        head = word.head
        for _ in tree.words:  # no further, in case of a cycle
            if head <= 0 or head in ids:
                break
            head = old_heads.get(head, 0)
        return -1 if head < 0 else 0 if head == word.id else ids.get(head, 0)

    rows = [
        word._replace(id=ids[word.id], head=head_of(word), deps=_enhanced(word.deps, ids))
        for word in words
    ]
    orphans = [row for row in rows if row.head == 0]
    if orphans:
        sizes = Tree(tuple(rows))
        root = max(
            orphans,
            key=lambda w: (w.deprel == "root", w.upos != "PUNCT", len(sizes.children(w.id))),
        )
        for orphan in orphans:
            relation = "parataxis" if orphan.deprel == "root" else orphan.deprel
            head, relation = (0, "root") if orphan is root else (root.id, relation)
            if (head, relation) != (0, orphan.deprel):
                deps = "_" if words[orphan.id - 1].deps == "_" else f"{head}:{relation}"
                rows[orphan.id - 1] = orphan._replace(head=head, deprel=relation, deps=deps)
    return Tree(tuple(rows), _tokens(tree, words, ids), tree.comments)


def _enhanced(column: str, ids: Mapping[int, int]) -> str:
    """The DEPS column renumbered, less the edges to words that are gone."""
    edges = []
    for head, rest in re.findall(r"(?:^|\|)(\d+)([^|]*)", column):
        if head == "0" or int(head) in ids:
            edges.append(f"{ids.get(int(head), 0)}{rest}")
    return "|".join(edges) or "_"


def _tokens(tree: Tree, words: Sequence[Word], ids: Mapping[int, int]) -> tuple[Token, ...]:
    """The multi-word tokens whose words are intact, and the empty nodes whose word stays."""
    forms = {word.id: word.form for word in words}
    tokens = []
    for token in tree.tokens:
        if span := token.span:
            intact = all(id in ids and forms[id] == tree.word(id).form for id in span)
            if intact and ids[span[-1]] - ids[span[0]] == len(span) - 1:
                tokens.append(token._replace(id=f"{ids[span[0]]}-{ids[span[-1]]}"))
            continue
        after, _, order = token.id.partition(".")
        if int(after) in ids or (after == "0" and 1 in ids):
            columns = (*token.columns[:7], _enhanced(token.columns[7], ids), *token.columns[8:])
            tokens.append(Token(f"{ids.get(int(after), 0)}.{order}", columns))
    return tuple(tokens)


def joined(first: Tree, second: Tree) -> Tree:
    """One tree, with the second's root in `parataxis` to the first's."""
    offset = len(first.words)
    ids = {word.id: word.id + offset for word in second.words}
    moved = [
        w._replace(id=ids[w.id], head=ids.get(w.head, w.head), deps=_enhanced(w.deps, ids))
        for w in second.words
    ]
    root = next((word.id for word in first.children(0)), 0)
    for place, word in enumerate(moved):
        if word.head == 0 and root:
            deps = "_" if word.deps == "_" else f"{root}:parataxis"
            moved[place] = word._replace(head=root, deprel="parataxis", deps=deps)
    keys = {_key(line) for line in first.comments}
    comments = (*first.comments, *(line for line in second.comments if _key(line) not in keys))
    tokens = (*first.tokens, *_tokens(second, second.words, ids))
    return Tree((*first.words, *moved), tokens, comments)


def _key(comment: str) -> str:
    return comment[1:].partition("=")[0].strip()


def with_comments(tree: Tree, **values: str | None) -> Tree:
    """The tree with these `# key = value` lines changed, where it has them; None removes one."""
    lines = []
    for line in tree.comments:
        if (key := _key(line)) not in values:
            lines.append(line)
        elif values[key]:
            lines.append(f"# {key} = {values[key]}")
    return replace(tree, comments=tuple(lines))
