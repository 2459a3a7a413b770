"""What a rule read of each tree word, and what the rules made of a word."""

from typing import NamedTuple

from core.model import Draft, Evidence, Part, Sentence, Tree, Word


class Reading(NamedTuple):
    """An Evidence's features, sorted out.

    Attributes:
        words: for each word that was read, those of the features that the tree gives it.
        other: the rest, which come from the word lists or from earlier rules.
    """

    words: dict[int, tuple[str, ...]]
    other: tuple[str, ...]


class Outcome(NamedTuple):
    """What became of a word.

    Attributes:
        fate: why it has no node of its own, if it has none.
        nodes: the nodes that are aligned to it.
        readers: the other parts whose rules read it.
    """

    fate: Evidence | None
    nodes: list[Part]
    readers: list[Part]


def facts_of(word: Word) -> list[str]:
    """All that the tree says of a word, spelled as evidence spells it."""
    features = [f"{name}={value}" for name, value in word.features.items()]
    return [word.deprel, word.relation, word.upos, f"lemma={word.lemma}", *features]


def reading(tree: Tree, evidence: Evidence) -> Reading:
    words = {}
    for id in evidence.words:
        if 0 < id <= len(tree.words):  # An inserted pronoun is no word of the tree.
            facts = {fact.casefold() for fact in facts_of(tree.word(id))}
            words[id] = tuple(f for f in evidence.features if f.casefold() in facts)
    placed = {feature for features in words.values() for feature in features}
    return Reading(words, tuple(f for f in evidence.features if f not in placed))


def outcome(sentence: Sentence, draft: Draft, id: int) -> Outcome:
    positions = set(sentence.positions.get(id, ()))
    nodes = [Part(v) for v, words in draft.graph.alignment.items() if positions.intersection(words)]
    readers = [p for p, why in draft.evidence.items() if id in why.words and p not in nodes]
    return Outcome(draft.fates.get(id), nodes, readers)
