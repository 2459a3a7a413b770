import pytest

import main
from core.formats.umr_writer import write_sentence
from core.model import Options, Sentence
from core.predict import registry
from core.predict.builtin import BuiltinPredictor
from core.train.builtin.anchors import anchor
from tests.helpers import graph_sentence

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

WORDS = "The quokka hopped"
ENDS = ("", " .", " !", " away", " off .", " about", " by .", " again")
GRAPH = "(s1h / hop-01 :hopper (s1q / small-marsupial))"


def stacks(sentence):
    nodes = anchor(sentence.words, sentence.graph).nodes
    return [[n.label for n in nodes if n.word == word] for word in range(len(sentence.words))]


def corpus(tmp_path, **meta):
    path = tmp_path / "corrected.umr"
    texts = [f"{word} quokka hopped{end}" for word in ("The", "A", "That") for end in ENDS]
    sentences = (graph_sentence(text, GRAPH, meta=meta) for text in texts)
    path.write_text("".join(map(write_sentence, sentences)), encoding="utf-8")
    return str(path)


def test_every_node_and_constant_gets_a_word():
    sentence = graph_sentence(
        "Give Ann two red",
        """(g / give-01 :ARG0 (y / you) :ARG1 (t / thing :quant 2 :color (r / red))
            :ARG2 (p / person :name (n / name :op1 "Ann")) :mode imperative)""",
    )
    given, ann, two, red = stacks(sentence)
    assert ann == ['="Ann"', "name", "person"]
    assert (two, red) == (["=2"], ["red", "thing"])
    assert given == ["give-01", "person"]


def test_a_stopped_run_resumes_and_learns_new_labels(tmp_path, monkeypatch, capsys):
    from core.train.builtin import recipe

    def stop_after_two(message):
        if message.startswith("Epoch 2 "):
            raise KeyboardInterrupt

    torch.set_num_threads(1)  # on batches this small, more threads only wait for each other
    folder = tmp_path / "model"
    command = ["train", "builtin", corpus(tmp_path), "-o", str(folder), "--rate", "0.002"]
    command += ["--epochs", "5"]
    with monkeypatch.context() as patch:
        patch.setattr(recipe, "report", stop_after_two)
        assert main.main(command) != 0
    assert main.main([*command, "--seed", "2"]) == 2
    assert "stopped run" in capsys.readouterr().err
    assert main.main(command) == 0
    assert "Resuming after epoch 2" in capsys.readouterr().err
    assert sorted(path.name for path in folder.iterdir()) == ["model.zip", "triptych.json"]
    model, sentence = BuiltinPredictor(folder), Sentence(tuple(WORDS.split()))
    graph = model.predict([sentence], Options("en"))[0].graph
    assert graph.concepts[graph.value(graph.top, ":hopper")] == "small-marsupial"
    words = [["She", "has", "been", "reading", "old", "letters", "since", "Monday", "."]]
    assert model.parse(words) == registry.builtin().parse(words)


@pytest.mark.parametrize(
    ("meta", "why"), [({"status": "draft"}, "draft"), ({"lang": "cs"}, "Czech")]
)
def test_drafts_and_other_languages_are_not_learnt(tmp_path, capsys, meta, why):
    assert main.main(["train", "builtin", corpus(tmp_path, **meta), "-o", str(tmp_path / "m")]) == 2
    assert why in capsys.readouterr().err
    assert not (tmp_path / "m").exists()


def test_calibration_corrects_overconfidence():
    from core.predict.builtin.confidence import confidence, features
    from core.predict.builtin.graphs import Belief
    from core.train.builtin.calibration import fit

    sure = Belief("node", (0.99, 0.99))
    weights = fit([(features(sure), case % 10 < 7) for case in range(300)])
    assert confidence(sure, {"node": weights}) == pytest.approx(0.7, abs=0.02)
