import json
import shutil
from dataclasses import replace

import pytest

from core.errors import InputError, Unavailable
from core.formats.conllu import write_tree
from core.formats.load import load
from core.formats.penman import parse_graph
from core.formats.umr_writer import write_sentence
from core.model import Options, Sentence
from core.predict import hub, registry
from core.predict.drafting import drafts
from core.predict.extras import lacking
from core.predict.linear import linearize
from core.predict.seq2seq import source_text
from main import main
from tests.helpers import tree_sentence
from tests.predict import tiny_checkpoints

pytestmark = pytest.mark.skipif(bool(lacking("seq2seq")), reason="needs the seq2seq extra")
PARTIAL = Options("en", style="partial")


def example(number, noun, verb):
    rows = f"{noun}s {noun} NOUN Number=Plur 2 nsubj\n{verb} {verb} VERB Tense=Pres 0 root"
    graph = parse_graph(f"(v / {verb}-01 :ARG0 (n / {noun}) :aspect habitual)")
    return replace(tree_sentence(rows, number), graph=graph)


GOLD = [example(1, "dog", "bark"), example(2, "cat", "sleep"), example(3, "dog", "sleep")]
TEXTS = [source_text("completion", s, Options("en")) + " " + linearize(s.graph) for s in GOLD]


@pytest.fixture
def data(tmp_path):
    draft = example(4, "cat", "bark").with_meta(status="draft")
    path = tmp_path / "english_umr.umr"
    path.write_text("".join(map(write_sentence, [*GOLD, draft])), encoding="utf-8")
    path.with_suffix(".conllu").write_text("".join(write_tree(s.tree) for s in [*GOLD, draft]))
    return path


def train(kind, data, base, output, *more):
    call = ["train", kind, str(data), "-o", str(output), "--base", str(base)]
    return main([*call, "--learning-rate", "0.01", *more])


@pytest.mark.parametrize(
    ("kind", "family"), [("seq2seq", "t5"), ("seq2seq", "bart"), ("completion", "t5")]
)
def test_each_route_learns_its_gold(kind, family, data, tmp_path, capsys):
    base = getattr(tiny_checkpoints, family)(tmp_path / "base", TEXTS)
    assert train(kind, data, base, tmp_path / "model", "--epochs", "150") == 0
    assert "Left out 1 sentence: its status is draft" in capsys.readouterr().err
    call = ["predict", str(data), "--model", str(tmp_path / "model")]
    main([*call, "-o", str(tmp_path / "out.umr")])
    predicted = load(tmp_path / "out.umr")[:3]
    assert [linearize(s.graph) for s in predicted] == [linearize(s.graph) for s in GOLD]
    assert predicted[1].graph.alignment == {"s2s": (2,), "s2c": (1,)}
    assert main([*call, "--lang", "cs"]) == 2
    assert "is for English" in capsys.readouterr().err


def test_a_stopped_run_ends_as_an_unbroken_one(data, tmp_path, capsys):
    base, options = tiny_checkpoints.t5(tmp_path / "base", TEXTS), ("--batch-size", "2")
    config = json.loads((base / "config.json").read_text())
    (base / "config.json").write_text(json.dumps({**config, "dropout_rate": 0.2}))
    train("seq2seq", data, base, tmp_path / "whole", *options)
    train("seq2seq", data, base, tmp_path / "parts", *options, "--minutes", "1e-9")
    assert "at step 1 of 20" in capsys.readouterr().err
    weights = [tmp_path / name / "model.safetensors" for name in ("whole", "parts")]
    assert weights[0].read_bytes() != weights[1].read_bytes()
    train("seq2seq", data, base, tmp_path / "parts", *options)
    assert weights[0].read_bytes() == weights[1].read_bytes()
    assert train("seq2seq", data, base, tmp_path / "parts") == 2
    assert "another batch size" in capsys.readouterr().err
    assert train("seq2seq", data, base, tmp_path / "parts", "--restart") == 0


def test_training_overwrites_no_other_files(data, tmp_path, capsys):
    base = tiny_checkpoints.t5(tmp_path / "base", TEXTS)
    assert train("seq2seq", data, base, base) == 2
    assert train("seq2seq", data, base, data.parent) == 2
    assert "holds other files" in capsys.readouterr().err


@pytest.fixture(scope="module")
def amr_parser(tmp_path_factory):
    pairs = {"I sleep here": "( sleep-01 :ARG0 ( i ) :location ( here )", "Hello": "no graph"}
    folder = tmp_path_factory.mktemp("amr") / "parser"
    return tiny_checkpoints.teach(tiny_checkpoints.t5(folder, [*pairs, *pairs.values()]), pairs)


def test_an_amr_parser_is_repaired_converted_and_aligned(amr_parser):
    sentences = [Sentence(("I", "sleep", "here"), 7), Sentence(("Hello",)), Sentence(("I",) * 1500)]
    good, none, long = drafts(amr_parser, sentences, PARTIAL)
    assert linearize(good.graph) == (
        "(sleep-01 :ARG0 (person :refer-person 1st :refer-number singular) :place (here))"
    )
    assert good.graph.alignment == {"s7s": (2,), "s7p": (1,), "s7h": (3,)}
    assert good.notes == ("Repaired: closed a bracket.",)
    assert not none.graph and "no graph" in none.notes[0]
    assert not long.graph and "too long" in long.notes[0]


def test_full_precision_has_a_copy_of_its_own(amr_parser, private_home, tmp_path):
    folder, sentences = (
        shutil.copytree(amr_parser, tmp_path / "own"),
        [Sentence(("I", "sleep", "here"))],
    )
    small, exact = (
        drafts(folder, sentences, PARTIAL, registry.Setup(exact=e)) for e in (False, True)
    )
    assert small[0].graph and small[0].graph == exact[0].graph
    assert len({path.stat().st_size for path in private_home.rglob("model.bin")}) == 2


def test_a_checkpoint_s_code_is_never_run(amr_parser, tmp_path):
    folder = shutil.copytree(amr_parser, tmp_path / "custom")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = json.loads((folder / "config.json").read_text())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(Unavailable, match="never runs"):
        registry.load(str(folder))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("lost", "said"), [("*.safetensors", "weights"), ("[ts]*", "tokenizer")])
def test_an_incomplete_checkpoint_says_what_it_lacks(amr_parser, tmp_path, lost, said):
    shutil.copytree(amr_parser, tmp_path / "part", ignore=shutil.ignore_patterns(lost))
    with pytest.raises(InputError, match=f"has no {said}"):
        registry.load(str(tmp_path / "part"))


def test_a_hub_name_is_fetched_only_with_consent(amr_parser, tmp_path, monkeypatch, capsys):
    repository = tmp_path / "cache" / "models--someone--parser"
    snapshot, fetched = repository / "snapshots" / "abc", []
    (repository / "refs").mkdir(parents=True)
    (repository / "refs" / "main").write_text("abc")
    shutil.copytree(amr_parser, snapshot, ignore=shutil.ignore_patterns("*.safetensors"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))

    def download(name, progress):
        fetched.append(name)
        shutil.copy(amr_parser / "model.safetensors", snapshot)

    monkeypatch.setattr(hub, "download", download)
    (tmp_path / "en.txt").write_text("I sleep here")
    call = ["predict", str(tmp_path / "en.txt"), "--model", "someone/parser", "--style", "partial"]
    assert (main(call), fetched) == (2, [])
    assert "--download" in capsys.readouterr().err
    assert (main([*call, "--download"]), fetched) == (0, ["someone/parser"])
    assert ":place (s1h / here)" in capsys.readouterr().out
