from dataclasses import replace

from core.editing.naming import node_text
from core.editing.new_nodes import nodes_for, roles_for, uncovered_words
from core.formats.penman import parse_graph
from core.lexicon.lexicon import Lexicon
from tests.helpers import graph_sentence, tree_sentence

ENGLISH = Lexicon("en")
SENTENCE = replace(
    tree_sentence("""
        Ada Ada PROPN _ 3 nsubj
        not not PART Polarity=Neg 3 advmod
        bought buy VERB Tense=Past 0 root
        two two NUM _ 5 nummod
        books book NOUN Number=Plur 3 obj
        . . PUNCT _ 3 punct
    """),
    graph=parse_graph("(b / buy-01~e.2 :quant 2)"),
)


def texts(nodes):
    return [node_text(node, node.top) for node in nodes]


def test_a_word_offers_its_lemma_and_its_senses():
    nodes = nodes_for(SENTENCE, [5], ENGLISH)
    assert texts(nodes)[0] == "book"
    assert "book-01" in texts(nodes)
    assert all(node.words(node.top) == (5,) for node in nodes)


def test_a_name_offers_types_and_a_draft_its_own_node():
    draft = parse_graph('(r / robot~e.0 :name (n / name~e.0 :op1 "Ada"))')
    found = texts(nodes_for(SENTENCE, [1], ENGLISH, [draft]))
    assert {"person “Ada”", "city “Ada”", "robot “Ada”"} <= set(found)


def test_roles_follow_the_syntax_and_filled_ones_come_last():
    assert roles_for(SENTENCE, "b", [5], ENGLISH)[0].name == ":ARG1"
    filled = replace(SENTENCE, graph=parse_graph("(b / buy-01 :ARG0 (p / person))"))
    assert roles_for(filled, "b", [], ENGLISH)[-1].name == ":ARG0"


def test_uncovered_words_are_content_words_that_no_constant_spells():
    assert uncovered_words(SENTENCE) == [1, 5]
    assert uncovered_words(graph_sentence("nih bii ,", "(b / eat~e.1)")) == [1]


def test_an_irregular_verb_needs_no_tree():
    sentence = replace(SENTENCE, tree=None)
    assert texts(nodes_for(sentence, [3], ENGLISH))[0] == "buy-01"


def test_a_lone_number_is_aligned_to_its_own_word():
    sentence = graph_sentence("Room 12", "")
    for node in nodes_for(sentence, [2], ENGLISH):
        assert {word for words in node.alignment.values() for word in words} == {2}
