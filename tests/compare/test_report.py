import pytest

from core.compare.metrics import METRICS
from core.compare.report import Example, corpus_report
from core.errors import Cancelled
from core.model import Part
from tests.helpers import graph_sentence

GOLD = graph_sentence("dogs bark", "(b / bark-01~e.1 :ARG0 (d / dog~e.0) :aspect activity)")
PAIRS = {
    3: (GOLD, GOLD),
    4: (graph_sentence("dogs bark", "(x / bark-01~e.1 :ARG1 (y / dog) :aspect activity)"), GOLD),
    7: (graph_sentence("dogs bark", "(x / bark~e.1 :ARG1 (y / dog :mod (z / big)))"), GOLD),
    9: (None, GOLD),
}


def test_worst_first_with_a_histogram():
    report = corpus_report(PAIRS)
    assert [score.sentence for score in report.sentences] == [9, 7, 4, 3]
    assert report.sentences[0].problem == "The draft is missing."
    assert report.histogram == [1, 0, 0, 1, 0, 0, 0, 0, 1, 1]
    assert report.total.gold == 20


def test_confusions_lead_to_their_examples():
    first, *rest = corpus_report(PAIRS).confusions
    parts = Part("x", ":ARG1", "y"), Part("b", ":ARG0", "d")
    assert first == ("role", ":ARG1", ":ARG0", [Example(4, *parts), Example(7, *parts)])
    assert {confusion[:3] for confusion in rest} == {
        ("concept", "bark", "bark-01"),
        ("concept", "big", ""),
        ("attribute", "", ":aspect activity"),
    }


@pytest.mark.parametrize("metric", sorted({*METRICS} - {"named-entities", "negation"}))
def test_any_metric_can_rank(metric):
    scores = [score.counts.f1 for score in corpus_report(PAIRS, metric).sentences]
    has_nothing_to_count = metric in ("reentrancies", "modal-strength")
    assert (scores[:1], scores[-1:]) == (([], []) if has_nothing_to_count else ([0], [100]))


def test_it_can_be_cancelled():
    def stop(done, total, what):
        raise Cancelled

    with pytest.raises(Cancelled):
        corpus_report(PAIRS, progress=stop)
