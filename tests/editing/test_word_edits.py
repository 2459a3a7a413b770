import random
from dataclasses import replace

import pytest

from core.editing.word_edits import set_tiers, set_words, tier_from
from core.errors import EditError
from core.formats.document import Entry
from core.formats.penman import parse_graph
from core.model import Tier
from tests.helpers import tree_sentence


def sentence():
    rows = """
        The the DET _ 2 det
        dgo dog NOUN _ 4 nsubj
        cannot can AUX _ 4 aux
        bark bark VERB _ 0 root
    """
    graph = parse_graph("(b / bark-01~e.3 :ARG0 (d / dog~e.1) :mod (c / can~e.2))")
    return replace(tree_sentence(rows), graph=graph, tiers=(Tier("Gloss", "DEF dog can.NEG bark"),))


def test_a_corrected_spelling_keeps_alignment_gloss_and_tree():
    new = set_words(sentence(), "The dog cannot bark")
    assert (new.graph, new.tiers) == (sentence().graph, sentence().tiers)
    assert new.tree.word(2) == sentence().tree.word(2)._replace(form="dog")


def test_retokenising_spreads_the_alignment_and_leaves_the_tree():
    new = set_words(sentence(), "The dgo can not bark")
    assert new.graph.alignment == {"b": (5,), "d": (2,), "c": (3, 4)}
    assert new.tiers[0].cells(5) == ["DEF", "dog", "can.NEG", "_", "bark"]
    assert new.tree == sentence().tree


def test_inserting_and_deleting_words():
    new = set_words(sentence(), "Oh The cannot bark")
    assert new.graph.alignment == {"b": (4,), "d": (), "c": (3,)}
    assert [(w.form, w.head) for w in new.tree.words] == [
        ("Oh", 4), ("The", 4), ("cannot", 4), ("bark", 0),
    ]  # fmt: skip


@pytest.mark.parametrize("seed", range(40))
def test_any_rewording_leaves_a_tree_and_glosses_that_fit(seed):
    rng = random.Random(seed)
    words = rng.choices(["The", "dgo", "dog", "can", "not", "cannot", "bark"], k=rng.randint(1, 6))
    new = Entry.of(set_words(sentence(), " ".join(words))).sentence
    assert "".join(new.tree.forms) == "".join(words)
    assert len(new.tree.children(0)) == 1
    assert len(new.tiers[0].cells(len(words))) == len(words)
    assert all(1 <= p <= len(words) for ps in new.graph.alignment.values() for p in ps)


def test_tiers_survive_the_file():
    tiers = [tier_from("Word Gloss (en)", ["the", "", "is not able", "bark"])]
    tiers += [Tier("Translation", "Der Hund\nkann nicht"), Tier("Empty", " ")]
    saved = Entry.of(set_tiers(sentence(), tiers)).sentence
    assert saved.tiers[0].cells(4) == ["the", "_", "is not able", "bark"]
    assert saved.tiers[1:] == (Tier("Translation", "Der Hund kann nicht"),)


@pytest.mark.parametrize("name", ["", "Words", "# note", "a: b", "(x / y"])
def test_a_tier_name_that_would_read_as_something_else_is_refused(name):
    with pytest.raises(EditError):
        set_tiers(sentence(), [Tier(name, "text")])
