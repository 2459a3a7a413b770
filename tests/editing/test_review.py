from dataclasses import replace

import pytest

from core.check.problem import Problem, Severity
from core.compare.diff import diff
from core.editing.review import Reason, Side, doubts, keep, problem_doubts, take, take_all
from core.formats.penman import parse_graph
from core.lexicon.lexicon import Lexicon
from core.model import ALIGNMENT, Draft, Evidence, Part
from tests.helpers import graph_sentence

LEXICON = Lexicon("en")
WORDS = "Ada wants tea now"
BASE = (
    "(w / want-01~e.1 :ARG0 (a / adult~e.0) :ARG1 (t / tea~e.2)"
    " :temporal (n / now~e.3) :aspect state)"
)
NAMED = '(a / person~e.0 :name (m / name~e.0 :op1 "Ada"))'
OTHERS = {
    "What is the concept of “wants”?": BASE.replace("want-01", "need-01"),
    "What is the concept of “Ada”?": BASE.replace("(a / adult~e.0)", NAMED),
    "What is the role of tea?": BASE.replace(":ARG1", ":ARG2"),
    "What is the role of now?": BASE.replace(") :temporal (n / now~e.3)", " :mod (n / now~e.3))"),
    "What is the :aspect of want-01?": BASE.replace("state", "activity"),
    "What is the :polarity of want-01?": BASE.replace(":aspect", ":polarity - :aspect"),
    "Does adult also have a role in tea?": BASE.replace("tea~e.2", "tea~e.2 :possessor a"),
    "Is hot missing?": BASE.replace("tea~e.2", "tea~e.2 :mod (h / hot)"),
    "Is now needed?": BASE.replace(":temporal (n / now~e.3)", ""),
    "Which words express tea?": BASE.replace("tea~e.2", "tea~e.2,3"),
}


def drafts(converter, model):
    return {Side.CONVERTER: Draft(parse_graph(converter)), Side.MODEL: Draft(parse_graph(model))}


def same(graph, penman):
    found = diff(graph, parse_graph(penman))
    return found.same and not found.misaligned


@pytest.mark.parametrize(("question", "other"), OTHERS.items())
def test_one_difference_is_one_question_and_either_answer_can_be_taken(question, other):
    sentence, both = graph_sentence(WORDS, BASE), drafts(BASE, other)
    (doubt,) = doubts(sentence, both, LEXICON)
    assert (doubt.reason, doubt.question) == (Reason.DISAGREEMENT, question)
    assert take(sentence, doubt, doubt.version(Side.CONVERTER)) == sentence
    taken = take(sentence, doubt, doubt.version(Side.MODEL))
    assert same(taken.graph, other)
    (again,) = doubts(taken, both, LEXICON)
    assert again.key == doubt.key
    assert same(take(taken, again, again.version(Side.CONVERTER)).graph, BASE)


def test_each_side_is_spelled_out():
    both = drafts(BASE, OTHERS["What is the role of now?"])
    (doubt,) = doubts(graph_sentence(WORDS, BASE), both, LEXICON)
    assert [v.text for v in doubt.versions] == ["want-01 :temporal now", "tea :mod now"]


def test_attributes_that_come_with_a_concept_wait_until_it_is_taken():
    other = BASE.replace("tea~e.2", "tea-01~e.2 :aspect process")
    sentence, both = graph_sentence(WORDS, BASE), drafts(BASE, other)
    assert len(doubts(sentence, both, LEXICON)) == 1
    assert same(take_all(sentence, both, LEXICON, Side.MODEL)[0].graph, other)


def test_what_the_annotator_decided_against_both_drafts_is_not_asked():
    own = graph_sentence(WORDS, BASE.replace("state", "habitual"))
    assert not doubts(own, drafts(BASE, BASE.replace("state", "activity")), LEXICON)


def test_keeping_a_guess_confirms_it():
    sentence = graph_sentence(WORDS, BASE)
    guesses = [Part("w", ":aspect", "state"), Part("t", ALIGNMENT), Part("a")]
    sentence = replace(sentence, graph=sentence.graph.changed(guessed=guesses))
    found = doubts(sentence, {}, LEXICON)
    assert [doubt.reason for doubt in found] == [Reason.GUESS] * 3
    for doubt in found:
        sentence = keep(sentence, doubt)
    assert sentence.graph == parse_graph(BASE)


