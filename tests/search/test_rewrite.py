import pytest

from core.editing import graph_edits
from core.formats.penman import format_graph
from core.model import Part
from core.search.corrections import correction_of
from core.search.pattern import PatternError, parse_pattern
from core.search.rewrite import changes, parse_replacement, rewritten
from tests.helpers import graph_sentence

TEXT = "(b / buy-00~e.0 :aspect state :ARG1 (k / book~e.1 :poss (p / person) :ARG1-of (r / red)))"
SENTENCE = graph_sentence("bought books", TEXT, meta={"status": "draft"})


def replaced(pattern, replacement, sentence=SENTENCE):
    top = parse_pattern(pattern)
    return rewritten(sentence, top, parse_replacement(replacement, top))


@pytest.mark.parametrize(
    ("pattern", "replacement", "expected"),
    [
        ("(*-00)", "(*-01)", ["buy-00 → buy-01"]),
        (":poss *", ":possessor *", ["book :poss person → :possessor person"]),
        (":poss person", ":possessor *", ["book :poss person → :possessor person"]),
        (":aspect state", ":aspect process", ["buy-00 :aspect state → :aspect process"]),
        ("(* :aspect state)", "(*)", ["− buy-00 :aspect state"]),
        ("(book !:quant)", "(* :quant 2)", ["+ book :quant 2"]),
        ("(book)", "(* :mod old)", ["+ book :mod old"]),
        ("(red :ARG1 *)", "(* :ARG0 *)", ["red :ARG1 book → :ARG0 book"]),
        (
            "(buy-00 :ARG1 (book :poss (x / *)))",
            "(* :ARG1 (book) :ARG0 x)",
            ["− book :poss person", "+ buy-00 :ARG0 person"],
        ),
        ("(buy-00 :aspect state)", "(buy-00 :aspect state)", []),
    ],
)
def test_what_a_replacement_changes(pattern, replacement, expected):
    new = replaced(pattern, replacement)
    assert list(changes(SENTENCE.graph, new.graph)) == expected
    assert new.graph.words("b") == (1,)
    assert new.status == "draft"


def test_an_inverse_role_stays_inverse_and_a_new_concept_is_a_node():
    assert ":ARG0-of (r / red)" in format_graph(replaced("(red :ARG1)", "(* :ARG0)").graph)
    assert replaced("(book)", "(* :mod old)").graph.concepts["s1o"] == "old"


def test_every_match_is_replaced():
    sentence = graph_sentence("x", "(a / a :poss (b / b :poss (c / c)) :poss (d / d))")
    assert {e.role for e in replaced(":poss", ":part", sentence).graph.edges} == {":part"}
    assert list(replaced(":poss", "(*)", sentence).graph.concepts) == ["a"]


@pytest.mark.parametrize("replacement", ["(a|b)", "(* !:mod)", "(*-01)", "(* :mod *)"])
def test_a_replacement_that_says_nothing_definite_is_refused(replacement):
    with pytest.raises(PatternError):
        replaced("(book)", replacement)


@pytest.mark.parametrize(
    "edit",
    [
        lambda s: graph_edits.set_concept(s, "b", "a*b|c"),
        lambda s: graph_edits.set_role(s, Part("k", ":poss", "p"), ":possessor"),
        lambda s: graph_edits.set_role(s, Part("r", ":ARG1", "k"), ":ARG0-of"),
        lambda s: graph_edits.set_attribute(s, "b", ":aspect", "performance"),
        lambda s: graph_edits.set_attribute(s, "k", ":refer-number", "plural"),
    ],
)
def test_a_correction_does_the_same_elsewhere(edit):
    corrected = edit(SENTENCE)
    correction = correction_of(SENTENCE, corrected)
    assert replaced(correction.pattern, correction.replacement).graph == corrected.graph


def test_a_new_sense_is_not_offered_for_another_word_nor_a_new_node_at_all():
    correction = correction_of(SENTENCE, graph_edits.set_concept(SENTENCE, "b", "buy-01"))
    other = graph_sentence("purchased books", TEXT)
    assert replaced(correction.pattern, correction.replacement, other) == other
    assert correction_of(SENTENCE, graph_edits.add_node(SENTENCE, "b", ":mod", "too")) is None
