from dataclasses import replace

import pytest

from core.errors import Unavailable
from core.formats.load import load
from core.formats.umr_writer import write_sentence
from core.model import ALIGNMENT, Options, Part, Sentence, Tier
from core.predict import hub
from core.predict.drafting import drafts, with_translation
from core.predict.extras import lacking
from core.predict.projection import with_source_lemmas
from core.predict.registry import Setup
from main import main
from tests.helpers import graph_sentence, tree_sentence
from tests.predict import tiny_checkpoints

needs_extra = pytest.mark.skipif(bool(lacking("seq2seq")), reason="needs the seq2seq extra")
GERMAN = tree_sentence("""
    Hunde Hund NOUN _ 2 obj
    sieht sehen VERB _ 0 root
    Anna Anna PROPN _ 2 nsubj
""")
SEEING = """(s / see-01~e.1 :ARG0 (p / person~e.0 :name (n / name~e.0 :op1 "Anna"))
    :ARG1 (d / dog~e.2))"""


@pytest.fixture
def setup(tmp_path, monkeypatch):
    """The English predictor is a file of graphs, and the hub's cache is empty."""
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    if not lacking("seq2seq"):
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
    english = [
        graph_sentence("Anna sees dogs", SEEING),
        graph_sentence("Anna sees hounds", SEEING.replace("dog", "hound")),
    ]
    (tmp_path / "english.umr").write_text("".join(map(write_sentence, english)))
    return Setup(english=str(tmp_path / "english.umr"))


def words_of(draft):
    return {draft.graph.concepts[var]: words for var, words in draft.graph.alignment.items()}


def test_glosses_and_names_carry_the_alignment_back(setup):
    tiers = (
        Tier("Word Gloss (en)", "dog.PL see.3SG Anna"),
        Tier("Translation(English)", "Anna sees dogs"),
    )
    [draft] = drafts("translate", [replace(GERMAN, tiers=tiers)], Options("de"), setup)
    assert draft.translation == "Anna sees dogs"
    assert words_of(draft) == {"see-01": (2,), "dog": (1,), "person": (3,), "name": (3,)}
    assert Part("s1d", ALIGNMENT) in draft.graph.guessed
    assert draft.evidence[Part("s1s")].alternatives == ("sehen",)
    assert draft.tree is None
    native = with_source_lemmas(draft, 1)
    assert list(native.graph.concepts.values()) == ["sehen", "person", "name", "hund"]
    assert native.evidence[Part("s1h")].alternatives == ("dog",)


def test_without_a_tree_the_glossed_morpheme_is_offered(setup):
    tiers = (
        Tier("Morphemes", "ma- kulu  ni- tava -ri  Anna"),
        Tier("Morpheme Gloss(English)", "PL- dog  3SG- see -PRS  Anna"),
        Tier("Translation(English)", "Anna sees dogs"),
    )
    sentence = Sentence(("makulu", "nitavari", "Anna"), tiers=tiers)
    [draft] = drafts("translate", [sentence], Options("xx"), setup)
    assert words_of(with_source_lemmas(draft, 1)) == {
        "tava": (2,), "kulu": (1,), "person": (3,), "name": (3,)
    }  # fmt: skip


def test_a_corrected_translation_is_parsed_again(setup):
    sentence = with_translation(GERMAN, "Anna sees dogs")
    corrected = with_translation(sentence, "Anna  sees\nhounds")
    assert corrected.tiers == (Tier("Sentence Gloss (en)", "Anna sees hounds"),)
    before, after = (
        drafts("translate", [s], Options("de"), setup)[0] for s in (sentence, corrected)
    )
    assert "dog" in words_of(before) and "hound" in words_of(after)


def test_a_gap_in_the_translations_fails_alone(setup):
    sentences = [with_translation(GERMAN, "Anna sees dogs"), Sentence(("Ja",))]
    drafted, failed = drafts("translate", sentences, Options("de"), setup)
    assert drafted.graph and "no English translation" in failed.notes[0]


@needs_extra
def test_the_language_s_own_model_is_asked_for(setup):
    with pytest.raises(hub.NeedsDownload) as needed:
        drafts("translate", [GERMAN], Options("de"), setup)
    assert needed.value.name == "Helsinki-NLP/opus-mt-de-en"
    with pytest.raises(Unavailable, match="choose the language"):
        drafts("translate", [GERMAN], Options(), setup)


@needs_extra
def test_a_marian_model_translates_and_an_encoder_aligns(setup, tmp_path):
    pairs = {"Hunde sieht Anna": "Anna sees dogs", "Jagdhunde sieht Anna": "Anna sees hounds"}
    marian = tiny_checkpoints.marian(tmp_path / "marian", [*pairs, *pairs.values()])
    tiny_checkpoints.teach(marian, pairs)
    bert = tiny_checkpoints.bert(
        tmp_path / "bert", [["dogs", "hunde"], ["sees", "sieht"], ["anna"]]
    )
    source = tmp_path / "de.umr"
    source.write_text(write_sentence(with_translation(GERMAN, "Anna sees hounds")))
    call = ["predict", str(source), "--model", "translate", "--english-model", setup.english]
    call += ["--translator", str(marian), "--encoder", str(bert), "-o", str(tmp_path / "out.umr")]
    assert main([*call, "--retranslate"]) == 0
    [result] = load(tmp_path / "out.umr")
    assert (result.words, result.english) == (GERMAN.words, "Anna sees dogs")
    assert words_of(result) == {"see-01": (2,), "dog": (1,), "person": (3,), "name": (3,)}
    assert main([*call, "--retranslate", "--source-lemmas"]) == 0
    assert "hunde" in words_of(load(tmp_path / "out.umr")[0])
