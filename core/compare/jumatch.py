"""Ju:mætch (Zeman and Gamba 2026), which maps nodes by their words, not by what scores best."""

from collections.abc import Hashable, Mapping, Sequence

from core.compare.counts import Counts
from core.compare.references import Node, References
from core.compare.triples import spelling
from core.model import Graph, Kind, Sentence


def jumatch(
    predicted: Sequence[Sentence], gold: Sequence[Sentence], comparable: Sequence[bool]
) -> list[Counts]:
    """The counts of each pair of sentences in one document, with their document relations."""
    mapping: dict[Node, Node] = {}
    for index, (ours, theirs) in enumerate(zip(predicted, gold, strict=True)):
        if comparable[index]:
            pairs = word_mapping(ours.graph, theirs.graph, theirs.words)
            mapping |= {Node(index, var): Node(index, other) for var, other in pairs.items()}
    our_references, their_references = References(predicted), References(gold)
    counts = []
    for index, (ours, theirs) in enumerate(zip(predicted, gold, strict=True)):
        guesses = [
            tuple(mapping.get(item) if isinstance(item, Node) else item for item in triple)
            for triple in _triples(ours, index, our_references)
        ]
        wanted = _triples(theirs, index, their_references)
        both = Counts.of(guesses, wanted)
        counts.append(both if comparable[index] else Counts(0, both.predicted, both.gold))
    return counts


def _triples(sentence: Sentence, index: int, references: References) -> list[tuple[Hashable, ...]]:
    """Concepts, attributes and relations. Nothing is said of the top."""
    graph = sentence.graph
    triples: list[tuple[Hashable, ...]] = [
        (Node(index, var), spelling(concept)) for var, concept in graph.concepts.items()
    ]
    for edge in graph.edges:
        var, role, target = edge.part
        value = spelling(target) if edge.kind is Kind.ATTRIBUTE else Node(index, target)
        triples.append((Node(index, var), role.lower(), value))
    return triples + [references.link(relation, index) for relation in sentence.relations]


def word_mapping(predicted: Graph, gold: Graph, words: Sequence[str]) -> Mapping[str, str]:
    """Nodes that share a word, and unaligned nodes that share a concept, one to one.

    Rivals give way to the same concept, then to more equal attribute values, more shared
    attribute names, longer words, and last to written order.
    """
    candidates = []
    theirs = [_Description(gold, var) for var in gold.concepts]
    for our in (_Description(predicted, var) for var in predicted.concepts):
        for their in theirs:
            shared, same = our.words & their.words, our.concept == their.concept
            if shared or (same and not our.words and not their.words):
                letters = sum(len(word) for n, word in enumerate(words, 1) if n in shared)
                values, roles = len(our.values & their.values), len(our.roles & their.roles)
                candidates.append(((same, values, roles, letters), our.var, their.var))
    candidates.sort(key=lambda candidate: candidate[0], reverse=True)
    mapping: dict[str, str] = {}
    for _, var, other in candidates:
        if var not in mapping and other not in mapping.values():
            mapping[var] = other
    return mapping


class _Description:
    def __init__(self, graph: Graph, var: str):
        self.var, self.words = var, set(graph.words(var))
        concept = spelling(graph.concepts[var])
        self.concept = (concept, *map(spelling, graph.name_words(var) if concept == "name" else ()))
        self.values = {(edge.role.lower(), spelling(edge.target)) for edge in graph.attributes(var)}
        self.roles = {role for role, _ in self.values}
