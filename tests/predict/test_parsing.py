import hashlib
import json
import shutil
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

from core.errors import Cancelled, TriptychError, Unavailable
from core.formats.conllu import sentence_of
from core.formats.load import load
from core.formats.pairing import pair
from core.model import Sentence, Tier
from core.predict import parsing, stanza_models
from core.predict.stanza_download import download
from core.worker import Worker
from main import main
from tests.gui.conftest import answers, launch  # noqa: F401
from tests.predict import tiny_stanza

needs_stanza = pytest.mark.skipif(not find_spec("stanza"), reason="needs the stanza extra")


@pytest.fixture(autouse=True)
def no_other_models(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "none"))


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    pytest.importorskip("stanza", reason="needs the stanza extra")
    folder = tmp_path_factory.mktemp("models")
    tiny_stanza.train(tmp_path_factory.mktemp("work"), folder)
    return folder


@pytest.fixture
def offline(monkeypatch):
    def refuse(*args):
        pytest.fail(f"the network was used: {args}")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest.fixture
def server(models, tmp_path):
    """Serves the tiny models as Stanza's site does. Gives (catalogue URL, folder, requests)."""
    site, requests = tmp_path / "site", []
    shutil.copytree(models, site)

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    http = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    address = f"http://127.0.0.1:{http.server_port}"
    entry = {"packages": {"default": dict.fromkeys([*stanza_models.PROCESSORS, "ner"], "toy")}}
    for kind in stanza_models.PROCESSORS:
        content = (site / "es" / kind / "toy.pt").read_bytes()
        entry[kind] = {"toy": {"md5": hashlib.md5(content).hexdigest()}}
    catalogue = {"url": address + "/{lang}/{filename}", "es": entry}
    (site / "list.json").write_text(json.dumps(catalogue))
    threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
    yield f"{address}/list.json", site, requests
    http.shutdown()
    http.server_close()


def analysis(tree):
    return [(word.form, word.lemma, word.upos, word.head, word.deprel) for word in tree.words]


def test_raw_text_is_split_expanded_and_parsed(models, offline):
    text = "\ufeffEl gato mira un pato del perro. El niño llama un gato.\r\nEl pato busca un niño."
    trees = parsing.parse_text(text, "es", models=models)
    assert [tree.comment("sent_id") for tree in trees] == ["1", "2", "3"]
    assert trees[0].comment("text") == "El gato mira un pato del perro."
    assert analysis(trees[0]) == analysis(tiny_stanza.toy_tree("gato", "mira", "pato", "perro"))
    assert [token.id for token in trees[0].tokens] == ["6-7"]
    assert [word.id for word in trees[0].words if word.misc == "SpaceAfter=No"] == [8]


def test_given_words_are_kept_so_that_the_tree_pairs(models, offline):
    translated = (Tier("Translation(English)", "Odd."),)
    sentences = [
        Sentence(
            ("El", "gato", "mira", "del", "_", "#x", "10:30."), 4, {"sent_id": "a"}, translated
        ),
        Sentence(()),
    ]
    tree, none = parsing.parse_words(sentences, "es", models=models)
    assert none is None
    assert tree.forms == sentences[0].words
    assert [word.head for word in tree.words].count(0) == 1
    assert (tree.comment("sent_id"), tree.comment("text_en")) == ("a", "Odd.")
    assert pair(sentences[:1], [sentence_of(tree, 1)]) == [0]


def test_a_tokenised_tree_keeps_its_tokens_and_loses_its_old_analysis(models):
    gold = tiny_stanza.toy_tree("gato", "mira", "pato", "perro")
    wrong = tuple(w._replace(head=0, deps="1:dep", misc="Entity=x|Gloss=g") for w in gold.words)
    sentence = sentence_of(type(gold)(wrong, gold.tokens, gold.comments), 1)
    [tree] = parsing.parse_words([sentence], "es", models=models)
    assert (analysis(tree), tree.tokens, tree.comments) == (
        analysis(gold), gold.tokens, gold.comments
    )  # fmt: skip
    assert {(word.deps, word.misc) for word in tree.words} == {("_", "Gloss=g")}


def test_a_tagger_and_a_parser_are_enough_for_given_words(models, tmp_path):
    for kind in ("pos", "depparse"):
        shutil.copytree(models / "es" / kind, tmp_path / "nv" / kind)
    [tree] = parsing.parse_words([Sentence(("El", "gato", "mira"))], "nv", models=tmp_path)
    assert tree.is_parsed and tree.word(3).lemma == "mira"
    with pytest.raises(Unavailable, match="no tokenize model"):
        parsing.parse_text("El gato mira.", "nv", models=tmp_path)


def test_a_damaged_model_is_named(models, tmp_path):
    shutil.copytree(models, tmp_path / "copy")
    (tmp_path / "copy/es/pos/toy.pt").write_bytes(b"<html>Not found</html>")
    with pytest.raises(Unavailable, match=r"cannot load the models in .*copy"):
        parsing.parse_text("El gato mira.", "es", models=tmp_path / "copy")


