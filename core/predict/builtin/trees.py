"""Reads a UD tree off the network's scores."""

from collections.abc import Sequence

import numpy as np

from core.align import english
from core.model import Tree, Word
from core.predict.builtin.runtime import Reading, Runtime
from core.predict.builtin.spanning import best_heads
from core.predict.builtin.vocabulary import CAPACITY, apply_lemma_rule

_REAL_WORD = 2.0
"""What a lemma gains, in log-odds, by being an English word: `hope` for `hoped`, and not `hop`."""


def tree_of(runtime: Runtime, parts: Sequence[tuple[Sequence[str], Reading]]) -> Tree:
    """One tree over the stretches of a sentence. Later stretches hang from the first one's root."""
    vocabulary = runtime.vocabulary
    relations = [r for r in range(len(vocabulary.deprels)) if vocabulary.deprels[r] != "root"]
    words: list[Word] = []
    root = 0
    for forms, reading in parts:
        offset, heads = len(words), best_heads(reading.arcs)
        ends = np.cumsum([CAPACITY["upos"], CAPACITY["feats"]])
        for id, form in enumerate(forms, 1):
            upos, feats, rules = np.split(reading.tags[id], ends)
            head = heads[id] + offset
            deprel = vocabulary.deprels[
                relations[reading.deprels[id, heads[id], relations].argmax()]
            ]
            if not heads[id]:
                head, deprel = root, "parataxis" if root else "root"
                root = root or id
            tags = (_best(vocabulary.upos, upos), "_", _best(vocabulary.feats, feats))
            lemma = _irregular(form, tags[0], tags[2]) or _lemma(runtime, form, rules)
            words.append(Word(offset + id, form, lemma, *tags, head, deprel))
    return Tree(tuple(words))


def _best(labels: Sequence[str], scores: np.ndarray) -> str:
    return labels[int(scores[: len(labels)].argmax())]


def _irregular(form: str, upos: str, feats: str) -> str:
    """`buy` for `bought`, but `see` for `saw` only where it is a past tense."""
    inflected = "Tense=Past" in feats or (upos == "NOUN" and "Number=Plur" in feats)
    return english.table("irregular").get(form.lower(), [""])[0] if inflected else ""


def _lemma(runtime: Runtime, form: str, scores: np.ndarray) -> str:
    rules = runtime.vocabulary.lemmas
    options = [
        (scores[place] + _REAL_WORD * runtime.encoder.is_word(lemma.lower()), lemma)
        for place in np.argsort(-scores[: len(rules)])[:8]
        if (lemma := apply_lemma_rule(rules[place], form))
    ]
    return max(options)[1] if options else form
