"""Scores for one side of meaning at a time: those of Damonte et al. (2017), and UMR's own."""

from collections import Counter
from collections.abc import Callable, Hashable

from core.compare.counts import Counts
from core.compare.matcher import match
from core.compare.problem import Triples
from core.compare.smatch import overlap
from core.compare.triples import Facts, facts, with_edges
from core.lexicon.inventory import standard_labels
from core.model import ALIGNMENT, Graph
from core.model.labels import without_sense

Metric = Callable[[Graph, Graph, float], Counts]
"""Scores a predicted against a gold graph within so many seconds."""

_Labels = list[tuple[int, Hashable]]


def _smatch_of(view: Callable[[Facts], Triples]) -> Metric:
    return lambda ours, gold, seconds: overlap(view(facts(ours)), view(facts(gold)), seconds)


def _set_of(view: Callable[[Facts], set[str]]) -> Metric:
    return lambda ours, gold, _: Counts.of(view(facts(ours)), view(facts(gold)))


def _unlabelled(graph: Facts) -> Triples:
    attributes = [(node, "", value) for node, _, value in graph.attributes]
    return Facts(graph.concepts, attributes, [(s, "", t) for s, _, t in graph.edges]).triples()


def _senseless(graph: Facts) -> Triples:
    return graph._replace(concepts=[without_sense(c) for c in graph.concepts]).triples()


def _with_their_ends(graph: Facts, edges: list[tuple[int, str, int]]) -> Triples:
    ends = sorted({node for source, _, target in edges for node in (source, target)})
    return with_edges(len(graph.concepts), [(node, graph.concepts[node]) for node in ends], edges)


def _reentrancies(graph: Facts) -> Triples:
    heads = Counter(target for _, _, target in graph.edges)
    return _with_their_ends(graph, [edge for edge in graph.edges if heads[edge[2]] > 1])


def _roles(graph: Facts) -> Triples:
    """Numbered arguments, and the participant roles that stand for them without a lexicon."""

    def is_argument(role: str) -> bool:
        label = standard_labels().roles.get(role)
        return label.group == "Participants" if label else role.startswith(":arg")

    return _with_their_ends(graph, [edge for edge in graph.edges if is_argument(edge[1])])


def _named(graph: Facts) -> set[str]:
    return {graph.concepts[node] for node, role, _ in graph.edges if role == ":name"}


def _negated(graph: Facts) -> set[str]:
    return {graph.concepts[n] for n, *said in graph.attributes if said == [":polarity", "-"]}


def _on_mapped_nodes(role: str) -> Metric:
    """An attribute's values on the nodes that Smatch maps, with alignments as further triples."""

    def metric(predicted: Graph, gold: Graph, seconds: float) -> Counts:
        ours, theirs = _aligned_triples(predicted), _aligned_triples(gold)
        best = match(ours, theirs, time_limit=seconds)
        guesses = [(best.mapping.get(node), label) for node, label in _labelled(ours, role)]
        counts = Counts.of(guesses, _labelled(theirs, role))
        # With the mapping in doubt, so is every value that it did not match.
        doubtful = min(counts.predicted, counts.gold) - counts.matched
        return counts + Counts(unproved=doubtful if best.bound > best.matched else 0)

    return metric


def _aligned_triples(graph: Graph) -> Triples:
    """The guidelines' `:modstr FullAff` reads as the release's spelling of it."""
    spelled, plain = standard_labels(), facts(graph)
    attributes = [
        (node, spelled.standard_role(role), spelled.standard_value(role, value))
        for node, role, value in plain.attributes
    ]
    triples = plain._replace(attributes=attributes).triples()
    words = [
        (n, (ALIGNMENT, graph.words(v))) for n, v in enumerate(graph.concepts) if graph.words(v)
    ]
    return triples._replace(labels=[*triples.labels, *words])


def _labelled(graph: Triples, role: str) -> _Labels:
    return [
        (n, label) for n, label in graph.labels if isinstance(label, tuple) and label[0] == role
    ]


BREAKDOWN: dict[str, Metric] = {
    "unlabelled": _smatch_of(_unlabelled),
    "no-senses": _smatch_of(_senseless),
    "concepts": _set_of(lambda graph: set(graph.concepts)),
    "named-entities": _set_of(_named),
    "negation": _set_of(_negated),
    "reentrancies": _smatch_of(_reentrancies),
    "roles": _smatch_of(_roles),
    "aspect": _on_mapped_nodes(":aspect"),
    "modal-strength": _on_mapped_nodes(":modal-strength"),
    "alignment": _on_mapped_nodes(ALIGNMENT),
}
