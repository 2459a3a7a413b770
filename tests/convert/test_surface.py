from dataclasses import replace

import pytest

from core.convert.surface import RULES, deep_draft, deep_text, exclusion, shallow_text
from core.errors import TriptychError
from core.formats.load import load
from core.formats.penman import format_graph, parse_graph
from core.model import Kind, Options, Part, Sentence
from tests.benchmarks.surface_realisation import evaluate, structures
from tests.helpers import tree_sentence

ENGLISH = Options("en")
PASSIVE = tree_sentence(
    """
    The the DET Definite=Def|PronType=Art 2 det
    gate gate NOUN Number=Sing 6 nsubj:pass
    must must AUX VerbForm=Fin 6 aux
    have have AUX VerbForm=Inf 6 aux
    been be AUX Tense=Past|VerbForm=Part 6 aux:pass
    opened open VERB Tense=Past|VerbForm=Part 0 root
    by by ADP _ 8 case
    goats goat NOUN Number=Plur 6 obl:agent
    ! ! PUNCT _ 6 punct
    """
)


def facts(sentence, options=ENGLISH, disabled=frozenset()):
    """The draft's edges and attributes as `concept :role value`."""
    graph = deep_draft(sentence, options, disabled).graph
    names = graph.concepts
    return {f"{names[e.source]} {e.role} {names.get(e.target, e.target)}" for e in graph.edges}


def test_function_words_become_features_and_alignments():
    assert facts(PASSIVE) == {
        "open :A1 goat",
        "open :A2 gate",
        "open :Aspect Perf",
        "open :Mood Nec",
        "open :Tense Past",
        "open :ClauseType Exc",
        "gate :Definite Def",
        "gate :Number Sing",
        "goat :Number Plur",
    }
    draft = deep_draft(PASSIVE, ENGLISH)
    assert draft.graph.alignment == {"s1o": (3, 4, 5, 6), "s1g": (1, 2), "s1g2": (7, 8)}
    assert draft.evidence[Part("s1o", ":Mood", "Nec")][::2][:2] == ("auxiliaries", (3,))
    assert {id: fate.rule for id, fate in draft.fates.items() if id in (1, 7, 9)} == {
        1: "articles",
        7: "adpositions",
        9: "punctuation",
    }


def test_a_disabled_rule_leaves_the_tree_as_it_is():
    assert "gate :A1INV the" in facts(PASSIVE, disabled={"articles"})
    untouched = deep_draft(PASSIVE, ENGLISH, frozenset(RULES))
    assert len(untouched.graph.concepts) == 9
    assert "open :nsubj_pass gate" in facts(PASSIVE, disabled=frozenset(RULES))


def test_a_taken_slot_moves_the_next_argument_on():
    sentence = tree_sentence(
        """
        goats goat NOUN _ 0 root
        that that PRON PronType=Rel 4 obj
        we we PRON _ 4 nsubj
        taught teach VERB VerbForm=Fin 1 acl:relcl
        to to PART _ 6 mark
        sing sing VERB VerbForm=Inf 4 xcomp
        """
    )
    assert facts(sentence) == {"goat :A2INV teach", "teach :A1 we", "teach :A3 sing"}


@pytest.mark.parametrize(
    ("clause", "label"),
    [
        ("VERB VerbForm=Ger 1 acl", "A1INV"),
        ("VERB VerbForm=Part 1 acl", "A2INV"),
        ("VERB VerbForm=Inf 1 acl", "AM"),
        ("ADJ _ 1 acl", "A1INV"),
        ("VERB VerbForm=Fin 1 acl:relcl\nwe we PRON _ 2 nsubj", "A2INV"),
        ("VERB VerbForm=Fin 1 acl:relcl\nwe we PRON _ 2 nsubj\nit it PRON _ 2 obj", "AMINV"),
        ("VERB VerbForm=Fin 1 acl:relcl\nwho who PRON PronType=Int,Rel 2 nsubj", "A1INV"),
    ],
)
def test_the_slot_of_a_modified_noun(clause, label):
    assert f"n :{label} v" in facts(tree_sentence(f"n n NOUN _ 0 root\nv v {clause}"))


def test_conjunctions_stay_but_copulas_and_expletives_go():
    sentence = tree_sentence(
        """
        it it PRON _ 3 expl
        was be AUX Tense=Past|VerbForm=Fin 3 cop
        late late ADJ _ 0 root
        when when SCONJ _ 5 mark
        leaving leave VERB VerbForm=Ger 3 advcl
        """
    )
    assert facts(sentence) == {"late :Tense Past", "late :AM leave", "leave :A2INV when"}
    assert deep_draft(sentence, ENGLISH).graph.words("s1l") == (3,)


