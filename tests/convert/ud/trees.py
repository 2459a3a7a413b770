"""Trees on one line: `form[=lemma]/UPOS/head/deprel[/features]`, with shorthands for features."""

from core.compare.smatch import smatch
from core.convert.ud import convert
from core.formats.conllu import sentence_of
from core.formats.penman import format_graph, parse_graph
from core.model import Tree, Word
from tests.convert.ud.soundness import faults

FEATURES = {
    "sg": "Number=Sing",
    "pl": "Number=Plur",
    "past": "Mood=Ind|Tense=Past|VerbForm=Fin",
    "pres": "Mood=Ind|Tense=Pres|VerbForm=Fin",
    "part": "Tense=Past|VerbForm=Part",
    "ing": "Tense=Pres|VerbForm=Part",
    "inf": "VerbForm=Inf",
    "imp": "Mood=Imp|VerbForm=Fin",
    "rel": "PronType=Rel",
}


def sentence(text, number=1, deps=None):
    words = []
    for id, item in enumerate(text.split(), 1):
        spelling, upos, head, deprel, *features = item.split("/")
        form, _, lemma = spelling.partition("=")
        feats = "|".join(FEATURES.get(feature, feature) for feature in features) or "_"
        lemma = lemma or (form if upos == "PROPN" else form.lower())
        enhanced = (deps or {}).get(id, "_")
        form = form.replace("_", " ")
        words.append(Word(id, form, lemma, upos, "_", feats, int(head), deprel, enhanced))
    return sentence_of(Tree(tuple(words)), number)


def assert_same(graph, penman):
    assert smatch(graph, parse_graph(penman)).f1 == 100, format_graph(graph)


def assert_converts(tree, penman, options):
    draft = convert(sentence(tree), options)
    assert_same(draft.graph, penman)
    assert not faults(sentence(tree), draft)
