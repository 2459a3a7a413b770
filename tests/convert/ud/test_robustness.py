"""Any tree, with any rules switched off, gives a sound graph."""

import random

import pytest

from core.convert.ud import RULES, Converter, convert
from core.convert.ud.wordlists import word_lists
from core.errors import Unavailable
from core.formats.conllu import sentence_of
from core.formats.load import load
from core.model import Options, Sentence, Tree, Word
from tests.convert.ud.soundness import faults
from tests.helpers import tree_sentence

TAGS = str.split("NOUN NOUN VERB VERB PROPN ADJ ADV PRON DET NUM ADP AUX PUNCT PART SYM X CCONJ _")
RELATIONS = str.split("""
    root nsubj nsubj:pass obj iobj obl obl:arg obl:agent nmod nmod:poss nmod:desc amod advmod
    advcl acl acl:relcl ccomp xcomp csubj conj cc case mark det aux aux:pass cop expl expl:pv
    nummod appos flat fixed compound compound:prt parataxis punct discourse goeswith orphan dep _""")
FEATURES = str.split("""
    _ _ Number=Sing Number=Plur PronType=Rel PronType=Int Degree=Cmp Polarity=Neg Mood=Imp
    Mood=Ind|Number=Sing|Person=3|VerbForm=Fin Person=1|PronType=Prs Poss=Yes Reflex=Yes Case=Gen
    Tense=Past|VerbForm=Part NumType=Ord VerbForm=Vnoun NameType=Geo Voice=Pass""")
ODD_FORMS = [
    "1999",
    "3",
    "12:30",
    "1/2/2003",
    "'60",
    "XIV",
    '"',
    "a\\",
    "#",
    "(",
    "²",
    "٣",
    "İ",
    "-",
]


def random_sentence(rng, lang):
    """Words from every list in arbitrary tags and relations; one tree in five is no tree at all."""
    tables = [list(table) for table in word_lists(lang).tables.values() if table]
    count, broken = rng.randint(1, 9), rng.random() < 0.2
    order = rng.sample(range(1, count + 1), count)
    words = []
    for id in range(1, count + 1):
        lemma = rng.choice(rng.choice([*tables, *[ODD_FORMS] * 8]))
        head = rng.randint(-1, count) if broken else rng.choice(order[: order.index(id)] or [0])
        relation = "root" if head == 0 and not broken else rng.choice(RELATIONS)
        form = rng.choice([lemma, lemma.title()])
        columns = (rng.choice([lemma, "_"]), rng.choice(TAGS), "_", rng.choice(FEATURES))
        enhanced = rng.choice(["_", f"{rng.randint(1, count)}:{rng.choice(['nsubj', 'obj'])}"])
        words.append(
            Word(id, form, *columns, max(head, 0) if id == 1 else head, relation, enhanced)
        )
    return sentence_of(Tree(tuple(words)), 7)


def check_random_trees(seed, lang, count):
    rng = random.Random(seed)
    for _ in range(count // 50):
        share = rng.choice([0, 0, 0.05, 0.4])
        disabled = frozenset(name for name in RULES if rng.random() < share)
        options = Options(
            lang, rng.choice(["numbered", "generic"]), rng.choice(["full", "partial"])
        )
        converter = Converter(options, disabled)
        for _ in range(50):
            sentence = random_sentence(rng, lang)
            assert not faults(sentence, converter.draft(sentence)), (sentence.tree.words, disabled)


@pytest.mark.parametrize("lang", ["en", "cs", "it", "zh", None])
def test_random_trees_with_random_rules_off(lang):
    check_random_trees(1, lang, 700)


@pytest.mark.parametrize(
    "name", ["en_ewt-ud-dev", "cs_pud-ud-test", "de_pud-ud-test", "zh_pud-ud-test"]
)
def test_real_trees(shared, name):
    document = load(shared / "ud" / f"{name}.conllu")
    converter = Converter(Options(document.lang))
    for sentence in document[:150]:
        assert not faults(sentence, converter.draft(sentence)), sentence.label


def test_a_second_root_and_a_cycle_are_joined_and_reported():
    sentence = tree_sentence("""
        Dogs dog NOUN _ 2 nsubj
        bark bark VERB _ 0 root
        sleep sleep VERB _ 0 root
        old old ADJ _ 5 amod
        cats cat NOUN _ 4 nmod""")
    draft = convert(sentence, Options(None))
    assert {"dog", "bark", "sleep", "old", "cat"} <= set(draft.graph.concepts.values())
    assert "not connected" in draft.notes[0]
    assert "second root" in draft.notes[1]


def test_a_content_word_that_is_left_out_is_reported():
    sentence = tree_sentence("""
        cats cat NOUN _ 2 reparandum
        dogs dog NOUN _ 0 root""")
    assert convert(sentence, Options("en")).notes == ("“cats” (word 1) is left out as reparandum.",)


def test_punctuation_alone_is_an_empty_meaning():
    graph = convert(tree_sentence("... ... PUNCT _ 0 root"), Options("en")).graph
    assert list(graph.concepts.values()) == ["umr-empty"]


def test_a_very_deep_tree_needs_no_recursion():
    words = [Word(id, "box", "box", "NOUN", head=id - 1, deprel="nmod") for id in range(1, 1200)]
    graph = convert(sentence_of(Tree(tuple(words)), 1), Options("en")).graph
    assert len(graph.concepts) == len(words)


@pytest.mark.parametrize("tree", [None, Tree((Word(1, "Hi"),))])
def test_a_sentence_without_a_parse_is_refused(tree):
    with pytest.raises(Unavailable, match="no UD tree"):
        convert(Sentence(("Hi",), tree=tree), Options("en"))
