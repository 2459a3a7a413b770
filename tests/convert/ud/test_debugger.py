from dataclasses import replace

from core.convert.ud import RULES, convert, explain, rule_table, steps
from core.formats.penman import parse_graph
from core.model import Options, Part
from tests.convert.ud.soundness import faults
from tests.convert.ud.trees import sentence

OPTIONS = Options("en", "generic")
SENTENCE = sentence(
    "The/DET/2/det cat/NOUN/3/nsubj/sg swam=swim/VERB/0/root/past in/ADP/5/case milk/NOUN/3/obl"
)


def test_evidence_names_the_rule_and_what_it_read():
    draft = convert(SENTENCE, OPTIONS)
    place = draft.evidence[Part("s1s", ":place", "s1m")]
    assert (place.rule, place.reason, place.words) == ("oblique", RULES["oblique"], (4, 5))
    number = draft.evidence[Part("s1c", ":refer-number", "singular")]
    assert (number.words, number.features) == ((2,), ("Number=Sing",))
    assert {id: fate.rule for id, fate in draft.fates.items()} == {1: "article", 4: "marker"}


def test_a_rule_that_is_off_leaves_its_work_undone():
    graph = convert(SENTENCE, OPTIONS, frozenset({"article", "oblique"})).graph
    assert "the" in graph.concepts.values()
    assert Part("s1s", ":mod", "s1m") in graph.guessed


def test_steps_go_from_the_bare_tree_to_the_result():
    found = steps(SENTENCE, OPTIONS)
    names = [name for name, _ in found]
    assert names == [name for name in RULES if name in names]
    assert {"article", "subject", "aspect"} <= set(names)
    assert "named-entity" not in names
    assert len(found[0][1].graph.concepts) == len(SENTENCE.words)
    assert found[-1][1] == convert(SENTENCE, OPTIONS)
    assert not any(faults(SENTENCE, draft) for _, draft in found)
    assert "article" not in dict(steps(SENTENCE, OPTIONS, frozenset({"article"})))


def test_explain_gives_every_part_and_every_dropped_word():
    text = explain(SENTENCE, convert(SENTENCE, OPTIONS))
    assert f":place s1m / milk  (a guess)\n      oblique: {RULES['oblique']} [in/4 milk/5" in text
    assert f"The/1\n      article: {RULES['article']}" in text


def test_every_reason_is_one_sentence():
    for name, reason in RULES.items():
        assert reason[0] not in " abcdefghijklmnopqrstuvwxyz", name
        assert reason.rstrip('"').endswith(".") and len(reason) < 140, name


def test_rule_table_counts_errors_against_gold_only():
    right = convert(SENTENCE, OPTIONS).graph
    gold = """(s / swim-01 :actor (c / cat :refer-number singular) :path (m / milk)
        :aspect activity :modal-strength full-affirmative)"""
    sentences = [
        replace(SENTENCE, graph=right),
        replace(SENTENCE, graph=parse_graph(gold)).with_meta(status="draft"),
        replace(SENTENCE, graph=parse_graph(gold)),
        replace(SENTENCE, graph=right, tree=None),
    ]
    calls = []
    table = {row.name: row for row in rule_table(sentences, OPTIONS, lambda *a: calls.append(a))}
    assert table["oblique"][2:] == (2, 1, (0, 2), (2,))
    assert table["oblique"].error_rate == 0.5
    assert table["subject"][2:] == (2, 0, (0, 2), ())
    assert table["named-entity"].fired == 0
    assert calls[-1][:2] == (4, 4)
