"""Smatch (Cai and Knight 2013), exact: the triples that two graphs share under the best mapping."""

from collections.abc import Iterable, Mapping

from core.compare.counts import Counts
from core.compare.dereify import amr_triples
from core.compare.matcher import TIME_LIMIT, match
from core.compare.problem import Triples
from core.compare.triples import facts
from core.model.graph import Graph


def smatch(predicted: Graph, gold: Graph, time_limit: float = TIME_LIMIT) -> Counts:
    """One pair's counts. An empty graph has no triples, so all of the other's are missed."""
    return overlap(facts(predicted).triples(), facts(gold).triples(), time_limit)


def smatchpp(predicted: Graph, gold: Graph, time_limit: float = TIME_LIMIT) -> Counts:
    """Smatch after Smatch++'s standardisation of AMR."""
    return overlap(amr_triples(facts(predicted)), amr_triples(facts(gold)), time_limit)


def corpus_smatch(pairs: Iterable[tuple[Graph, Graph]]) -> Counts:
    """The counts of (predicted, gold) pairs added up, so that their F1 is the micro average."""
    return sum((smatch(predicted, gold) for predicted, gold in pairs), Counts())


def overlap(
    predicted: Triples,
    gold: Triples,
    time_limit: float,
    credit: Mapping[tuple[int, int], float] | None = None,
) -> Counts:
    """The counts under the best mapping."""
    best = match(predicted, gold, credit, time_limit)
    return Counts(best.matched, predicted.size, gold.size, best.bound - best.matched)
