from dataclasses import replace

import pytest

import main
from core.align import align
from core.align.english import numbers
from core.formats.load import load
from core.formats.penman import parse_graph
from core.formats.umr_writer import write_sentence
from core.model import ALIGNMENT, Part, Tier
from tests.helpers import graph_sentence, tree_sentence


def aligned(words, penman, **fields):
    return dict(align(graph_sentence(words, penman, **fields)).alignment)


def test_inflections_aliases_and_particles():
    found = aligned(
        "Children gave their decisions up.",
        "(g / give-up-07 :ARG0 (c / child) :ARG1 (d / decide-01))",
    )
    assert found == {"g": (2, 5), "c": (1,), "d": (4,)}


def test_an_entity_covers_its_name_and_a_date_its_numbers():
    found = aligned(
        "Ada King left on May 3",
        """(l / leave-11 :ARG0 (p / person :name (n / name :op1 "Ada" :op2 "King"))
            :temporal (d / date-entity :month 5 :day 3))""",
    )
    assert found == {"l": (3,), "p": (1, 2), "n": (1, 2), "d": (5, 6)}


def test_equal_words_go_to_the_nodes_whose_neighbours_stand_by():
    found = aligned(
        "a red box stood far behind a green box",
        "(s / stand-01 :ARG2 (b / box :mod (g / green)) :ARG1 (b2 / box :mod (r / red)))",
    )
    assert (found["b"], found["b2"]) == ((9,), (3,))


def test_pronouns_agent_nouns_and_implied_nodes():
    found = aligned(
        "She thanked the teachers",
        """(t / thank-01 :ARG0 (p / person :refer-person 3rd :refer-number singular)
            :ARG1 (p2 / person :ARG0-of (t2 / teach-01)) :ARG2 (e / event))""",
    )
    assert found == {"t": (2,), "p": (1,), "p2": (4,), "t2": (4,), "e": ()}


def test_lemmas_of_the_tree_in_another_language():
    sentence = tree_sentence("Psi pes NOUN _ 2 nsubj\nšli jít VERB _ 0 root")
    graph = align(replace(sentence, graph=parse_graph("(j / jít-001 :ARG0 (p / pes))")))
    assert graph.alignment == {"j": (2,), "p": (1,)}


def test_glosses():
    found = aligned(
        "nikuta balo",
        "(s / see-00 :actor (p / person :refer-person 1st :refer-number singular) :theme (d / dog))",
        tiers=(Tier("Morpheme Gloss(English)", "1SG-see-PST dogs"),),
    )
    assert found == {"s": (1,), "p": (1,), "d": (2,)}


def test_existing_alignments_stay_and_added_ones_are_guesses():
    sentence = graph_sentence("cats chase mice", "(c / chase-01 :ARG0 (a / cat) :ARG1 (m / mouse))")
    graph = align(replace(sentence, graph=sentence.graph.changed(alignment={"c": (), "a": (2,)})))
    assert graph.alignment == {"c": (), "a": (2,), "m": (3,)}
    assert graph.guessed == {Part("m", ALIGNMENT)}


@pytest.mark.parametrize(
    ("text", "value", "length"),
    [
        ("2.5 million people", "2500000", 2),
        ("forty - two days", "42", 3),
        ("1,200 and two", "1200", 1),
        ("two three", "2", 1),
        ("-3", "-3", 1),
    ],
)
def test_numbers(text, value, length):
    assert list(numbers(text.split(), 0).items())[-1] == (value, length)


def test_the_command_aligns_once_and_keeps_a_block_that_it_cannot_read(tmp_path, capsys):
    good = graph_sentence("Dogs bark", "(s1b / bark-01 :ARG0 (s1d / dog))")
    text = write_sentence(good, complete=False)
    broken = text.replace("snt1", "snt2").replace("dog))", "dog")
    paths = [tmp_path / name for name in ("in.umr", "once.umr", "twice.umr")]
    paths[0].write_text(text + broken, encoding="utf-8")
    assert main.main(["align", str(paths[0]), "-o", str(paths[1])]) == 1
    assert "snt2" in capsys.readouterr().err
    first = load(paths[1])[0]
    assert first.graph.alignment == {"s1b": (2,), "s1d": (1,)}
    assert not first.status
    assert paths[1].read_text(encoding="utf-8").endswith(broken)
    main.main(["align", str(paths[1]), "-o", str(paths[2])])
    assert paths[2].read_bytes() == paths[1].read_bytes()
