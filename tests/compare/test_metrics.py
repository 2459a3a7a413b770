from dataclasses import replace

import numpy as np
import pytest

from core.compare.counts import Counts, averaged
from core.compare.metrics import (
    DOCUMENT_METRICS,
    SENTENCE_METRICS,
    Settings,
    score_document,
    score_sentence,
    with_vectors,
)
from core.compare.statistics import interval, paired_test
from core.compare.vectors import concept_vectors
from core.errors import InputError
from core.formats.load import load
from core.formats.umr_writer import write_sentence
from core.model import Block, Relation
from core.train.vectors import reduced
from tests.helpers import graph_sentence

GOLD = graph_sentence(
    "Ann did not want to go",
    """(s1w / want-01~e.3 :polarity - :aspect state :modal-strength full-negative
        :ARG0 (s1p / person~e.0 :name (s1n / name :op1 "Ann"))
        :ARG1 (s1g / go-02~e.5 :ARG0 s1p :aspect performance))""",
)
DRAFT = graph_sentence(
    "Ann did not want to go",
    """(s1a / want-01~e.3 :aspect performance :modstr FullNeg
        :ARG0 (s1b / person~e.0 :name (s1c / name :op1 "Ann"))
        :purpose (s1d / go-01~e.4 :polarity - :ARG0 s1b :aspect performance))""",
)


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("smatch", (9, 14, 14)),
        ("unlabelled", (10, 14, 14)),
        ("no-senses", (10, 14, 14)),
        ("concepts", (3, 4, 4)),
        ("named-entities", (1, 1, 1)),
        ("negation", (0, 1, 1)),
        ("reentrancies", (4, 5, 5)),
        ("roles", (4, 5, 6)),
        ("aspect", (1, 2, 2)),
        ("modal-strength", (1, 1, 1)),
        ("alignment", (2, 3, 3)),
        ("s2match", (9.95, 14, 14)),
    ],
)
def test_counts_worked_out_from_the_definitions(metric, expected):
    assert score_sentence(DRAFT, GOLD, metric) == Counts(*expected)


def total(predicted, gold, metric):
    if metric in DOCUMENT_METRICS:
        return score_document([(predicted, gold)], metric)[metric][0]
    return score_sentence(predicted, gold, metric)


@pytest.mark.parametrize("metric", [*SENTENCE_METRICS, *DOCUMENT_METRICS])
def test_missing_and_unreadable_graphs_are_wrong_and_counted(metric):
    perfect = total(GOLD, GOLD, metric)
    assert perfect.f1 == 100
    missing = total(None, GOLD, metric)
    assert (missing.f1, missing.predicted, missing.gold) == (0, 0, perfect.gold)
    broken = total(replace(GOLD, unreadable={Block.GRAPH: "("}), GOLD, metric)
    assert (broken.f1, broken.predicted, broken.gold) == (0, perfect.gold, perfect.gold)


def test_generic_roles_are_roles_too():
    sentence = graph_sentence("x", "(r / run :actor (d / dog) :place (p / park))")
    assert score_sentence(sentence, sentence, "roles") == Counts(3, 3, 3)


def test_s2match_credits_similar_concepts_from_the_threshold_up():
    cat, kitten, treaty = (graph_sentence("x", f"(x / {c})") for c in ("cat", "kitten", "treaty"))
    settings = with_vectors(Settings(), [cat, kitten, treaty], None)
    assert 1.5 < score_sentence(cat, kitten, "s2match", settings).matched < 2
    assert score_sentence(cat, treaty, "s2match", settings).matched == 1
    assert score_sentence(cat, kitten, "s2match", replace(settings, threshold=0.99)).matched == 1


def test_vector_files_as_people_save_them(tmp_path):
    path = tmp_path / "vectors.vec"
    text = "\ufeff4 2\r\nGive 9 9\r\ngive 3 0 \r\n\r\nup\t0\t4\r\nup to 1 1\r\n"
    path.write_bytes(text.encode())
    vectors = concept_vectors(["give-up-07", "give-01", "sleep"], str(path))
    assert {k: v.tolist() for k, v in vectors.items()} == {"give": [1, 0], "give-up": [0.6, 0.8]}
    path.write_text("give 1 2\nup 3\n")
    with pytest.raises(InputError, match=r"vectors\.vec:2: expected a word and 2 numbers"):
        concept_vectors(["up"], str(path))


def test_vectors_from_a_model(tmp_path):
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "cat", "give", "up"]
    transformers.BertTokenizer(vocab={w: n for n, w in enumerate(words)}).save_pretrained(tmp_path)
    sizes = {"hidden_size": 12, "num_hidden_layers": 1, "intermediate_size": 8}
    transformers.BertModel(transformers.BertConfig(vocab_size=8, **sizes)).save_pretrained(tmp_path)
    alone = concept_vectors(["cat"], str(tmp_path))
    padded = concept_vectors(["cat", "give-up-07"], str(tmp_path))
    assert padded["cat"] == pytest.approx(alone["cat"], abs=1e-5)
    assert padded["give-up"] != pytest.approx(alone["cat"], abs=1e-5)