def test_dummy_subjects_depend_on_the_language():
    verb = tree_sentence("canto cantar VERB Number=Sing|Person=1|VerbForm=Fin 0 root")
    assert {"cantar :A1 _", "_ :Person 1", "_ :Gender -"} <= facts(verb, Options())
    copular = tree_sentence("soy ser AUX Person=1|VerbForm=Fin 2 cop\nalto alto ADJ _ 0 root")
    assert "alto :A1 _" in facts(copular, Options("es"))
    assert not facts(copular)


def test_an_auxiliary_that_no_feature_can_replace_is_kept():
    assert facts(tree_sentence("v v VERB _ 0 root\nx x AUX _ 1 aux")) == {"v :AUX x"}


def test_an_excluded_sentence_is_reported_and_converted():
    sentence = tree_sentence("no no ADV _ 0 root\nwhere _ X _ 1 goeswith")
    assert "“where” is attached as goeswith" in exclusion(sentence)
    assert deep_draft(sentence, ENGLISH).notes == (exclusion(sentence),)
    assert "GOESWITH" in deep_text(sentence, ENGLISH)
    assert exclusion(PASSIVE) is None


def test_the_files_are_shuffled_by_the_seed_and_aligned():
    assert shallow_text(PASSIVE, ENGLISH, 1) == shallow_text(PASSIVE, ENGLISH, 1)
    assert len({shallow_text(PASSIVE, ENGLISH, seed) for seed in range(5)}) == 5
    (shallow,) = structures(shallow_text(PASSIVE, ENGLISH, 3))
    (deep,) = structures(deep_text(PASSIVE, ENGLISH, 3))
    ids = {line: int(row[2]["original_id"]) for line, row in shallow.items()} | {"0": 0}
    for line, (lemma, _, _, head, relation) in shallow.items():
        word = PASSIVE.tree.word(ids[line])
        assert (lemma, ids[head], relation) == (word.lemma, word.head, word.deprel)
    features = next(row[2] for row in deep.values() if row[4] == "ROOT")
    assert [ids[features[f"id{n}"]] for n in (1, 2, 3, 4)] == [6, 3, 4, 5]


@pytest.mark.parametrize("heads", [(0, 0, 2), (2, 3, 1), (0, 3, 2), (1, 1, 1), (0, -1, 2)])
def test_faulty_trees_lose_no_word(heads):
    rows = (f"w{n} ( NOUN _ {head} nmod" for n, head in enumerate(heads))
    sentence = tree_sentence("\n".join(rows))
    graph = deep_draft(sentence, ENGLISH).graph
    assert len(parse_graph(format_graph(graph)).concepts) == 3
    assert deep_text(sentence, ENGLISH).count("ROOT") == 1


def test_a_sentence_without_a_tree_is_refused():
    with pytest.raises(TriptychError, match="no dependency tree"):
        deep_text(Sentence(("a",)), ENGLISH)


def test_alignments_count_the_sentences_words():
    sentence = replace(PASSIVE, words=("The", "ga", "te", *PASSIVE.words[2:]))
    assert deep_draft(sentence, ENGLISH).graph.words("s1g") == (1, 2, 3)


@pytest.mark.parametrize("lang", ["cs", "de", "en", "es", "it", "zh"])
def test_every_word_has_a_fate_and_every_slot_is_unique(shared, lang):
    document = load(shared / "ud" / f"{lang}_pud-ud-test.conllu")
    for sentence in map(document.__getitem__, range(0, len(document), 10)):
        draft = deep_draft(sentence, Options(lang))
        graph = draft.graph
        assert parse_graph(format_graph(graph)).edges == graph.edges
        kept = [var for var in graph.concepts if graph.words(var)]
        assert len(kept) + len(draft.fates) == len(sentence.tree.words)
        slots = [
            (e.target, e.role[:3]) if e.role.endswith("INV") else (e.source, e.role)
            for e in graph.edges
            if e.kind is Kind.CHILD and e.role[1] == "A" and e.role[2].isdigit()
        ]
        assert len(slots) == len(set(slots))


def test_agreement_with_the_official_structures(shared):
    assert all(counts.f1 > 98 for counts in evaluate(shared / "sr", "dev").values())
