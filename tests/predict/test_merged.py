from core.formats.penman import parse_graph
from core.model import EMPTY, Draft, Evidence, Options, Part, Sentence
from core.predict.merged import MergedPredictor, merge
from tests.helpers import tree_sentence

SENTENCE = Sentence(("Ann", "ran", "shops", "daily"))
CONVERTED = "(r / run-02~e.1 :ARG0 (a / ann~e.0) :ARG1 (s / shop~e.2 :mod (d / daily~e.3)))"
PREDICTED = "(x / run-01~e.1 :ARG0 (a / ann~e.0) :ARG1 (s / shop~e.2) :frequency (d / daily~e.3))"


def draft(penman, confidence=None):
    graph = parse_graph(penman)
    parts = [*map(Part, graph.concepts), *(edge.part for edge in graph.edges)]
    why = Evidence("rule") if confidence is None else Evidence("builtin", confidence=confidence)
    return Draft(graph, dict.fromkeys(parts, why))


def merged(confidence, roles="generic"):
    options = Options("en", roles, "partial")
    return merge(draft(CONVERTED), draft(PREDICTED, confidence), SENTENCE, options)


def test_a_sure_model_changes_senses_and_attachments():
    result = merged(0.95)
    assert result.graph.concepts["s1r"] == "run-01"
    assert result.graph.parent_edge("s1d").part == Part("s1r", ":frequency", "s1d")
    assert len(result.graph.edges) == 3
    assert result.evidence[Part("s1r")].rule == "builtin"


def test_an_unsure_model_gives_way_to_the_rules_on_either_base():
    for roles in ("generic", "numbered"):
        graph = merged(0.1, roles).graph
        assert graph.concepts["s1r"] == "run-02"
        assert graph.parent_edge("s1d").part == Part("s1s", ":mod", "s1d")


def test_what_both_say_has_the_rules_reason_and_the_models_confidence():
    result = merged(0.3)
    why = result.evidence[Part("s1s")]
    assert (why.rule, why.confidence) == ("rule", 0.3)
    assert Part("s1s") not in result.graph.guessed


def test_a_date_that_the_model_split_comes_whole_from_the_rules_under_the_models_role():
    sentence = Sentence(("Open", "since", "5", "May"))
    converted = draft("(o / open-01~e.0 :temporal (d / date-entity~e.2,3 :month 5 :day 5))")
    predicted = draft(
        """(o / open-01~e.0 :start (d / date-entity~e.2 :year 5)
            :start (e / date-entity~e.3 :month 5))""",
        0.8,
    )
    graph = merge(converted, predicted, sentence, Options("en", style="partial")).graph
    assert [edge[1:3] for edge in graph.edges] == [
        (":start", "s1d"),
        (":month", "5"),
        (":day", "5"),
    ]
    assert graph.words("s1d") == (3, 4)


def test_without_a_prediction_the_conversion_stands():
    assert merge(draft(CONVERTED), Draft(EMPTY), SENTENCE, Options()) == draft(CONVERTED)


def test_the_predictor_in_english_and_in_another_language():
    czech = tree_sentence("Psi pes NOUN Number=Plur 2 nsubj\nštěkají štěkat VERB _ 0 root")
    converted, bare = MergedPredictor().predict([czech, Sentence(("Ahoj",))], Options("cs"))
    assert "pes" in converted.graph.concepts.values()
    assert not bare.graph
    assert "tree" in bare.notes[0]
    english = MergedPredictor().predict([Sentence(("The", "dog", "slept"))], Options("en"))[0]
    assert set(english.graph.concepts.values()) == {"sleep-01", "dog"}
    assert english.tree.word(2).deprel == "nsubj"


def test_the_full_style_builds_on_the_conversion_and_takes_no_invented_concept():
    invented = draft(PREDICTED.replace("shop", "lamp"), 0.95)
    graph = merge(draft(CONVERTED), invented, SENTENCE, Options("en")).graph
    assert {*graph.concepts.values()} == {"run-01", "ann", "shop", "daily"}