def test_reduced_vectors_keep_neighbours_and_lose_what_all_share():
    vectors = 5 + np.random.default_rng(0).normal(size=(40, 16))
    vectors[1] = vectors[0] + 0.05
    small = reduced(vectors, 8) / 127
    assert small[0] @ small[1] > 0.95
    assert abs((small @ small.T).mean()) < 0.1


def test_jumatch_maps_by_words_where_smatch_maps_by_score():
    gold = graph_sentence("dogs chase cats", "(c / chase~e.1 :ARG0 (d / dog~e.0))")
    draft = graph_sentence("dogs chase cats", "(c / chase~e.1 :ARG0 (d / dog~e.2))")
    assert total(draft, gold, "smatch").f1 == 100
    assert total(draft, gold, "jumatch") == Counts(1, 3, 3)


def test_jumatch_gives_a_shared_word_to_the_same_concept():
    gold = graph_sentence("teacher", "(p / person~e.0 :ARG0-of (t / teach-01~e.0))")
    assert total(graph_sentence("teacher", "(t / teach-01~e.0)"), gold, "jumatch").matched == 1


def story(person, again, relation=":same-entity", concept="person"):
    first = graph_sentence("Ann left", f"(s1l / leave~e.1 :ARG0 ({person} / {concept}~e.0))")
    second = graph_sentence("she ran", f"(s2r / run~e.1 :ARG0 ({again} / person~e.0))", number=2)
    modal = Relation(":modal", "author", ":full-affirmative", "s1l")
    links = (
        Relation(":coref", person, relation, again),
        Relation(":temporal", "s1l", ":after", "s2r"),
    )
    return [replace(first, relations=(modal,)), replace(second, relations=links)]


def test_jumatch_follows_relations_into_earlier_sentences():
    gold = story("s1p", "s2p")
    for relation, matched in ((":same-entity", 5), (":subset-of", 4)):
        pairs = list(zip(story("s1x", "s2x", relation), gold, strict=True))
        assert score_document(pairs, "jumatch")["jumatch"] == [
            Counts(4, 4, 4),
            Counts(matched, 5, 5),
        ]


def assert_as_the_package(predicted, gold, folder):
    from ancast import evaluate

    for name, sentences in (("predicted", predicted), ("gold", gold)):
        # The package makes no use of alignments, but fails on a discontinuous one.
        unaligned = (replace(s, graph=s.graph.changed(alignment={})) for s in sentences)
        (folder / name).write_text("".join(map(write_sentence, unaligned)), encoding="utf-8")
    expected = evaluate(str(folder / "predicted"), str(folder / "gold"), scope="doc")
    ours = score_document(list(zip(predicted, gold, strict=True)), "ancast")
    scores = [sum(counts, Counts()).f1 / 100 for counts in ours.values()]
    keys = ("sent", "modal", "temporal", "coref", "comp")
    assert scores == pytest.approx([expected[key] for key in keys])


def test_ancast_is_the_packages(tmp_path):
    assert_as_the_package(story("s1x", "s2x", ":subset-of", "girl"), story("s1p", "s2p"), tmp_path)


def test_ancast_is_the_packages_on_two_annotators(shared, tmp_path):
    files = (shared / f"two-annotators/mf920922-133_estonsko-{name}.umr" for name in ("DZ", "SZ"))
    assert_as_the_package(*(load(file)[:6] for file in files), tmp_path)  # It skips the seventh.


def test_ancast_scores_what_the_package_would_skip():
    odd = graph_sentence("x", '(s6ž / #Forn :op1 (B / "a / b") :value "say \\"(\\"" :time 23:45)')
    assert total(odd, odd, "ancast") == Counts(3, 3, 3, 0, 3)


def test_micro_weighs_triples_and_macro_sentences():
    counts = [Counts(9, 9, 9), Counts(0, 1, 1), Counts()]
    assert averaged(counts).f1 == 90
    assert averaged(counts, "macro").f1 == 50
    assert averaged([Counts()]) is None


@pytest.mark.parametrize("average", ["micro", "macro"])
def test_the_interval_is_the_binomial_one(average):
    counts = [Counts(1, 1, 1), Counts(0, 1, 1)] * 200
    assert interval(counts, average) == pytest.approx((45.1, 54.9), abs=0.3)


def test_the_paired_test_is_the_sign_test_where_that_applies():
    right, wrong = Counts(1, 1, 1), Counts(0, 1, 1)
    found = paired_test([right] * 20, [wrong] * 5 + [right] * 15)
    assert found.difference == 25
    assert found.low < 25 < found.high
    assert found.p == pytest.approx(2 / 2**5, abs=0.01)
    assert paired_test([right, wrong], [right, wrong]) == (0, 0, 0, 1)
