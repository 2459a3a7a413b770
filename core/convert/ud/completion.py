"""Aspect, modal strength and number from the tree, for a graph that something else made."""

from dataclasses import replace

from core.convert.ud.engine import Converter
from core.convert.ud.work import Node
from core.convert.ud.writing import evidence_of
from core.lexicon.events import is_event
from core.model import Draft, Edge, Evidence, Graph, Kind, Options, Sentence

_NO_NUMBER = ("-entity", "-quantity", "name", "and", "or", "umr-unknown")
_UNREAD = Evidence("completion", "The tree says nothing of this event, so it gets the usual value.")


def complete(sentence: Sentence, draft: Draft, options: Options) -> Draft:
    """The draft with the :aspect, :modal-strength and :refer-number that its nodes lack.

    Nothing that it has is changed. An event with no aligned word, or in a sentence with no tree,
    gets the commonest values, as guesses.
    """
    graph = draft.graph
    words = _words_by_position(sentence, options)
    edges, evidence, guessed = list(graph.edges), dict(draft.evidence), set(graph.guessed)
    for var in graph.concepts:
        aligned = [words[position] for position in graph.words(var) if position in words]
        for role, value, why, guess in _missing(graph, var, aligned):
            edge = Edge(var, role, value, Kind.ATTRIBUTE)
            edges.append(edge)
            evidence[edge.part] = why
            if guess:
                guessed.add(edge.part)
    return replace(draft, graph=graph.changed(edges=edges, guessed=guessed), evidence=evidence)


def _words_by_position(sentence: Sentence, options: Options) -> dict[int, Node]:
    """The converter's own node for each word; for an auxiliary or copula, that of its clause."""
    if sentence.tree is None or not sentence.tree.is_parsed:
        return {}
    words = Converter(options).run(sentence).words
    return {
        position: word.head if word.rel in ("aux", "cop") and word.head else word
        for word in sorted(words, key=lambda word: word.into is None)
        for position in sentence.positions.get(word.id, ())
    }


def _missing(graph: Graph, var: str, aligned: list[Node]) -> list[tuple[str, str, Evidence, bool]]:
    concept = graph.concepts[var]
    if is_event(graph, var):
        clause = next((word.event for word in aligned if word.event), None)
        is_state = concept.endswith(("-91", "-92")) or any(w.upos == "ADJ" for w in aligned)
        is_noun = any(word.upos == "NOUN" for word in aligned)
        aspect = "state" if is_state else "process" if is_noun else "performance"
        source = None if is_state and not (clause and clause.concept.endswith("-91")) else clause
        found = [_read(source, ":aspect", aspect, guess=not is_state)]
        if graph.value(var, ":modal-predicate") is None:
            role, value, why, guess = _read(clause, ":modal-strength", "full-", guess=False)
            side = "negative" if graph.value(var, ":polarity") == "-" else "affirmative"
            found.append((role, f"{value.partition('-')[0]}-{side}", why, guess))
    elif concept.endswith(_NO_NUMBER[:2]) or concept in _NO_NUMBER or graph.value(var, ":name"):
        found = []
    else:
        nouns = [word for word in aligned if word.attribute(":refer-number")]
        is_title = any(e.part[1:] == (":ARG3", var) for e in graph.edges if len(nouns) == 1)
        found = [_read(nouns[-1], ":refer-number", "", False)] if nouns and not is_title else []
    return [item for item in found if graph.value(var, item[0]) is None]


def _read(
    node: Node | None, role: str, default: str, guess: bool
) -> tuple[str, str, Evidence, bool]:
    if node and node.attributes and role in node.attributes:
        value, why = node.attributes[role]
        return role, value, evidence_of(why), why[2]
    return role, default, _UNREAD, guess
