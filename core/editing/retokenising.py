"""Splitting and merging words, with everything that counts them following.

`core.editing.tree_edits` checks the request and calls this.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from core.editing import enhanced
from core.errors import EditError
from core.model import Block, Sentence, Tier, Token, Tree, Word

_GLUED = "SpaceAfter=No"
_SPACING = ("SpaceAfter=", "SpacesAfter=")
_COPY_OF = re.compile(r"(?<=CopyOf=)\d+")


def split(sentence: Sentence, tree: Tree, id: int, forms: Sequence[str]) -> Sentence:
    word, added = tree.word(id), len(forms) - 1
    spelled = _letters(*forms) == _letters(word.form)
    in_token = any(id in token.span for token in tree.tokens)
    spacings = [""] * len(forms)
    if spelled and not in_token:
        rest = word.form
        for index, form in enumerate(forms[:-1]):
            rest = re.sub(rf"^(\s*\S){{{len(_letters(form))}}}", "", rest)
            spacings[index] = "" if rest[:1].isspace() else _GLUED
        spacings[-1] = _spacing(word.misc)

    def move(old: int) -> int:
        return old + added if old > id else old

    words, tokens = _renumbered(tree, move, lambda old: move(old + 1) - 1)
    lemma = forms[0] if word.lemma.casefold() == word.form.casefold() else word.lemma
    pieces = [
        words[id - 1]._replace(
            form=forms[0], lemma=lemma, misc=_spaced(words[id - 1].misc, spacings[0])
        )
    ]
    for index, form in enumerate(forms[1:], 1):
        piece = Word(id + index, form, form, "X", misc=spacings[index] or "_")
        if word.head >= 0:
            deps = "_" if word.deps == "_" else f"{id}:dep"
            piece = piece._replace(head=id, deprel="dep", deps=deps)
        pieces.append(piece)
    words[id - 1 : id] = pieces
    if not spelled and not in_token:
        columns = (word.form, *"_" * 7, _spacing(word.misc) or "_")
        tokens.append(Token(f"{id}-{id + added}", columns))
    return _followed(sentence, tree, range(id, id + 1), forms, words, tokens)


def merge(sentence: Sentence, tree: Tree, ids: range, glue: bool) -> Sentence:
    merged = [tree.word(id) for id in ids]
    top = max(merged, key=lambda word: (word.head == 0, len(enhanced.subtree(tree, word.id))))
    pieces = _text_pieces(tree)
    if all(set(span) <= set(ids) for span in pieces if set(span) & set(ids)):
        inside = [piece for span, piece in pieces.items() if span.start in ids]
        form, spacing = _running(inside), inside[-1][1]
    else:  # part of a multi-word token
        form, spacing = "".join(word.form for word in merged), ""
    form = _letters(form) if glue else form

    def move(old: int) -> int:
        return old if old < ids.start else max(ids.start, old - len(ids) + 1)

    words, tokens = _renumbered(tree, move, move)
    word = words[top.id - 1]
    lemma = form if all(w.lemma.casefold() == w.form.casefold() for w in merged) else top.lemma
    deps = word.deps
    if deps == "_" and top.deps != "_":
        deps = f"{word.head}:{word.deprel}"
    head = -1 if word.head == word.id else word.head  # only where the tree had a cycle
    words[ids.start - 1 : ids.stop - 1] = [
        word._replace(
            form=form, lemma=lemma, head=head, deps=deps, misc=_spaced(word.misc, spacing)
        )
    ]
    return _followed(sentence, tree, ids, [form], words, tokens)


def _renumbered(
    tree: Tree, move: Callable[[int], int], move_end: Callable[[int], int]
) -> tuple[list[Word], list[Token]]:
    """All rows with new ids. `move_end` gives the last of the words that a word becomes."""
    names = {str(word.id): str(move(word.id)) for word in tree.words}
    counts: Counter[int] = Counter()
    for token in tree.tokens:
        if token.span:
            names[token.id] = f"{move(token.span.start)}-{move_end(token.span.stop - 1)}"
        else:
            after = move_end(int(token.id.partition(".")[0]))
            counts[after] += 1
            names[token.id] = f"{after}.{counts[after]}"

    def deps(id: str, column: str) -> str:
        old = enhanced.read(column)
        new = [(names.get(head, head), relation) for head, relation in old]
        new = [dependency for dependency in new if dependency[0] != names[id]]
        return column if new == old else enhanced.write(new)

    def misc(column: str) -> str:
        return _COPY_OF.sub(lambda match: names.get(match[0], match[0]), column)

    words = [
        w._replace(
            id=move(w.id), head=move(w.head), deps=deps(str(w.id), w.deps), misc=misc(w.misc)
        )
        for w in tree.words
    ]
    tokens = [
        Token(names[id], (*columns[:7], deps(id, columns[7]), misc(columns[8])))
        for id, columns in tree.tokens
    ]
    return words, [token for token in tokens if len(token.span) != 1]


def _followed(
    sentence: Sentence,
    old: Tree,
    ids: range,
    forms: Sequence[str],
    words: list[Word],
    tokens: list[Token],
) -> Sentence:
    """The sentence with the new rows, in which the words `ids` have become `forms`."""
    tokens.sort(key=lambda t: (int(re.split(r"[-.]", t.id)[0]), not t.span))
    tree = Tree(tuple(words), tuple(tokens), old.comments)
    before, after = (_running(list(_text_pieces(t).values())) for t in (old, tree))
    tiers = sentence.tiers
    if before != after:  # a space was closed up
        line = f"# text = {before}"
        comments = tuple(f"# text = {after}" if c == line else c for c in tree.comments)
        tree = replace(tree, comments=comments)
        tiers = tuple(Tier(t.name, after) if t == ("Sentence", before) else t for t in tiers)
    changed = replace(sentence, tree=tree, tiers=tiers)
    places = {p for id in ids for p in sentence.positions[id]}
    shared = any(places.intersection(ps) for id, ps in sentence.positions.items() if id not in ids)
    if shared or not places:
        return changed  # `Words:` is tokenised otherwise here, and still spells the tree
    return _with_words(changed, min(places) - 1, max(places), " ".join(forms).split())


def _with_words(sentence: Sentence, start: int, stop: int, new: list[str]) -> Sentence:
    """Replace `words[start:stop]`; tiers and alignments follow."""
    words = sentence.words
    if list(words[start:stop]) == new:
        return sentence
    if Block.GRAPH in sentence.unreadable:
        raise EditError("The graph's alignments could not follow. First repair the graph's text.")
    while len(new) > 1 and stop - start > 1 and words[start] == new[0]:
        start, new = start + 1, new[1:]
    while len(new) > 1 and stop - start > 1 and words[stop - 1] == new[-1]:
        stop, new = stop - 1, new[:-1]

    def places(position: int) -> Sequence[int]:
        if position <= start:
            return (position,)
        if position > stop:
            return (position + len(new) - (stop - start),)
        return range(start + 1, start + 1 + len(new))

    def tier(old: Tier) -> Tier:
        cells = old.cells(len(words))
        if cells is None:
            return old
        joined = "-".join(cell for cell in cells[start:stop] if cell not in ("", "_")) or "_"
        cells[start:stop] = [joined, *"_" * (len(new) - 1)]
        plain = "\t" not in old.text and " ".join(cells).split() == cells
        return Tier(old.name, (" " if plain else "\t").join(cells))

    alignment = {
        var: tuple(sorted({place for position in positions for place in places(position)}))
        for var, positions in sentence.graph.alignment.items()
    }
    return replace(
        sentence,
        words=(*words[:start], *new, *words[stop:]),
        tiers=tuple(map(tier, sentence.tiers)),
        graph=replace(sentence.graph, alignment=alignment),
    )


def _letters(*forms: str) -> str:
    return "".join("".join(forms).split())


def _spacing(misc: str) -> str:
    """What a MISC column says about the space after its token."""
    return "|".join(item for item in misc.split("|") if item.startswith(_SPACING))


def _spaced(misc: str, spacing: str) -> str:
    """The column with this spacing in place of its own."""
    others = [item for item in misc.split("|") if item != "_" and not item.startswith(_SPACING)]
    return "|".join(filter(None, [*others, spacing])) or "_"


def _text_pieces(tree: Tree) -> dict[range, tuple[str, str]]:
    """The form and spacing of each token in the text, by the ids of its words."""
    joined = {token.span: token.columns[-1] for token in tree.tokens if token.span}
    return {
        span: (form, _spacing(joined.get(span) or tree.word(span.start).misc))
        for form, span in tree.surface()
    }


def _running(pieces: Sequence[tuple[str, str]]) -> str:
    return "".join(form + ("" if _GLUED in spacing else " ") for form, spacing in pieces).strip()
