"""What to offer for a new child: the words without a node, and the persons that a verb marks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.align.matching import fold
from core.editing import naming, new_nodes, suggestions
from core.editing.glosses import gloss_of
from core.editing.habits import Habits
from core.editing.suggestions import Suggestion, describe_concept
from core.lexicon.lexicon import Lexicon
from core.model import Graph, Sentence

_MOST_WORDS = 12


class Offer(NamedTuple):
    """A node, and the word and gloss by which the annotator knows it."""

    node: Graph
    known_as: str = ""


def offers(
    sentence: Sentence,
    parent: str | None,
    words: Sequence[int],
    lexicon: Lexicon,
    drafts: Sequence[Graph],
    habits: Habits,
) -> dict[str, Offer]:
    """By the text that chooses each. With `words`, the ways to annotate just these."""
    found: dict[str, Offer] = {}

    def add(node: Graph, known_as: str = "") -> None:
        text = new_nodes.choice_text(node)
        if text in found and not words:  # The same word again.
            text = f"{text} {naming.AT}{min(node.words(node.top), default=0)}"
        found.setdefault(text, Offer(node, known_as))

    if words:
        for node in new_nodes.nodes_for(sentence, words, lexicon, drafts, habits):
            add(node)
        return found
    codes = new_nodes.PRONOUNS if parent else ()
    pronouns = [new_nodes.pronoun(sentence, code, parent) for code in codes]
    for node in pronouns:
        if node.alignment:
            add(node)
    for position in new_nodes.uncovered_words(sentence)[:_MOST_WORDS]:
        node = new_nodes.nodes_for(sentence, [position], lexicon, drafts, habits)[0]
        add(node, f"“{sentence.words[position - 1]}” {gloss_of(sentence, position).meaning}")
    for node in pronouns:
        if new_nodes.choice_text(node) not in found:
            add(node)
    return found


def suggest(text: str, lexicon: Lexicon, offered: dict[str, Offer]) -> list[Suggestion]:
    """The offers that the text begins, by concept, word or gloss; then any other concept.

    A gloss is quicker to type than a word in letters that the keyboard lacks.
    """
    key = fold(text.strip())

    own = []
    for value, (node, known_as) in offered.items():
        names = [fold(value), *re.split(r"[\s“”.=-]+", fold(known_as))]
        if any(name.startswith(key) for name in names):
            _, definition, detail = describe_concept(node.concepts[node.top], lexicon)
            meaning = new_nodes.PRONOUNS.get(value, definition)
            own.append(Suggestion(value, f"{known_as}   {meaning}".strip(), detail))
    others = [s for s in suggestions.concepts(text, lexicon) if s.value not in offered]
    # One of UMR's own concepts, typed in full, is meant as it stands: `person`, `and`.
    abstract = key in lexicon.labels.concepts or key in lexicon.labels.entity_types
    if abstract and key not in offered:
        return others[:1] + own + others[1:]
    return sorted(own, key=lambda s: fold(s.value) != key) + others
