from core.convert.ud import RULES, convert, explain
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


def test_every_rule_in_turn_leaves_a_sound_graph():
    names = list(RULES)
    drafts = [convert(SENTENCE, OPTIONS, frozenset(names[n:])) for n in range(len(names) + 1)]
    assert len(drafts[0].graph.concepts) == len(SENTENCE.words)
    assert not any(faults(SENTENCE, draft) for draft in drafts)


def test_explain_gives_every_part_and_every_dropped_word():
    text = explain(SENTENCE, convert(SENTENCE, OPTIONS))
    assert f":place s1m / milk  (a guess)\n      oblique: {RULES['oblique']} [in/4 milk/5" in text
    assert f"The/1\n      article: {RULES['article']}" in text


def test_every_reason_is_one_sentence():
    for name, reason in RULES.items():
        assert reason[0] not in " abcdefghijklmnopqrstuvwxyz", name
        assert reason.rstrip('"').endswith(".") and len(reason) < 140, name
