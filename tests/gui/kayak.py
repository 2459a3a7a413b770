"""A document of two sentences, the second with a graph that has eight ordinary faults."""

from dataclasses import replace

from core.formats.conllu import write_tree
from core.formats.penman import parse_graph
from core.formats.umr_writer import write_sentence
from tests.helpers import tree_sentence

FIRST = """
    Mira Mira PROPN Number=Sing 2 nsubj
    bought buy VERB Tense=Past|VerbForm=Fin 0 root
    a a DET Definite=Ind 4 det
    kayak kayak NOUN Number=Sing 2 obj
    . . PUNCT _ 2 punct
"""
FIRST_GRAPH = """
(s1b / buy-01~e.1
    :ARG0 (s1p / person~e.0 :name (s1n / name~e.0 :op1 "Mira"))
    :ARG1 (s1k / kayak~e.3)
    :aspect performance)
"""
SECOND = """
    Yesterday yesterday NOUN Number=Sing 3 obl:tmod
    she she PRON Number=Sing|Person=3|PronType=Prs 3 nsubj
    promised promise VERB Tense=Past|VerbForm=Fin 0 root
    to to PART _ 5 mark
    lend lend VERB VerbForm=Inf 3 xcomp
    the the DET Definite=Def 8 det
    yellow yellow ADJ Degree=Pos 8 amod
    kayak kayak NOUN Number=Sing 5 obj
    to to ADP _ 10 case
    Omar Omar PROPN Number=Sing 5 obl
    Haddad Haddad PROPN Number=Sing 10 flat
    . . PUNCT _ 3 punct
"""
FAULTY = """
(s2p / promise-01~e.2
    :ARG0 (s2p2 / person :refer-person 3rd :refer-number singular)
    :ARG2 (s2l / lend-01~e.4
        :mod (s2k / kayak~e.7)
        :temporal (s2y / yesterday~e.0))
    :aspect state)
"""
CORRECT = """
(p / promise-01~e.2
    :ARG0 (p2 / person~e.1 :refer-person 3rd :refer-number singular)
    :ARG2 (l / lend-01~e.4
        :ARG0 p2
        :ARG1 (k / kayak~e.7 :mod (y2 / yellow~e.6))
        :ARG2 (p3 / person~e.9,10 :name (n / name~e.9,10 :op1 "Omar" :op2 "Haddad")))
    :temporal (y / yesterday~e.0)
    :aspect performance)
"""


def open_kayak(launch, folder, *, trees=True, **options):
    """The Driver of a window that shows the second sentence, with nothing selected."""
    sentences = [
        replace(tree_sentence(rows, number), graph=parse_graph(graph))
        for number, (rows, graph) in enumerate([(FIRST, FIRST_GRAPH), (SECOND, FAULTY)], 1)
    ]
    path = folder / "english_kayak.umr"
    path.write_text("".join(map(write_sentence, sentences)), encoding="utf-8")
    if trees:
        conllu = "".join(write_tree(sentence.tree) for sentence in sentences)
        path.with_suffix(".conllu").write_text(conllu, encoding="utf-8")
    driver = launch(path, **options)
    driver.editor.go_to(1)
    driver.settle()
    return driver
