"""The smatchpp package is the oracle."""

import random

import pytest

from core.compare.counts import Counts
from core.compare.smatch import corpus_smatch, smatch, smatchpp
from core.formats.load import load
from core.formats.penman import format_graph, parse_graph
from core.model import EMPTY
from tests.compare.graphs import damaged, oracle, random_graph

ODD = [
    (
        '(c / city :name (n / name :op1 "New York"))',
        '(c / City :name (n / name :op1 "new Jersey"))',
    ),
    ('(n / name :op1 "It\'s" :op2 "(a)  b")', '(m / name :op1 "its" :op2 "(a) b")'),
    ("(a / army :consist-of (p / person))", "(p / person :consist (a / army))"),
    ("(a / x :mod 1 :mod 1 :ARG0 (b / y) :ARG0 b)", "(a / x :mod 1 :arg0 (b / y))"),
    ("(a / x :mod a :quant-of 3)", "(a / x :mod a :quant 3 :quant-of 3)"),
    ('(c / vitamin :name (n / name :op1 "C"))', '(v / vitamin :name (n / name :op1 "C"))'),
    ("(a / x :ARG0-of-of (b / y))", "(a / x :ARG0 (b / y))"),
    ("(t / tall :domain (b / boy))", "(b / boy :mod (t / tall))"),
    ("(b / boy :ARG1-of (h / have-mod-91 :ARG2 (t / tall)))", "(b / boy :mod (t / tall))"),
    ("(h / have-mod-91 :ARG1 (b / boy) :ARG2 (t / tall))", "(b / boy :mod (t / tall))"),
    ("(c / cat :ARG1-of (o / own-01 :ARG0 (i / i)))", "(c / cat :poss (i / i))"),
    ("(c / cat :ARG1-of (o / own-01 :ARG0 (i / i) :polarity -))", "(c / cat :poss (i / i))"),
    ("(c / cat :ARG1-of (h / have-quant-91 :ARG2 3))", "(c / cat :quant 3)"),
]


def assert_as_oracle(metric, pairs):
    expected = oracle(amr=metric is smatchpp)
    for predicted, gold in pairs:
        texts = format_graph(predicted, standard=True), format_graph(gold, standard=True)
        assert metric(predicted, gold) == expected(*texts), texts


@pytest.mark.parametrize("metric", [smatch, smatchpp])
def test_odd_spellings_and_reifications(metric):
    assert_as_oracle(metric, [map(parse_graph, pair) for pair in ODD])


def test_a_self_loop_does_not_lure_the_mapping_from_the_best():
    """Mapping a to b matches two triples, which the oracle weighs as three while it searches."""
    predicted = parse_graph("(a / x :mod a :quant 3)")
    assert smatch(predicted, parse_graph("(a / x :quant 3 :mod (b / x :mod b))")).matched == 3


def test_random_graphs():
    chance = random.Random(0)
    graphs = [random_graph(chance, 7) for _ in range(30)]
    assert_as_oracle(smatch, [(damaged(graph, chance, 0.4), graph) for graph in graphs])


@pytest.mark.parametrize("metric", [smatch, smatchpp])
def test_real_graphs(shared, metric):
    predicted, gold = (load(shared / f"pud/en.{name}.umr")[10:30] for name in ("ud2umr", "gold"))
    assert_as_oracle(metric, [(p.graph, g.graph) for p, g in zip(predicted, gold, strict=True)])


def test_a_missing_graph_stays_in_the_denominator():
    graph = parse_graph("(b / bark-01 :ARG0 (d / dog))")
    total = corpus_smatch([(graph, graph), (EMPTY, graph)])
    assert total == Counts(4, 4, 8)
    assert (total.precision, total.recall, round(total.f1, 1)) == (100, 50, 66.7)
