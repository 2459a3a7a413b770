import json
from dataclasses import replace

import pytest

from core.errors import InputError, Unavailable
from core.formats.conllu import write_tree
from core.formats.load import load
from core.formats.umr_writer import write_sentence
from core.model import Draft, Options, Sentence
from core.predict import registry
from core.predict.drafting import drafts
from main import main
from tests.helpers import graph_sentence, tree_sentence

DOGS = tree_sentence("Psi pes NOUN Number=Plur 2 nsubj\nštěkají štěkat VERB Tense=Pres 0 root")


def written(path, *sentences):
    path.write_text("".join(map(write_sentence, sentences)), encoding="utf-8")
    return path


def tops(predicted):
    return [draft.graph.concepts.get(draft.graph.top) for draft in predicted]


@pytest.mark.parametrize(
    ("description", "said"),
    [
        (None, "neither triptych.json nor config.json"),
        ("{", "triptych.json:1: not JSON"),
        (json.dumps({"format": 2, "kind": "roles"}), "has format 2"),
        (json.dumps({"format": 1, "kind": "other"}), "kind should be one of"),
        (json.dumps({"format": 1, "kind": "roles"}), "damaged role labeller"),
    ],
)
def test_a_folder_that_is_no_model_says_why(tmp_path, description, said):
    if description:
        (tmp_path / "triptych.json").write_text(description)
    with pytest.raises(InputError, match=said):
        registry.load(str(tmp_path))


def test_a_name_that_is_no_model_lists_the_choices():
    with pytest.raises(InputError, match="merged, builtin, roles, translate"):
        registry.load("bultin")
    with pytest.raises(Unavailable, match="train seq2seq"):
        registry.load("seq2seq")


def test_a_predictor_sees_no_graph_and_each_sentence_once(monkeypatch):
    seen, steps = [], []

    class Spy:
        def predict(self, sentences, options):
            seen.extend(sentences)
            return [Draft(graph_sentence("", f"(x / {s.words[0]})").graph) for s in sentences]

    loaded = registry.Loaded(Spy(), batch=2)
    monkeypatch.setattr(registry, "loaded", lambda *_: loaded)
    a, b, c = (graph_sentence(word, "(s / secret)") for word in "abc")
    first = drafts("spy", [a, Sentence(()), b, c], Options(), progress=lambda *p: steps.append(p))
    assert tops(first) == ["a", None, "b", "c"]
    assert [step[:2] for step in steps[1:]] == [(2, 3), (3, 3)]
    assert tops(drafts("spy", [c, replace(a, words=("d",))], Options())) == ["c", "d"]
    assert [(s.words[0], bool(s.graph)) for s in seen] == [(word, False) for word in "abcd"]


def test_without_a_parser_only_the_sentences_without_trees_fail():
    bare = Sentence(("Łééchąąʼí",))
    with pytest.raises(Unavailable, match=r"needs a tree.*Navajo"):
        drafts("roles", [bare], Options("nv"))
    failed, drafted = drafts("roles", [bare, DOGS], Options("nv"))
    assert tops([failed, drafted]) == [None, "štěkat"]
    assert "needs a tree" in failed.notes[0]


def test_a_file_s_graphs_pair_by_text_and_then_by_order(tmp_path):
    path = written(
        tmp_path / "theirs.umr",
        graph_sentence("Yes", "(a / first)"),
        graph_sentence("Dogs bark", "(b / bark-01 :ARG0 (d / dog))", number=2),
        graph_sentence("Yes", "(a / second)", number=3),
    )
    ours = [Sentence(tuple(text.split()), n) for n, text in enumerate(["Yes", "No", "Yes"], 1)]
    predicted = drafts(path, [*ours, Sentence(("Dogs", "bark"), 9)], Options())
    assert tops(predicted) == ["first", None, "second", "bark-01"]
    assert predicted[1].notes == ("theirs.umr has no sentence with this text.",)
    assert predicted[3].graph.alignment == {"s9b": (2,), "s9d": (1,)}
    assert tops(registry.load(str(path)).predict(ours[2:], Options())) == ["second"]


def test_a_file_s_alignments_follow_our_words_and_its_faults_are_repaired(tmp_path):
    path = tmp_path / "theirs.amr"
    path.write_text("# ::tok I do n't go\n(x / depart~e.3 :ARG0 (y / me~e.0) :polarity -\n")
    [draft] = drafts(path, [Sentence(("I", "don't", "go"))], Options())
    assert draft.graph.alignment == {"s1d": (3,), "s1m": (1,)}
    assert draft.notes == ("Repaired: closed a bracket.",)


def test_a_changed_file_is_read_again(tmp_path):
    for concept in ("old", "newer"):
        path = written(tmp_path / "theirs.umr", graph_sentence("Yes", f"(a / {concept})"))
        assert tops(drafts(path, [Sentence(("Yes",))], Options())) == [concept]


def test_the_predict_command_keeps_every_sentence_and_reports_failures(tmp_path, capsys):
    source = written(
        tmp_path / "czech_umr.umr",
        graph_sentence("Psi štěkají", "(g / gold)", meta={"sent_id": "a", "status": "accepted"}),
        Sentence(("Ano",), 2, {"sent_id": "b"}),
    )
    (tmp_path / "trees.conllu").write_text(write_tree(DOGS.tree), encoding="utf-8")
    call = ["predict", str(source), "--trees", str(tmp_path / "trees.conllu"), "--model", "roles"]
    assert main([*call, "--parser", "builtin", "-o", str(tmp_path / "out.umr")]) == 1
    assert "snt2 (b): This predictor needs a tree" in capsys.readouterr().err
    drafted, failed = load(tmp_path / "out.umr")
    assert (drafted.sent_id, drafted.status, failed.sent_id) == ("a", "draft", "b")
    assert drafted.graph.concepts[drafted.graph.value(drafted.graph.top, ":actor")] == "pes"
    assert not failed.graph


@pytest.mark.parametrize("model", ["builtin", "merged", "roles", "translate"])
def test_every_choice_drafts_english_text_with_nothing_installed(model, tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    source, target = tmp_path / "story.txt", tmp_path / "out.umr"
    source.write_text("The farmer sold a horse. Nobody bought the cart.")
    assert main(["predict", str(source), "--lang", "en", "--model", model, "-o", str(target)]) == 0
    first, second = load(target)
    assert first.graph.concepts[first.graph.top] == "sell-01"
    assert first.graph.words(first.graph.top) == (3,)
    assert second.graph.top.startswith("s2")
