from dataclasses import replace
from random import Random

import pytest

from core.editing import enhanced
from core.editing.tree_edits import (
    merge_words,
    set_features,
    set_head,
    set_lemma,
    set_relation,
    set_upos,
    split_word,
)
from core.editing.ud_labels import FEATURES, RELATIONS, SUBTYPES, TAGS
from core.errors import EditError
from core.formats import conllu
from core.formats.load import load
from core.formats.penman import parse_graph
from core.model import Block, Graph, Sentence, Tier


def read(rows, text=""):
    """From rows of `id form head deprel deps [misc]`."""
    lines = [f"# text = {text}"] if text else []
    for row in rows.strip().splitlines():
        id, form, head, deprel, deps, misc = [*row.split(), "_"][:6]
        lemma = form.lower() if id.isdecimal() else "_"
        lines.append("\t".join((id, form, lemma, "_", "_", "_", head, deprel, deps, misc)))
    return conllu.sentence_of(conllu.read_tree("\n".join(lines)), 1)


def column(sentence, name):
    return [getattr(word, name) for word in sentence.tree.words]


SHARED = read(
    """
    1 Owls 2 nsubj 2:nsubj|6:nsubj
    2 nest 0 root 0:root
    3 in 4 case 4:case
    4 barns 2 obl 2:obl:in
    5 and 6 cc 6:cc
    6 hoot 2 conj 2:conj:and SpaceAfter=No
    7 . 2 punct 2:punct
    """,
    "Owls nest in barns and hoot.",
)
RELATIVE = read(
    """
    1 owls 0 root 0:root|3:nsubj
    2 that 3 nsubj 1:ref
    3 chase 1 acl:relcl 1:acl:relcl
    4 mice 3 obj 3:obj
    5 and 6 cc 6:cc
    6 voles 4 conj 3:obj|4:conj:and
    """
)
GAPPED = read(
    """
    1 Ana 2 nsubj 2:nsubj
    2 va 0 root 0:root
    3-4 al _ _ _
    3 a 5 case 5:case
    4 el 5 det 5:det
    5 mar 2 obl 2:obl:a
    6 y 7 cc 7.1:cc
    7 Luis 2 conj 7.1:nsubj
    7.1 va _ _ 2:conj CopyOf=2
    8 también 7 orphan 7.1:advmod
    """,
    "Ana va al mar y Luis también",
)


def test_a_new_head_keeps_the_case_marker_in_the_enhanced_relation():
    edited = set_head(SHARED, 4, 6)
    assert edited.tree.word(4)[6:9] == (6, "obl", "6:obl:in")
    assert column(edited, "deps")[0] == "2:nsubj|6:nsubj"


def test_a_shared_subject_goes_when_the_conjunct_is_no_longer_one():
    edited = set_relation(SHARED, 6, "parataxis")
    assert column(edited, "deps")[0] == "2:nsubj"
    assert column(edited, "deps")[5] == "2:parataxis"


def test_a_subtype_leaves_the_shared_subject():
    assert column(set_relation(SHARED, 1, "nsubj:pass"), "deps")[0] == "2:nsubj:pass|6:nsubj"


def test_conjuncts_follow_the_relation_of_their_first():
    assert column(set_relation(RELATIVE, 4, "obl"), "deps")[5] == "3:obl|4:conj:and"


def test_an_antecedent_loses_the_role_that_its_pronoun_lost():
    assert column(set_relation(RELATIVE, 2, "mark"), "deps")[:2] == ["0:root", "3:mark"]
    assert column(set_relation(RELATIVE, 3, "parataxis"), "deps")[:2] == ["0:root", "3:nsubj"]


def test_the_enhanced_relation_follows_its_marker():
    assert column(set_lemma(SHARED, 3, "inside"), "deps")[3] == "2:obl:inside"
    assert column(set_relation(set_head(SHARED, 3, 2), 3, "compound:prt"), "deps")[3] == "2:obl"


