from dataclasses import replace

import pytest

from core.discourse.mentions import Sort, mention_of
from core.discourse.modality import implied_modals
from core.discourse.proposals import proposals, roles_for
from core.discourse.structure import chains, links_around, outline
from core.editing.relation_edits import add_relations, change_relation, relation_of, remove_relation
from core.errors import EditError
from core.formats.document import Document, Entry
from core.model import Block, Relation
from tests.helpers import graph_sentence

SHE = "person~e.0 :refer-person 3rd :refer-number singular"
SENTENCES = [
    graph_sentence(
        "Ann Lee bought books",
        '(s1b / buy-01~e.2 :ARG0 (s1p / person :name (s1n / name :op1 "Ann" :op2 "Lee"))'
        " :ARG1 (s1k / book~e.3 :refer-number plural))",
        relations=(Relation(":temporal", "DCT", ":before", "s1b"),),
    ),
    graph_sentence(
        "She read today",
        f"(s2r / read-01~e.1 :ARG0 (s2p / {SHE}) :temporal (s2t / today~e.2))",
        number=2,
        relations=(Relation(":coref", "s1p", ":same-entity", "s2p"),),
    ),
    graph_sentence(
        "Lee slept",
        '(s3s / sleep-01~e.1 :ARG0 (s3p / person :name (s3n / name :op1 "Lee")))',
        number=3,
        relations=(
            Relation(":coref", "s3p", ":same-entity", "s2p"),
            Relation(":temporal", "s1b", ":after", "s3s"),
            Relation(":temporal", "s3s", ":before", "s1b"),
        ),
    ),
]
DOCUMENT = Document(tuple(map(Entry.of, SENTENCES)))
BARE = Document(tuple(Entry.of(replace(sentence, relations=())) for sentence in SENTENCES))


def test_nodes_are_known_by_their_words():
    assert mention_of(DOCUMENT, 2, "s1p").caption == "Ann Lee (person, snt1)"
    assert mention_of(DOCUMENT, 0, "s2p").sort is Sort.UNKNOWN


@pytest.mark.parametrize(
    ("index", "var", "triple"),
    [
        (1, "s2p", "s1p :same-entity s2p"),
        (2, "s3p", "s1p :same-entity s3p"),
        (1, "s2r", "s2t :contained s2r"),
        (1, "s2t", "document-creation-time :depends-on s2t"),
        (0, "s1b", "author :full-affirmative s1b"),
    ],
)
def test_the_likeliest_relation_comes_first(index, var, triple):
    best = proposals(BARE, index, var)[0].relation
    assert " ".join(best[1:]) == triple
    assert roles_for(best)[0].name == best.role


def test_a_relation_that_is_there_is_not_proposed():
    coref = [p for p in proposals(DOCUMENT, 1, "s2p") if p.relation.group == ":coref"]
    assert "s1p" not in [proposal.partner.var for proposal in coref]


@pytest.mark.parametrize(
    ("graph", "triples"),
    [
        ("(g / go :aspect state)", ""),
        ("(g / go :modstr FullNeg)", "root :modal author, author :full-negative g"),
        ("(w / want :ARG1 (g / go :modal-predicate w))", "w :unspecified g"),
        (
            "(s / say :ARG0 (p / Ann) :ARG1 (g / go :quote s :modal-strength neutral-affirmative))",
            "root :modal author, author :full-affirmative p, p :neutral-affirmative g",
        ),
        (
            "(s / stay :condition (r / rain :modal-strength full-negative))",
            "root :modal author, author :neutral-affirmative have-condition-91, "
            "have-condition-91 :full-negative r",
        ),
    ],
)
def test_implied_modal_triples_are_offered_once(graph, triples):
    sentence = graph_sentence("x", graph)
    implied = implied_modals(sentence)
    assert ", ".join(" ".join(triple[1:]) for triple in implied) == triples
    assert implied_modals(replace(sentence, relations=tuple(implied))) == []


def test_chains_and_outlines():
    links = links_around(DOCUMENT, 1, 5)
    assert [[b.mention.text for b in chain] for chain in chains(links, 1)] == [
        ["Ann Lee", "She", "Lee"]
    ]
    assert [(b.depth, b.role, b.mention.text, b.again) for b in outline(links, ":temporal")] == [
        (0, "", "document-creation-time", False),
        (1, ":before", "bought", False),
        (2, ":after", "slept", False),
        (3, ":before", "bought", True),
    ]


def test_a_typed_triple_finds_its_group_and_spelling():
    assert relation_of(BARE, 1, "AUTH", "FullAff", "s2r") == Relation(
        ":modal", "author", ":full-affirmative", "s2r"
    )
    assert relation_of(BARE, 1, "s1k", "contains", "s2p").group == ":coref"
    assert relation_of(BARE, 1, "s2t", "contains", "s2r").group == ":temporal"
    for triple in ("s3s after s2r", "s1b near s2r", "s1b same-entity s1p", "auhtor modal s2r"):
        with pytest.raises(EditError):
            relation_of(BARE, 1, *triple.split())


def test_adding_changing_and_removing():
    sentence = SENTENCES[1]
    (old,), new = sentence.relations, Relation(":temporal", "s1b", ":after", "s2r")
    assert add_relations(sentence, [new, old]).relations == (old, new)
    assert change_relation(sentence, old, new).relations == (new,)
    assert remove_relation(sentence, old).relations == ()
    with pytest.raises(EditError, match="already"):
        add_relations(sentence, [old])
    with pytest.raises(EditError, match="does not parse"):
        add_relations(replace(sentence, unreadable={Block.DOCUMENT: "(("}), [new])
