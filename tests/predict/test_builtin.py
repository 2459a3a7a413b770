import itertools
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from core.errors import Unavailable
from core.formats.penman import format_graph, parse_graph
from core.model import Options, Part, Sentence
from core.paths import RESOURCES
from core.predict import registry
from core.predict.builtin import BuiltinPredictor
from core.predict.builtin.spanning import best_heads
from core.predict.builtin.text import split_words
from core.predict.builtin.vocabulary import apply_lemma_rule, lemma_rule
from core.predict.folders import write_description

ENGLISH = Options("en")


def draft_of(text, options=ENGLISH, number=1):
    return registry.builtin().predict([Sentence(tuple(text.split()), number)], options)[0]


def triples(graph):
    name = graph.concepts.get
    return {(name(var), role, name(end, end)) for var, role, end in (e.part for e in graph.edges)}


def words_of(graph):
    return {concept: graph.words(var) for var, concept in graph.concepts.items()}


def is_tree(heads):
    """For heads counted from 1, with 0 for the root."""
    reached = {0}
    for _ in heads:
        reached |= {id for id, head in enumerate(heads, 1) if head in reached}
    return len(reached) == len(heads) + 1 and heads.count(0) == 1


def test_a_complete_aligned_graph_with_a_tree():
    draft = draft_of("The farmers bought a tractor .", number=7)
    assert {
        ("buy-01", ":ARG1", "tractor"),
        ("buy-01", ":aspect", "performance"),
        ("buy-01", ":modal-strength", "full-affirmative"),
        ("tractor", ":refer-number", "singular"),
    } <= triples(draft.graph)
    assert words_of(draft.graph)["tractor"] == (5,)
    assert draft.graph.top == "s7b"
    verb = draft.tree.word(3)
    assert (verb.lemma, verb.upos, verb.head, verb.features["Tense"]) == ("buy", "VERB", 0, "Past")


def test_every_part_has_a_confidence_and_senses_have_runners_up():
    draft = draft_of("Maria Lopez did not want to run the shop in 1998 .")
    parts = [*map(Part, draft.graph.concepts), *(edge.part for edge in draft.graph.edges)]
    assert all(0 < draft.evidence[part].confidence < 1 for part in parts)
    run = next(var for var, concept in draft.graph.concepts.items() if concept.startswith("run-"))
    assert any(other.startswith("run-") for other in draft.evidence[Part(run)].alternatives)
    assert {("name", ":op2", '"Lopez"'), ("date-entity", ":year", "1998")} <= triples(draft.graph)
    assert words_of(draft.graph)["person"] == (1, 2)


def test_styles_and_generic_roles():
    text = "The girl opened the door ."
    partial = triples(draft_of(text, Options("en", style="partial")).graph)
    assert partial == {("open-01", ":ARG0", "girl"), ("open-01", ":ARG1", "door")}
    assert ("open-01", ":actor", "girl") in triples(draft_of(text, Options("en", "generic")).graph)


def test_untokenised_words_keep_their_positions():
    graph = draft_of("I don't like rain.").graph
    assert words_of(graph)["rain" if "rain" in words_of(graph) else "rain-01"] == (4,)
    assert graph.value(graph.top, ":polarity") == "-"


def test_the_input_graph_is_not_read():
    sentence = Sentence(("Birds", "sing"))
    misleading = replace(sentence, graph=parse_graph("(s / swim-01)"))
    first, second = registry.builtin().predict([sentence, misleading], ENGLISH)
    assert first == second


def test_a_sentence_longer_than_the_window_is_read_to_its_end():
    text = "the cat slept on the mat and the dog barked ; " * 24 + "then the elephant arrived"
    draft = draft_of(text)
    assert words_of(draft.graph)["elephant"] == (len(text.split()) - 1,)
    assert is_tree([word.head for word in draft.tree.words])
    assert "parts" in draft.notes[0]


@pytest.mark.parametrize(
    "text", ["?", "42", '" \\ ( / :ARG0 ) ~e.1 #', "😀 \u200b", "a" * 3000, "12:30 x/y_z İ ½ ٣"]
)
def test_odd_words_still_give_a_readable_graph(text):
    graph = draft_of(text).graph
    assert graph
    assert triples(parse_graph(format_graph(graph))) == triples(graph)


def test_other_languages_are_not_passed_off_as_parsed():
    for lang in ("cs", None):
        with pytest.raises(Unavailable, match="for English"):
            draft_of("Pes štěká", Options(lang))
    assert "not look like English" in draft_of("Včera jsme koupili nové červené kolo").notes[0]
    assert not draft_of("").graph


def test_a_damaged_model_says_so(tmp_path):
    write_description(tmp_path, "builtin")
    (tmp_path / "model.zip").write_text("not an archive")
    with pytest.raises(Unavailable, match="cannot be read"):
        BuiltinPredictor(tmp_path)


def test_the_shipped_model_is_small_and_needs_no_pytorch():
    assert (RESOURCES / "model" / "model.zip").stat().st_size < 50_000_000
    code = (
        "import sys; from core.predict.builtin import BuiltinPredictor;"
        "BuiltinPredictor().parse([['Hello']]); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=RESOURCES.parent, check=True)


def test_best_heads_finds_the_best_single_rooted_tree():
    trees = [list(h) for h in itertools.product(range(5), repeat=4) if is_tree(list(h))]
    for scores in np.random.default_rng(1).normal(size=(40, 5, 5)):
        assert best_heads(scores)[1:] == max(trees, key=lambda h: scores[range(1, 5), h].sum())


def test_split_words():
    assert split_words("can't,") == ["ca", "n't", ","]
    assert split_words("X:-3]") == ["X", ":", "-3", "]"]
    assert split_words("U.S.") == ["U.S."]


def test_lemma_rules_carry_over_to_other_words():
    rule = lemma_rule("Cities", "city")
    assert apply_lemma_rule(rule, "Ponies") == "pony"
    assert not apply_lemma_rule(rule, "dogs")