def test_a_new_root_adopts_the_old_one():
    edited = set_head(SHARED, 6, 0)
    assert edited.tree.word(6)[6:9] == (0, "root", "0:root")
    assert edited.tree.word(2)[6:9] == (6, "dep", "6:dep")
    assert set_relation(SHARED, 6, "root") == edited


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        (set_head, (4, 3), "cycle"),
        (set_head, (2, 4), "cycle"),
        (set_head, (4, 4), "its own head"),
        (set_head, (4, 9), "no word 9"),
        (set_head, (0, 2), "no word 0"),
        (set_relation, (2, "obj"), "is the root"),
        (set_relation, (1, "subject"), "not a UD relation"),
        (set_relation, (1, "nsubj:a\tb"), "not a UD relation"),
        (set_upos, (1, "NN"), "not a universal part of speech"),
        (set_features, (1, "Plur"), "not a feature"),
        (set_features, (1, "Case=Nom|Case=Acc"), "twice"),
        (split_word, (1, ["Owls"]), "at least two"),
        (split_word, (1, ["Owls", " "]), "at least two"),
        (merge_words, (2, 2), "at least two"),
    ],
)
def test_refusals(edit, arguments, message):
    with pytest.raises(EditError, match=message):
        edit(SHARED, *arguments)


def test_no_tree():
    with pytest.raises(EditError, match="no tree"):
        set_lemma(Sentence(("a",)), 1, "b")


def test_columns_are_written_in_standard_form():
    edited = set_features(SHARED, 1, "PronType = Rel, Int | NumType=Card  Number=Plur")
    assert edited.tree.word(1).feats == "Number=Plur|NumType=Card|PronType=Int,Rel"
    assert set_features(edited, 1, {}) == set_features(edited, 1, "_") == SHARED
    assert set_upos(SHARED, 1, "noun").tree.word(1).upos == "NOUN"
    assert set_lemma(SHARED, 1, "barn\towl\n").tree.word(1).lemma == "barn owl"


def test_every_label_in_the_menus_is_accepted():
    for relation in {*RELATIONS, *SUBTYPES}:
        assert set_relation(SHARED, 1, relation).tree.word(1).deprel == relation
    for tag in TAGS:
        assert set_upos(SHARED, 1, tag).tree.word(1).upos == tag
    every = {name: ",".join(values) for name, values in FEATURES.items()}
    assert set_features(SHARED, 1, every).tree.word(1).features.keys() == FEATURES.keys()


def test_split_moves_words_tiers_and_alignments():
    sentence = replace(
        SHARED,
        graph=parse_graph("(n / nest~e.1 :actor (o / owl~e.0) :place (b / barn~e.3))"),
        tiers=(*SHARED.tiers, Tier("Gloss", "owl.PL\tmake nest\tin\tbarn.PL\tand\thoot\t.")),
    )
    edited = split_word(sentence, 1, ["Owl", "s"])
    assert edited.words[:3] == ("Owl", "s", "nest")
    assert edited.graph.alignment == {"n": (3,), "o": (1, 2), "b": (5,)}
    assert edited.tiers[0] == sentence.tiers[0]
    assert edited.tiers[1].cells(8)[:3] == ["owl.PL", "_", "make nest"]
    assert column(edited, "misc")[:2] == ["SpaceAfter=No", "_"]
    assert column(edited, "deps")[:2] == ["3:nsubj|7:nsubj", "1:dep"]
    back = merge_words(edited, 1, 2)
    assert (back.words, back.tiers, back.graph) == (sentence.words, sentence.tiers, sentence.graph)


def test_multi_word_tokens_and_empty_nodes():
    merged = merge_words(GAPPED, 3, 4)
    assert merged.words == ("Ana", "va", "al", "mar", "y", "Luis", "también")
    assert [token.id for token in merged.tree.tokens] == ["6.1"]
    assert column(merged, "deps")[-1] == "6.1:advmod"
    again = split_word(merged, 3, ["a", "el"])
    assert again.words == GAPPED.words
    assert again.tree.tokens == GAPPED.tree.tokens
    assert split_word(GAPPED, 1, ["A", "na"]).tree.tokens[1].columns[-2:] == ("3:conj", "CopyOf=3")
    with pytest.raises(EditError, match="cut through the token “al”"):
        merge_words(GAPPED, 4, 5)


