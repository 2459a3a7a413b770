import itertools
from dataclasses import replace

import numpy as np
import pytest

from core.convert import ud
from core.errors import InputError
from core.formats.conllu import write_tree
from core.formats.load import load
from core.formats.penman import parse_graph
from core.formats.umr_writer import write_sentence
from core.lexicon import english
from core.lexicon.roleset import Argument, Example
from core.model import Options, Part
from core.predict import registry
from core.predict.drafting import drafts
from core.predict.linear import linearize
from core.predict.roles import forget, learn
from core.train import propbank
from main import main
from tests.helpers import tree_sentence

TOY = Options("xx", "generic")
"""A made-up language. Its annotator disagrees with the converter about one verb, `tupa`."""
NOUNS = ["bima", "dolo", "feru", "gani", "hesu"]


def clause(subject, verb, thing):
    sentence = tree_sentence(f"""
        {subject} {subject} NOUN _ 2 nsubj
        {verb} {verb} VERB Tense=Past|VerbForm=Fin 0 root
        {thing} {thing} NOUN _ 2 obj
    """)
    sense, role, aspect = (
        ("-02", ":theme", "endeavor") if verb == "tupa" else ("", ":undergoer", "performance")
    )
    gold = f"""(v / {verb}{sense}~e.1 :actor (a / {subject}~e.0) {role} (b / {thing}~e.2)
        :modal-strength full-affirmative :aspect {aspect})"""
    return replace(sentence, graph=parse_graph(gold))


def corpus(make):
    pairs = list(itertools.permutations(NOUNS, 2))[:12]
    return [make(one, verb, other) for one, other in pairs for verb in ("tupa", "kela")]


def agrees(draft, sentence):
    """The same triples, in whatever order."""

    def triples(graph):
        name = graph.concepts.get
        return {(name(v), role, name(t, t)) for v, role, t in (edge.part for edge in graph.edges)}

    return triples(draft.graph) == triples(sentence.graph)


NEW = [clause("jaku", "tupa", "lomi"), clause("jaku", "kela", "lomi")]


def test_with_nothing_learned_it_is_the_conversion():
    assert drafts("roles", NEW, TOY)[0].graph == ud.convert(NEW[0], TOY).graph


def test_it_learns_frame_role_and_aspect_and_leaves_the_rest():
    assert [agrees(*pair) for pair in zip(drafts("roles", NEW, TOY), NEW, strict=True)] == [
        False,
        True,
    ]
    assert learn("story", corpus(clause), TOY) == 24
    corrected, untouched = drafts("roles", NEW, TOY)
    assert agrees(corrected, NEW[0])
    assert untouched.graph == ud.convert(NEW[1], TOY).graph
    theme = Part("s1t", ":theme", "s1l")
    assert theme in corrected.graph.guessed
    why = corrected.evidence[theme]
    assert "24 finished sentences; the conversion has :undergoer" in why.reason
    assert (why.words, why.alternatives) == ((2, 3), (":undergoer",))
    assert "tupa" in why.features[0]


def with_oblique(subject, verb, thing):
    """With `tupa`, the annotator hangs the object's modifier on the verb."""
    sentence = tree_sentence(f"""
        {subject} {subject} NOUN _ 2 nsubj
        {verb} {verb} VERB Tense=Past|VerbForm=Fin 0 root
        {thing} {thing} NOUN _ 2 obj
        ri ri ADP _ 5 case
        sako sako NOUN _ 3 nmod
    """)
    graph = ud.convert(sentence, TOY).graph
    moved = [
        e._replace(source="s1t", role=":instrument") if e.target == "s1s" else e
        for e in graph.edges
    ]
    return replace(sentence, graph=graph.changed(edges=moved) if verb == "tupa" else graph)


def test_it_finds_an_argument_that_the_tree_puts_elsewhere():
    learn("story", corpus(with_oblique), TOY)
    moved, kept = (with_oblique("jaku", verb, "lomi") for verb in ("tupa", "kela"))
    found, unchanged = drafts("roles", [moved, kept], TOY)
    assert agrees(found, moved)
    assert agrees(unchanged, kept)


