import random

from core.compare.diff import Verdict, diff
from core.formats.penman import parse_graph
from core.model import EMPTY, Part
from tests.compare.graphs import damaged, random_graph


def compared(draft, gold):
    return diff(parse_graph(draft), parse_graph(gold))


def not_same(verdicts):
    return {
        " ".join(part).strip(): v.value for part, v in verdicts.items() if v is not Verdict.SAME
    }


def test_each_kind_of_difference():
    found = compared(
        "(b / buy-01 :ARG0 (g / girl) :ARG1 (c / cat :quant 2) :aspect state :mod (t / too))",
        "(x / buy-05 :ARG0 (y / girl :polarity -) :ARG2 (z / cat :value 2) :aspect process)",
    )
    assert found.pairs == {"b": "x", "g": "y", "c": "z"}
    assert not_same(found.left) == {
        "b": "different",
        "b :ARG1 c": "different",
        "c :quant 2": "different",
        "b :aspect state": "different",
        "t": "extra",
        "b :mod t": "extra",
    }
    assert found.right[Part("y", ":polarity", "-")] is Verdict.EXTRA
    assert found.to_right[Part("b", ":ARG1", "c")] == Part("x", ":ARG2", "z")
    assert found.to_left[Part("x", ":aspect", "process")] == Part("b", ":aspect", "state")


def test_an_inverse_role_and_a_keywords_case_make_no_difference():
    assert compared(
        "(d / dog :ARG0-of (b / bark-01 :aspect Activity))",
        "(b / bark-01 :aspect activity :ARG0 (d / dog))",
    ).same


def test_words_outweigh_structure():
    found = compared(
        "(s / see-01~e.1 :ARG0 (p / person~e.0) :ARG1 (q / person~e.2))",
        "(s / see-01~e.1 :ARG0 (p / person~e.2) :ARG1 (q / person~e.0))",
    )
    assert found.pairs == {"s": "s", "p": "q", "q": "p"}


def test_names_tell_unaligned_nodes_apart():
    found = compared(
        '(s / see-01~e.1 :ARG0 (p / person~e.0 :name (n / name :op1 "Ann"))'
        ' :ARG1 (q / person~e.2 :name (m / name :op1 "Bo")))',
        '(s / see-01 :ARG0 (p / person :name (n / name :op1 "Bo"))'
        ' :ARG1 (q / person :name (m / name :op1 "Ann")))',
    )
    assert (found.pairs["p"], found.pairs["n"]) == ("q", "m")
    assert not found.misaligned


def test_the_same_role_pairs_other_concepts_unless_they_are_other_words():
    assert "c" in compared("(s / see :ARG1 (c / cat))", "(s / see :ARG1 (p / pet))").pairs
    assert "c" not in compared("(s / see :mod (c / now~e.0))", "(s / see :mod (p / too~e.2))").pairs


def test_a_misaligned_node_still_pairs():
    found = compared("(s / see~e.0 :ARG1 (c / cat~e.1))", "(s / see~e.0 :ARG1 (c / cat~e.2))")
    assert found.same
    assert found.misaligned == {"c"}


def test_against_nothing_all_is_extra():
    found = diff(parse_graph("(a / dog :quant 2)"), EMPTY)
    assert list(found.left.values()) == [Verdict.EXTRA] * 2
    assert not found.right


def test_verdicts_are_complete_and_mutual():
    chance = random.Random(0)
    for _ in range(200):
        gold = random_graph(chance, chance.randint(2, 30))
        assert diff(gold, gold).same
        draft = damaged(gold, chance, 0.2)
        found = diff(draft, gold)
        assert len(set(found.pairs.values())) == len(found.pairs)
        assert found.left.keys() == {*map(Part, draft.concepts), *(e.part for e in draft.edges)}
        for part, verdict in found.left.items():
            assert verdict is found.right.get(found.to_right.get(part), Verdict.EXTRA)