def test_a_space_stays_in_a_merged_word_unless_it_is_glued():
    spaced = merge_words(SHARED, 3, 4)
    assert spaced.tree.word(3)[1::5] == ("in barns", 2)
    assert (spaced.words, spaced.positions[3]) == (SHARED.words, (3, 4))
    glued = merge_words(SHARED, 3, 4, glue=True)
    assert glued.words[2] == "inbarns"
    assert glued.text == glued.tree.comment("text") == "Owls nest inbarns and hoot."


def test_words_that_are_tokenised_otherwise_are_left_alone():
    sentence = replace(SHARED, words=("Owls", "nest", "in", "barns", "and", "hoot."))
    edited = split_word(sentence, 6, ["ho", "ot"])
    assert edited.words == sentence.words
    assert [edited.positions[id] for id in (6, 7, 8)] == [(6,)] * 3


def test_alignments_in_unreadable_text_are_not_left_behind():
    with pytest.raises(EditError, match="repair"):
        split_word(replace(SHARED, unreadable={Block.GRAPH: "(x"}), 1, ["Owl", "s"])


def random_edit(sentence, random):
    count = len(sentence.tree.words)
    id = random.randint(1, count)
    form = sentence.tree.word(id).form
    cut = random.randint(0, len(form))
    return random.choice(
        [
            lambda: set_head(sentence, id, random.randint(0, count)),
            lambda: set_relation(sentence, id, random.choice(RELATIONS + SUBTYPES)),
            lambda: split_word(sentence, id, [form[:cut], form[cut:]]),
            lambda: merge_words(sentence, id, id + random.randint(1, 2), glue=cut % 2 == 0),
        ]
    )()


def check(sentence, letters):
    tree = sentence.tree
    written = conllu.write_tree(tree)
    assert conllu.split(written).trees == (written,)
    assert conllu.read_tree(written) == tree
    (root,) = tree.children(0)
    assert len(enhanced.subtree(tree, root.id)) == len(tree.words)
    assert [word.id for word in tree.words if word.relation == "root"] == [root.id]
    assert sentence.words == tree.forms
    assert "".join("".join(form for form, _ in tree.surface()).split()) == letters
    rows = {"0", *(str(word.id) for word in tree.words), *(token.id for token in tree.tokens)}
    for word in tree.words:
        heads = {head for head, _ in enhanced.read(word.deps)}
        assert heads <= rows - {str(word.id)}
        assert "0" not in heads or word.relation in ("root", "conj")
    assert sentence.tiers[-1].cells(len(sentence.words))
    # Each node is named after its first word, whose gloss must stay under it.
    glosses = sentence.tiers[-1].cells(len(sentence.words))
    for var, positions in sentence.graph.alignment.items():
        assert var in "-".join(glosses[position - 1] for position in positions).split("-")


def walk(sentence, random, steps):
    names = [f"w{position}" for position in range(1, len(sentence.words) + 1)]
    alignment = {name: (position,) for position, name in enumerate(names, 1)}
    graph = Graph("w1", dict.fromkeys(names, "thing"), (), alignment)
    sentence = replace(sentence, graph=graph, tiers=(Tier("Gloss", " ".join(names)),))
    letters = "".join("".join(form for form, _ in sentence.tree.surface()).split())
    done = 0
    for _ in range(steps):
        try:
            sentence = random_edit(sentence, random)
        except EditError:
            continue
        done += 1
        check(sentence, letters)
    return done


@pytest.mark.parametrize("sentence", [SHARED, RELATIVE, GAPPED])
def test_random_edits_keep_everything_consistent(sentence):
    assert sum(walk(sentence, Random(seed), 12) for seed in range(60)) > 300


@pytest.mark.parametrize("name", ["en_ewt-ud-dev", "es_pud-ud-test", "cs_pud-ud-test"])
def test_random_edits_on_treebanks(shared, name):
    document, random = load(shared / "ud" / f"{name}.conllu"), Random(1)
    assert sum(walk(document[random.randrange(len(document))], random, 10) for _ in range(60)) > 300