def test_only_gold_counts_and_each_document_replaces_only_itself():
    gold = corpus(clause)
    assert learn("one", [s.with_meta(status="draft") for s in gold], TOY) == 0
    assert learn("one", [s.with_meta(status="accepted") for s in gold[:20]], TOY) == 20
    assert learn("two", gold[20:], TOY) == 24
    assert agrees(drafts("roles", NEW, TOY)[0], NEW[0])
    assert not agrees(drafts("roles", NEW, Options("yy", "generic"))[0], NEW[0])
    assert learn("one", [], TOY) == 4
    forget("xx")
    assert not agrees(drafts("roles", NEW, TOY)[0], NEW[0])


def test_a_partial_conversion_teaches_nothing_of_attributes():
    partial = [
        replace(s, graph=ud.partial_graph(s.graph)).with_meta(type="partial_conversion")
        for s in corpus(clause)
    ]
    learn("story", partial, TOY)
    graph = drafts("roles", NEW, TOY)[0].graph
    assert (graph.value("s1t", ":theme"), graph.value("s1t", ":aspect")) == ("s1l", "performance")


@pytest.fixture
def trained(tmp_path):
    for name, sentences in (("train", corpus(clause)), ("new", NEW)):
        (tmp_path / f"{name}.umr").write_text("".join(map(write_sentence, sentences)))
        (tmp_path / f"{name}.conllu").write_text("".join(write_tree(s.tree) for s in sentences))
    call = ["train", "roles", str(tmp_path / "train.umr"), "--lang", "xx"]
    assert main([*call, "-o", str(tmp_path / "model")]) == 0
    return tmp_path / "model"


def test_the_train_command_makes_a_folder_for_predict(trained, tmp_path, capsys):
    call = ["predict", str(tmp_path / "new.umr"), "--model", str(trained)]
    assert main([*call, "-o", str(tmp_path / "out.umr")]) == 0
    assert all(map(agrees, load(tmp_path / "out.umr"), NEW))
    assert main([*call, "--lang", "cs"]) == 2
    assert "learned xx, not Czech" in capsys.readouterr().err


def test_pickled_weights_are_refused(trained):
    with np.load(trained / "weights.npz") as stored:
        arrays = dict(stored)
    arrays["role.keys"] = np.array([{"a": 1}], dtype=object)
    np.savez(trained / "weights.npz", **arrays)
    with pytest.raises(InputError, match="damaged"):
        registry.load(str(trained))


def test_an_example_s_spans_become_roles_of_the_draft_s_nodes():
    def singing(noun):
        return tree_sentence(f"""
            The the DET _ 2 det
            {noun} {noun} NOUN Number=Sing 3 nsubj
            sang sing VERB Tense=Past|VerbForm=Fin 0 root
        """)

    spans = (Argument("ARG1", 0, 2),)
    examples = [
        (english.roleset("sing-01"), Example(sentence.words, (2,), spans), sentence)
        for sentence in map(singing, ["hymn", "tune", "carol"])
    ]
    new = singing("ballad")
    converted = ud.convert(new, Options("en", style="partial"))
    refined = propbank.fit(examples).refine(new, converted, "en", attributes=False)
    assert linearize(converted.graph) == "(sing-01 :ARG0 (ballad))"
    assert linearize(refined.graph) == "(sing-01 :ARG1 (ballad))"
    assert "PropBank's examples" in refined.evidence[Part("s1s", ":ARG1", "s1b")].reason


def test_english_reasons_name_the_framenet_frame_and_role():
    sentence = tree_sentence("""
        Farmers farmer NOUN Number=Plur 2 nsubj
        bought buy VERB Tense=Past|VerbForm=Fin 0 root
        seed seed NOUN Number=Sing 2 obj
        for for ADP _ 5 case
        cash cash NOUN Number=Sing 2 obl
    """)
    options = Options("en", style="partial")
    [draft] = drafts("roles", [sentence], options)
    assert linearize(draft.graph) == "(buy-01 :ARG0 (farmer) :ARG1 (seed) :ARG3 (cash))"
    assert "FrameNet: Commerce_buy" in draft.evidence[Part("s1b")].reason
    assert "buyer in Commerce_buy" in draft.evidence[Part("s1b", ":ARG0", "s1f")].reason
