"""Editing a sentence's words, glosses and translations."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from core import limits
from core.editing.tree_surgery import rebuilt, with_comments
from core.errors import EditError
from core.formats.files import clean
from core.formats.umr import landmark, tier_of
from core.model import Sentence, Tier, Tree, Word

BLANK = "_"
"""A tier's cell for a word that it says nothing about."""

USUAL_TIERS = (
    "Word Gloss (en)", "Sentence Gloss (en)", "Morphemes", "Morpheme Gloss (en)", "Part of Speech",
)  # fmt: skip
"""What is offered as a new tier's name."""

Sources = list[tuple[int, ...]]
"""For each new word, the positions of the old words that it continues."""


def words_from(text: str) -> tuple[str, ...]:
    words = tuple(clean(text).split())
    if not 0 < len(words) <= limits.SENTENCE_WORDS:
        raise EditError(f"A sentence has from 1 to {limits.SENTENCE_WORDS} words.")
    return words


def tier_from(name: str, cells: Sequence[str]) -> Tier:
    """A word-by-word tier. Tabs part the cells, since a gloss may hold spaces."""
    return Tier(name, "\t".join(" ".join(clean(cell).split()) or BLANK for cell in cells))


def set_tiers(sentence: Sentence, tiers: Sequence[Tier]) -> Sentence:
    """Give the sentence these glosses and translations. Those without text are left out."""
    tidy = []
    for tier in tiers:
        if tier in sentence.tiers:
            tidy.append(tier)
        elif text := re.sub(r"\s*\n\s*", " ", clean(tier.text)).strip():
            tidy.append(Tier(tier_name(tier.name), text))
    changed = replace(sentence, tiers=tuple(tidy))
    if changed.tree and changed.tiers != sentence.tiers:
        english = replace(changed, tree=None).english
        if english != replace(sentence, tree=None).english:
            changed = replace(changed, tree=with_comments(changed.tree, text_en=english))
    return changed


def tier_name(text: str) -> str:
    """The name, if a file could hold it."""
    name = " ".join(clean(text).split())
    line = f"{name}: x"
    if name[:1] in "(" or landmark(line)[0] or tier_of(line) != Tier(name, "x"):
        raise EditError(f"“{text}” cannot name a tier. Write one such as Word Gloss (en).")
    return name


def set_words(sentence: Sentence, text: str) -> Sentence:
    """Reword or retokenise a sentence. Alignments, glosses and the tree follow their words.

    A node whose words are all gone becomes unaligned.
    """
    words = words_from(text)
    if words == sentence.words:
        return sentence
    sources = _sources(sentence.words, words)
    heirs: dict[int, list[int]] = {}
    for position, olds in enumerate(sources, 1):
        for old in olds:
            heirs.setdefault(old, []).append(position)
    alignment = {
        var: tuple(sorted({new for old in olds for new in heirs.get(old, ())}))
        for var, olds in sentence.graph.alignment.items()
    }
    reworded = "".join(words) != "".join(sentence.words)
    tiers = []
    for tier in sentence.tiers:
        if reworded and tier.name.lower() == "sentence":
            tier = tier._replace(text=" ".join(words))
        elif (cells := tier.cells(len(sentence.words))) and sources != _unmoved(sentence.words):
            # A word that was cut in two leaves its gloss with its first piece.
            kept = [
                [cells[o - 1] for o in olds if heirs[o][0] == p]
                for p, olds in enumerate(sources, 1)
            ]
            tier = tier_from(tier.name, [" ".join(pieces) for pieces in kept])
        tiers.append(tier)
    tree = _reworded_tree(sentence, words, sources) if reworded else sentence.tree
    graph = replace(sentence.graph, alignment=alignment)
    return replace(sentence, words=words, tiers=tuple(tiers), graph=graph, tree=tree)


def _unmoved(words: Sequence[str]) -> Sources:
    return [(position,) for position in range(1, len(words) + 1)]


def _sources(old: Sequence[str], new: Sequence[str]) -> Sources:
    sources: Sources = []
    for _, start, stop, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        before, after = old[start:stop], new[first:last]
        if "".join(before) == "".join(after):  # the same letters, perhaps cut differently
            owners = iter([start + n for n, word in enumerate(before, 1) for _ in word])
            sources += [tuple(sorted({next(owners) for _ in word})) for word in after]
        elif len(before) == len(after):
            sources += [(start + n,) for n in range(1, len(after) + 1)]
        else:
            sources += [tuple(start + n for n in olds) for olds in _respelled(before, after)]
    return sources


def _respelled(before: Sequence[str], after: Sequence[str]) -> Sources:
    """Each new word continues the old words that gave it half of its letters or of theirs."""
    owners = [[n for n, word in enumerate(side) for _ in word] for side in (before, after)]
    shared: dict[tuple[int, int], int] = {}
    matcher = SequenceMatcher(None, "".join(before).lower(), "".join(after).lower())
    for a, b, size in matcher.get_matching_blocks():
        for pair in zip(owners[0][a : a + size], owners[1][b : b + size], strict=False):
            shared[pair] = shared.get(pair, 0) + 1
    sources: Sources = [() for _ in after]
    for (old, new), count in shared.items():
        if 2 * count > min(len(before[old]), len(after[new])):
            sources[new] += (old + 1,)
    return sources


def _reworded_tree(sentence: Sentence, words: Sequence[str], sources: Sources) -> Tree | None:
    """A tree with the new text, without which it would not pair with its sentence again."""
    tree = sentence.tree
    if not tree:
        return None
    ids_at: dict[int, list[int]] = {}
    for id, positions in sentence.positions.items():
        for position in positions:
            ids_at.setdefault(position, []).append(id)
    rows: list[Word] = []
    used: set[int] = set()
    for form, olds in zip(words, sources, strict=True):
        ids = [id for old in olds for id in ids_at.get(old, ()) if id not in used]
        intact = [sentence.words[old - 1] for old in olds] == [form] and len(ids) > 1
        if intact and all(sentence.positions[id] == olds for id in ids):
            rows += [tree.word(id) for id in ids]  # one word here, several in the tree
        elif ids:
            rows.append(tree.word(ids[0])._replace(form=form))
        else:
            neighbour = rows[-1].id if rows else next((w.id for w in tree.children(0)), 0)
            head, relation = (neighbour, "dep") if tree.is_parsed else (-1, "_")
            rows.append(Word(len(tree.words) + len(rows) + 1, form, head=head, deprel=relation))
        used.update(row.id for row in rows[-max(len(ids), 1) :])
    return with_comments(rebuilt(tree, rows), text=" ".join(words))
