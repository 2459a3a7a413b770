"""Carries a translation's graph back to the words of the sentence itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.align import align
from core.align.matching import fold, likeness
from core.convert.ud.work import spell
from core.lexicon.inventory import standard_labels
from core.model import ALIGNMENT, Draft, Evidence, Graph, Part, Sentence
from core.model.labels import without_sense

RULE = "source-lemma"
_LEAST = 0.3  # the lowest score of a link between two words
_DISTORTION = 0.2  # what a link loses for spanning the whole sentence


def project(
    draft: Draft, english: Sentence, source: Sentence, cosines: np.ndarray | None = None
) -> Draft:
    """The draft of `english`, aligned to `source` and offering its lemmas as alternatives.

    `cosines` are an encoder's, English words by source words. What they do not link is aligned
    by glosses, names, numbers and similar spellings.
    """
    graph = draft.graph
    links = {} if cosines is None else _links(english.words, source.words, cosines)
    alignment = {}
    for var in graph.concepts:
        linked = tuple(sorted({links[word] for word in graph.words(var) if word in links}))
        if linked or not graph.words(var):
            alignment[var] = linked
    guessed = {*graph.guessed, *(Part(var, ALIGNMENT) for var in alignment if alignment[var])}
    graph = align(replace(source, graph=graph.changed(alignment=alignment, guessed=guessed)))
    evidence = {part: why._replace(words=()) for part, why in draft.evidence.items()}
    for var in graph.concepts:
        ids = tuple(id for id, at in source.positions.items() if set(at) & set(graph.words(var)))
        why = evidence.get(Part(var), Evidence())._replace(words=ids)
        lemma = _lemma(source, graph, var, ids) if _is_lexical(graph, var) else ""
        if lemma and lemma != graph.concepts[var]:
            reason = f"{why.reason} The sentence's own word is {lemma}.".strip()
            why = why._replace(rule=RULE, reason=reason, alternatives=(lemma, *why.alternatives))
        evidence[Part(var)] = why
    return Draft(graph, evidence, notes=draft.notes)


def with_source_lemmas(draft: Draft, number: int) -> Draft:
    """The draft with every offered lemma taken, since UMR keeps concepts in their language."""
    concepts, evidence = dict(draft.graph.concepts), dict(draft.evidence)
    for part, why in draft.evidence.items():
        if why.rule == RULE:
            lemma, *others = why.alternatives
            evidence[part] = why._replace(
                rule="translation", alternatives=(concepts[part.var], *others)
            )
            concepts[part.var] = lemma
    graph = draft.graph.changed(concepts=concepts)
    names = graph.standard_names(number)
    renamed = {part.renamed(names): why for part, why in evidence.items()}
    return replace(draft, graph=graph.renamed(names), evidence=renamed)


def _links(english: Sequence[str], source: Sequence[str], cosines: np.ndarray) -> dict[int, int]:
    """English positions to source positions, surest first.

    Two neighbouring English words may share one, as the parts of a German compound do.
    """
    scored = []
    for i, word in enumerate(map(fold, english)):
        for j, other in enumerate(map(fold, source)):
            if any(map(str.isalnum, word)) and any(map(str.isalnum, other)):
                long_enough = len(word) > 3 or word.isdecimal()
                spelling = 1.0 if word == other and long_enough else likeness(word, other)
                distance = abs(i / len(english) - j / len(source))
                scored.append((cosines[i, j] + spelling / 3 - _DISTORTION * distance, i + 1, j + 1))
    links: dict[int, int] = {}
    for score, i, j in sorted(scored, reverse=True):
        sharers = [k for k, taken in links.items() if taken == j]
        shares = sharers in ([i - 1], [i + 1]) and score > 1.5 * _LEAST
        if score > _LEAST and i not in links and (not sharers or shares):
            links[i] = j
    return links


def _is_lexical(graph: Graph, var: str) -> bool:
    """Abstract concepts, pronouns and the types of names are alike in every language."""
    concept, labels = graph.concepts[var], standard_labels()
    if concept in labels.concepts or concept.endswith(("-91", "-92")) or concept == "name":
        return False
    if graph.value(var, ":name") or graph.value(var, ":refer-person"):
        return False
    return without_sense(concept) not in ("person", "thing")


def _lemma(source: Sentence, graph: Graph, var: str, ids: tuple[int, ...]) -> str:
    """The lemma of the span's head; else the morpheme glossed as the concept; else a word."""
    if source.tree and ids:
        words = [source.tree.word(id) for id in ids]
        head = min(words, key=lambda word: (word.head in ids, -len(word.form)))
        return spell(head.form if head.lemma == "_" else head.lemma)
    stem, positions = without_sense(graph.concepts[var]), graph.words(var)
    for morpheme, gloss in (pair for at in positions for pair in _morphemes(source, at)):
        if any(word == stem or likeness(stem, word) for word in re.split(r"[\W_]+", fold(gloss))):
            return spell(morpheme)
    return spell(max((source.words[position - 1] for position in positions), key=len, default=""))


def _morphemes(source: Sentence, position: int) -> Iterator[tuple[str, str]]:
    """A word's morphemes, each with its gloss, from each tier that has as many."""
    pieces = {
        tier.name.lower(): re.findall(r"[^\s=-]+", cells[position - 1])
        for tier in source.tiers
        if (cells := tier.cells(len(source.words)))
    }
    morphemes = pieces.pop("morphemes", None) or pieces.pop("mb", [])
    for glosses in pieces.values():
        if len(glosses) == len(morphemes):
            yield from zip(morphemes, glosses, strict=True)