def test_low_confidence_offers_the_runners_up_unless_the_converter_agrees():
    sentence = graph_sentence(WORDS, BASE)
    evidence = {Part("w", ":ARG1", "t"): Evidence(confidence=0.4, alternatives=(":ARG2",))}
    model = {Side.MODEL: Draft(sentence.graph, evidence)}
    (doubt,) = doubts(sentence, model, LEXICON)
    assert doubt.reason is Reason.UNSURE
    assert doubt.versions[0].why == f"40% sure  ·  {LEXICON.meaning('want-01', ':ARG1')}"
    assert take(sentence, doubt, doubt.version(Side.OTHER)).graph.value("w", ":ARG2") == "t"
    assert not doubts(sentence, {**model, Side.CONVERTER: Draft(sentence.graph)}, LEXICON)


@pytest.mark.parametrize("given", [{}, {Side.MODEL: Draft(parse_graph(BASE))}])
def test_a_word_without_a_node_can_be_given_one(given):
    sentence = graph_sentence(WORDS, OTHERS["Is now needed?"])
    (doubt,) = doubts(sentence, given, LEXICON)
    assert (doubt.reason, doubt.words) == (Reason.UNCOVERED, (4,))
    assert take(sentence, doubt, doubt.versions[0]).graph.words("s1n") == (4,)


def test_taking_all_passes_over_what_is_settled():
    other = f"(w / need-01~e.1 :ARG0 {NAMED} :ARG2 (t / tea~e.2 :mod (h / hot :mod (v / very))))"
    sentence, both = graph_sentence(WORDS, BASE), drafts(BASE, other)
    taken, answered = take_all(sentence, both, LEXICON, Side.MODEL)
    assert same(taken.graph, other)
    assert {doubt.key for doubt in doubts(taken, both, LEXICON)} <= answered
    first = doubts(sentence, both, LEXICON)[0]
    taken, _ = take_all(sentence, both, LEXICON, Side.MODEL, [first.key])
    assert same(taken.graph, other.replace("need", "want"))


@pytest.mark.parametrize(
    ("other", "part"),
    [
        (OTHERS["What is the role of tea?"], Part("w", ":ARG2", "t")),
        (OTHERS["Is hot missing?"], Part("h")),
    ],
)
@pytest.mark.parametrize(("confidence", "asked"), [(0.05, 0), (0.5, 1)])
def test_what_the_model_hardly_believes_is_not_asked(other, part, confidence, asked):
    model = Draft(parse_graph(other), {part: Evidence(confidence=confidence)})
    both = {**drafts(BASE, other), Side.MODEL: model}
    assert len(doubts(graph_sentence(WORDS, BASE), both, LEXICON)) == asked


@pytest.mark.parametrize(
    ("own", "other"),
    [
        (BASE, BASE.replace(":temporal (n / now~e.3", ":ARG1-of (n / now-01~e.3")),
        (BASE, BASE.replace("tea~e.2", "coffee~e.2,3")),
        (
            BASE.replace(" :aspect state", ""),
            BASE.replace(":aspect", ":modal-strength full-affirmative :aspect"),
        ),
    ],
)
def test_differences_that_go_together_are_one_question_at_a_time(own, other):
    sentence, both = graph_sentence(WORDS, own), drafts(own, other)
    assert len(doubts(sentence, both, LEXICON)) == 1
    assert same(take_all(sentence, both, LEXICON, Side.MODEL)[0].graph, other)


def test_a_guessed_value_comes_with_the_commonest_others():
    sentence = graph_sentence(WORDS, BASE)
    graph = sentence.graph.changed(guessed=[Part("w", ":aspect", "state")])
    (doubt,) = doubts(replace(sentence, graph=graph), {}, LEXICON)
    assert [v.text for v in doubt.versions] == [":aspect performance", ":aspect activity"]


def test_a_fault_of_the_layout_that_no_answer_mends_is_not_asked():
    layout = Problem("spurious-index", Severity.ERROR, "Index: must count 1 2 3.", 4)
    assert len(problem_doubts([layout, layout._replace(part=Part("w"))])) == 1
