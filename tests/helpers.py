"""Short ways to write test inputs."""

from dataclasses import replace

from core.formats.conllu import sentence_of
from core.formats.penman import parse_graph
from core.model import Sentence, Tree, Word


def tree_sentence(rows, number=1):
    """A sentence with a tree, from one `form lemma UPOS feats head deprel` row per line."""
    words = []
    for id, row in enumerate(rows.strip().splitlines(), 1):
        form, lemma, upos, feats, head, deprel = row.split()
        words.append(Word(id, form, lemma, upos, "_", feats, int(head), deprel))
    return sentence_of(Tree(tuple(words)), number)


def graph_sentence(words, penman, **fields):
    """A sentence with a graph, aligned by `~e.N` markers (counted from 0)."""
    return replace(Sentence(tuple(words.split()), graph=parse_graph(penman)), **fields)