def test_the_parse_command(models, tmp_path, capsys):
    source, target = tmp_path / "story.txt", tmp_path / "out.conllu"
    source.write_text("El gato mira un pato.\n", encoding="utf-8")
    call = ["parse", str(source), "--stanza-models", str(models), "-o", str(target)]
    assert main(call) == 2
    assert "--lang" in capsys.readouterr().err
    assert main([*call, "--lang", "Spanish"]) == 0
    parsed = load(target)
    assert (parsed.lang, parsed[0].tree.word(3).deprel) == ("es", "root")


@needs_stanza
@pytest.mark.parametrize(
    ("lang", "parser", "chosen", "advice", "downloadable"),
    [
        ("en", "auto", "builtin", "", True),
        ("en", "stanza", None, "Download it once", True),
        ("zh", "auto", None, "Download it once", True),
        ("cs", "builtin", None, "for English, not Czech", False),
        ("nv", "auto", None, "publishes no model for Navajo", False),
        (None, "auto", None, "language is not known", False),
    ],
)
def test_readiness_says_what_to_do(lang, parser, chosen, advice, downloadable):
    ready = parsing.readiness(lang, parser)
    assert (ready.parser, ready.downloadable) == (chosen, downloadable)
    assert advice in ready.problem and bool(advice) == bool(ready.problem)


@needs_stanza
def test_the_catalogue_chooses_among_packages_and_names_their_dependencies(tmp_path):
    for name in ("pos/a", "pos/b", "depparse/a", "pretrain/v", "pretrain/w"):
        (tmp_path / "en" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "en" / f"{name}.pt").touch()
    assert "no complete Stanza model" in parsing.readiness("en", models=tmp_path).problem
    needs = {"md5": "", "dependencies": [{"model": "pretrain", "package": "w"}]}
    entry = {"pos": {"b": needs}, "depparse": {"a": needs}}
    entry["packages"] = {"default": {"pos": "b", "depparse": "a", "lemma": "identity"}}
    (tmp_path / "resources.json").write_text(json.dumps({"en": entry}))
    files = stanza_models.find("en", tmp_path)
    assert (files["pos_model_path"].stem, files["depparse_pretrain_path"].stem) == ("b", "w")
    assert parsing.readiness("en", models=tmp_path).parser == "stanza"
    (tmp_path / "en/pretrain/w.pt").unlink()
    assert stanza_models.find("en", tmp_path) is None


def test_asking_what_can_be_done_imports_no_heavy_library():
    code = (
        "import sys; from core.predict import parsing, registry, drafting, hub, stanza_download;"
        "parsing.readiness('cs'); print({'stanza', 'torch', 'transformers'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert done.stdout.strip() == "set()", done.stderr


def test_a_killed_download_installs_nothing_and_the_next_goes_on(server):
    url, _, requests = server
    worker = Worker()

    def cancel(done, total, what):
        if "file 3 of 5" in what and total:
            raise Cancelled

    with pytest.raises(Cancelled):
        worker.call(partial(download, catalogue_url=url), "es", progress=cancel)
    worker.stop()
    assert parsing.readiness("es").parser is None
    download("es", catalogue_url=url)
    assert requests.count("/es/tokenize/toy.pt") == 1
    assert not any("ner" in path for path in requests)
    [tree] = parsing.parse_text("El gato mira un pato.", "es")
    assert tree.word(3).lemma == "mirar"


def test_a_bad_download_installs_nothing(server):
    url, site, _ = server
    (site / "es/depparse/toy.pt").write_bytes(b"cut short")
    with pytest.raises(TriptychError, match="not the expected file"):
        download("es", catalogue_url=url)
    assert parsing.readiness("es").parser is None
    with pytest.raises(Unavailable, match="no parser for Navajo"):
        download("nv", catalogue_url=url)


def test_english_needs_no_stanza_model(offline):
    first, second = parsing.parse_text("The farmer didn't sell it. She kept it.", "en")
    assert first.forms == ("The", "farmer", "did", "n't", "sell", "it", ".")
    assert [(word.lemma, word.head) for word in second.words[:2]] == [("she", 2), ("keep", 0)]
    assert first.word(3).misc == "SpaceAfter=No"


def test_the_window_asks_downloads_and_then_parses(server, launch, answers, tmp_path, monkeypatch):  # noqa: F811
    url, site, requests = server
    (site / "list.json").rename(site / "resources_toy.json")
    monkeypatch.setenv("STANZA_RESOURCES_URL", url.removesuffix("/list.json"))
    monkeypatch.setenv("STANZA_RESOURCES_VERSION", "toy")
    (text := tmp_path / "spanish.txt").write_text("El gato mira un pato del perro.\n")
    app = launch(text, models=True)
    pane = app.workspace.tree
    assert "is not installed" in pane.canvas.empty_state.message.text()
    answers += [None, "Download"]
    app.click_button(pane, "Download")
    assert requests == []
    app.click_button(pane, "Download")
    assert app.editor.sentence.words[5:7] == ("de", "el")
    assert pane.canvas.picture.pieces
    assert app.graph.concepts[app.graph.top] == "mirar"
