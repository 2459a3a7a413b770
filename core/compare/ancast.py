"""AnCast and AnCast++ (Sun and Xue 2024), computed by the `ancast` package.

The package skips a pair that it cannot read and leaves it out of the denominator. So it is
handed each graph in a spelling that it reads, and pairs that are wrong outright are counted here.
"""

import re
from collections.abc import Sequence
from typing import Any

from core.compare.counts import Counts
from core.errors import Unavailable
from core.formats.penman import format_graph
from core.formats.relations import format_relations
from core.model import Graph, Kind, Sentence
from core.model.labels import is_quoted, unquote

GROUPS = ("modal", "temporal", "coref")

_READABLE_VARIABLE = re.compile(r"s[0-9]+[a-z]+[0-9]*")
_NO_NODE = Graph("s0none", {"s0none": "none"})


def ancast(
    predicted: Sequence[Sentence], gold: Sequence[Sentence], comparable: Sequence[bool]
) -> dict[str, list[Counts]]:
    """One document's counts: `ancast` by sentence, and the document-level scores as a whole."""
    try:
        from ancast.document import DocumentMatch
    except ImportError as error:
        raise Unavailable("This metric needs another package: pip install ancast") from error
    names = _readable_names([*predicted, *gold])
    document, by_sentence = DocumentMatch(), []
    for ours, theirs, compare in zip(predicted, gold, comparable, strict=True):
        left, right = ours.graph.renamed(names), theirs.graph.renamed(names)
        lines = [*ours.words, *(tier.text for tier in ours.tiers)]
        resolution = _resolve(left, right, " ".join(lines)) if compare else _all_wrong(left, right)
        blocks = _block(ours, names), _block(theirs, names)
        document.add_doct_info(resolution, test_doc=blocks[0], gold_doc=blocks[1])
        by_sentence.append(_counts(resolution.Mt01, resolution.Mt10, "lr"))
    document.compute_scores([], [])  # With no more sentences to read, it scores the document.
    sides = document.semantic_metric_precision, document.semantic_metric_recall
    groups = {f"ancast-{group}": [_counts(*sides, group)] for group in GROUPS}
    whole = sum((counts for (counts,) in groups.values()), _counts(*sides, "lr"))
    return {"ancast": by_sentence, **groups, "ancast++": [whole]}


def _readable_names(sentences: Sequence[Sentence]) -> dict[str, str]:
    return {
        var: f"s0u{int.from_bytes(var.encode())}"
        for sentence in sentences
        for var in sentence.graph.concepts
        if not _READABLE_VARIABLE.fullmatch(var)
    }


def _resolve(predicted: Graph, gold: Graph, text: str = "") -> Any:
    """AnCast starts its mapping from the concepts that stand in the text or its glosses."""
    from ancast.matches import MatchResolution
    from ancast.sentence import Sentence as Parsed

    return MatchResolution(*(Parsed(text, _text(g), {}, 0, "umr") for g in (predicted, gold)))


def _all_wrong(predicted: Graph, gold: Graph) -> Any:
    """A resolution in which each side's relations are counted, and no node has a counterpart."""
    resolution = _resolve(predicted or _NO_NODE, gold or _NO_NODE)
    resolution.match_list01 = dict.fromkeys(predicted.concepts, "NULL")
    resolution.match_list10 = dict.fromkeys(gold.concepts, "NULL")
    for side, graph in ((resolution.Mt01, predicted), (resolution.Mt10, gold)):
        side.assign("lr", "score", 0)
        if not graph:
            side.assign("lr", "score_count", 0)
    return resolution


def _text(graph: Graph) -> str:
    """PENMAN with look-alikes for the characters that would derail the package's reader."""

    def bare(label: str) -> str:
        return re.sub(r"\s", "_", label).translate(str.maketrans('/()"', "∕（）″"))

    def constant(value: str) -> str:
        return '"' + unquote(value).replace('"', "″") + '"' if is_quoted(value) else bare(value)

    concepts = {var: bare(concept) for var, concept in graph.concepts.items()}
    edges = [
        e._replace(target=constant(e.target)) if e.kind is Kind.ATTRIBUTE else e
        for e in graph.edges
    ]
    return format_graph(Graph(graph.top, concepts, tuple(edges)))


def _block(sentence: Sentence, names: dict[str, str]) -> str:
    relations = [
        r._replace(source=names.get(r.source, r.source), target=names.get(r.target, r.target))
        for r in sentence.relations
    ]
    return format_relations(relations, sentence.number)


def _counts(precision: Any, recall: Any, kind: str) -> Counts:
    ours, theirs = precision.metrics[kind], recall.metrics[kind]
    return Counts(
        float(ours["score"]), ours["score_count"], theirs["score_count"], 0, float(theirs["score"])
    )
