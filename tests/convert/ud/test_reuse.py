"""What other drafts and the editor borrow: restyling, completion and proposals."""

from dataclasses import replace

import pytest

from core.convert.ud import complete, generic_roles, partial_style, propose
from core.errors import EditError
from core.formats.penman import parse_graph
from core.model import Draft, Evidence, Options, Part
from tests.convert.ud.trees import assert_same, sentence
from tests.helpers import graph_sentence

ENGLISH = Options("en")
SENTENCE = sentence(
    "Ada/PROPN/4/nsubj Quill/PROPN/1/flat may/AUX/4/aux buy/VERB/0/root/inf"
    " old/ADJ/6/amod boats=boat/NOUN/4/obj/pl in/ADP/8/case Norway/PROPN/4/obl"
)


def test_generic_roles_keep_evidence_and_guesses():
    graph = parse_graph(
        "(g / give-01 :ARG0 (n / nun :ARG0-of (s / see-01)) :ARG1 (m / milk) :ARG2 (c / cat"
        " :ARG1-of (h / have-mod-91 :ARG2 (o / old))))"
    ).changed(guessed=[Part("g", ":ARG2", "c")])
    draft = generic_roles(Draft(graph, {Part("s", ":ARG0", "n"): Evidence("model")}))
    assert_same(
        draft.graph,
        "(g / give-01 :actor (n / nun :experiencer-of (s / see-01)) :theme (m / milk)"
        " :recipient (c / cat :ARG1-of (h / have-mod-91 :ARG2 (o / old))))",
    )
    assert draft.graph.guessed == {Part("g", ":recipient", "c")}
    assert draft.evidence == {Part("s", ":experiencer", "n"): Evidence("model")}


def test_generic_roles_never_give_a_node_one_role_twice():
    graph = parse_graph("(e / equal-01 :ARG1 (a / apple) :ARG2 (b / pear))")
    roles = [edge.role for edge in generic_roles(Draft(graph)).graph.edges]
    assert len(set(roles)) == 2
    assert not any(role.startswith(":ARG") for role in roles)


def test_partial_style_keeps_pronouns_and_modals():
    graph = parse_graph(
        "(s / see-01 :aspect state :modal-strength neutral-affirmative"
        " :ARG0 (p / person :refer-person 1st :refer-number plural)"
        " :ARG1 (r / run-02 :modal-strength full-affirmative :ARG0 (c / cat :refer-number plural)))"
    )
    draft = partial_style(Draft(graph, {Part("s", ":aspect", "state"): Evidence()}))
    assert_same(
        draft.graph,
        "(s / see-01 :modal-strength neutral-affirmative :ARG1 (r / run-02 :ARG0 (c / cat))"
        " :ARG0 (p / person :refer-person 1st :refer-number plural))",
    )
    assert not draft.evidence


def test_completion_reads_the_tree_and_changes_nothing_given():
    graph = parse_graph(
        "(b / buy-01~e.3 :polarity - :ARG0 (p / person~e.0 :name (n / name))"
        " :ARG1 (t / boat~e.5 :ARG1-of (r / rot-01 :aspect activity)))"
    )
    draft = complete(SENTENCE, Draft(graph), ENGLISH)
    assert_same(
        draft.graph,
        "(b / buy-01 :polarity - :aspect performance :modal-strength neutral-negative"
        " :ARG0 (p / person :name (n / name)) :ARG1 (t / boat :refer-number plural"
        " :ARG1-of (r / rot-01 :aspect activity :modal-strength full-affirmative)))",
    )
    assert draft.evidence[Part("t", ":refer-number", "plural")].words == (6,)
    assert complete(SENTENCE, draft, ENGLISH) == draft


def test_completion_without_a_tree_guesses_aspect():
    bare = graph_sentence("Run", "(r / run-02~e.0)")
    graph = complete(bare, Draft(bare.graph), ENGLISH).graph
    assert graph.guessed == {Part("r", ":aspect", "performance")}


ADA = '(p / person :name (n / name :op1 "Ada" :op2 "Quill"))'


@pytest.mark.parametrize("has_tree", [True, False])
@pytest.mark.parametrize(
    ("positions", "penman", "role"),
    [
        ((1, 2), ADA, ":ARG0"),
        ((6,), "(b / boat :refer-number plural)", ":ARG1"),
        ((8,), '(c / country :name (n / name :op1 "Norway"))', ":place"),
    ],
)
def test_proposals_with_and_without_a_tree(has_tree, positions, penman, role):
    started = replace(SENTENCE, graph=parse_graph("(s1b / buy-01~e.3)"))
    started = started if has_tree else replace(started, tree=None)
    graph, proposed = propose(started, ENGLISH, positions, "s1b")
    assert_same(graph, penman)
    assert proposed == role
    assert graph.words(graph.top) == positions
    assert "s1b" not in graph.concepts


def test_one_word_of_a_name_brings_the_whole_name():
    graph, role = propose(SENTENCE, ENGLISH, [2], None)
    assert_same(graph, ADA)
    assert role == ""


def test_a_proposed_role_is_free_and_fits_its_parent():
    graph = parse_graph("(a / and :op1 (b / buy-01~e.3 :ARG1 (x / thing)) :op2 (t / boat~e.5))")
    started = replace(SENTENCE, graph=graph)
    assert propose(started, ENGLISH, [6], "b")[1] == ":ARG2"
    assert propose(started, ENGLISH, [6], "a")[1] == ":op3"
    assert propose(started, ENGLISH, [5], "t")[1] == ":mod"
    assert propose(started, ENGLISH, [4], "t")[1] == ":ARG1-of"


def test_any_span_gives_a_proposal():
    started = replace(SENTENCE, graph=parse_graph("(b / buy-01~e.3)"))
    for version in (started, replace(started, tree=None)):
        for first in range(1, 9):
            for last in range(first, 9):
                graph, role = propose(
                    version, Options("en", "generic"), range(first, last + 1), "b"
                )
                assert role.startswith(":")
                assert set(graph.words(graph.top)) & set(range(first, last + 1))
    with pytest.raises(EditError):
        propose(started, ENGLISH, [99], "b")
