import random
from dataclasses import replace

import pytest

from core.compare.adjudication import Adjudication
from core.editing import graph_edits
from core.errors import EditError, InputError
from core.formats.document import Document, Entry
from core.formats.load import load, read
from core.formats.penman import format_graph
from core.model import Block, Part, Relation, Status
from tests.compare.graphs import damaged, random_graph
from tests.helpers import graph_sentence


def document(*sentences):
    return Document(tuple(Entry.of(replace(s, number=n)) for n, s in enumerate(sentences, 1)))


def between(words, *graphs):
    work = Adjudication([document(graph_sentence(words, graph)) for graph in graphs])
    return work, list(work.merged())


def titles(work, merged, index=0):
    return [disagreement.title for disagreement in work.disagreements(merged, index)]


def take(work, merged, title, side, index=0):
    (found,) = (d for d in work.disagreements(merged, index) if d.title == title)
    merged[index] = Entry.of(work.take(merged, index, found.question, side)).sentence


def penman(sentence):
    return " ".join(format_graph(sentence.graph).split())


def content(sentence):
    graph = sentence.graph
    return graph.top, graph.concepts, {e.part for e in graph.edges}, set(sentence.relations)


def test_full_agreement_is_accepted_whatever_the_variables():
    work, merged = between("dogs bark", "(a / bark :ARG0 (b / dog))", "(x / bark :ARG0 (a / dog))")
    assert penman(merged[0]) == "(s1b / bark :ARG0 (s1d / dog))"
    assert merged[0].status == Status.ACCEPTED
    assert [(a.sentences, a.identical, a.counts.f1) for a in work.agreement()] == [(1, 1, 100)]


def test_what_is_agreed_is_filled_in_and_the_rest_is_asked():
    work, merged = between(
        "big dogs bark",
        "(b / bark~e.2 :ARG0 (d / dog~e.1 :quant 2 :mod (x / big~e.0)) :aspect state)",
        "(b / bark~e.2 :ARG1 (d / dog~e.0,1 :quant 2) :aspect process)",
    )
    assert penman(merged[0]) == "(s1b / bark :ARG0 (s1d / dog :quant 2))"
    assert merged[0].graph.guessed == {Part("s1b", ":ARG0", "s1d")}
    assert merged[0].why_not_gold
    assert titles(work, merged) == [
        "bark :aspect",
        "dog: attachment",
        "dog: alignment",
        "big: node",
    ]
    choices = work.disagreements(merged, 0)[1].choices
    assert [choice.text for choice in choices] == ["bark :ARG0 dog", "bark :ARG1 dog"]
    for title, side in zip(titles(work, merged), (1, 1, 0, 0), strict=True):
        take(work, merged, title, side)
    assert (
        penman(merged[0])
        == "(s1b / bark :ARG1 (s1d / dog :quant 2 :mod (s1b2 / big)) :aspect process)"
    )
    assert merged[0].graph.alignment == {"s1b": (3,), "s1d": (2,), "s1b2": (1,)}
    assert not merged[0].graph.guessed
    assert not titles(work, merged)


def test_refusing_a_subgraph_is_one_decision_that_survives_saving():
    work, merged = between(
        "Ann ran", '(r / run :ARG0 (p / person :name (n / name :op1 "Ann")))', "(r / run)"
    )
    assert titles(work, merged) == ["person: node"]
    take(work, merged, "person: node", 1)
    assert not titles(work, read(document(*merged).umr_text()))


def test_edits_by_hand_settle_questions_and_are_kept():
    work, merged = between(
        "x", "(r / run :aspect state :place (p / park))", "(r / run :aspect process)"
    )
    merged[0] = graph_edits.set_attribute(merged[0], "s1r", ":aspect", "activity")
    merged[0] = graph_edits.add_node(merged[0], "s1r", ":ARG0", "pig")
    assert titles(work, merged) == ["park: node"]
    take(work, merged, "park: node", 0)
    assert merged[0].graph.concepts == {"s1r": "run", "s1p": "pig", "s1p2": "park"}
    assert merged[0].graph.value("s1r", ":aspect") == "activity"


def test_relations_follow_their_nodes_across_sentences():
    def story(first, again, *relations):
        links = tuple(Relation(*relation.split()) for relation in relations)
        second = graph_sentence("she ran", f"(s2r / run :ARG0 ({again} / person))", relations=links)
        return document(graph_sentence("Ann left", first), second)

    one = story(
        "(s1l / leave :ARG0 (s1a / person) :temporal (s1t / today))",
        "s2a",
        ":coref s1a :same-entity s2a",
        ":temporal s1t :contained s2r",
    )
    work = Adjudication(
        [one, story("(s1l / leave :ARG0 (s1b / person))", "s2b", ":coref s1b :same-entity s2b")]
    )
    merged = list(work.merged())
    assert merged[1].relations == (Relation(":coref", "s1p", ":same-entity", "s2p"),)
    assert not titles(work, merged, 1)
    take(work, merged, "today: node", 0)
    take(work, merged, "run :temporal", 0, 1)
    assert Relation(":temporal", "s1t", ":contained", "s2r") in merged[1].relations


def test_a_node_comes_with_its_alignment_and_relations():
    modal = Relation(":modal", "author", ":full-affirmative", "g")
    one = graph_sentence("try going", "(t / try~e.0 :ARG1 (g / go~e.1))", relations=(modal,))
    work = Adjudication([document(one), document(graph_sentence("try going", "(t / try~e.0)"))])
    taken = work.take_node(work.merged(), 0, "s1g", 0)
    assert taken.graph.words("s1g") == (2,)
    assert taken.relations == (modal._replace(target="s1g"),)
    assert content(work.take_node([taken], 0, "s1g", 1)) == content(work.versions[0][1])


def test_sentences_that_only_some_have_keep_their_place():
    a, b, c, d = (graph_sentence(word, f"(x / {word})") for word in "abcd")
    broken = replace(c, unreadable={Block.GRAPH: "(x / c"})
    work = Adjudication([document(b, d, c), document(a, b, broken)])
    assert [s.words[0] for s in work.merged()] == list("abdc")
    assert [s.graph.top for s in work.merged()] == ["s1a", "s2b", "s3d", "s4c"]
    assert "snt3 cannot be read" in work.notes[0]
    assert work.agreement()[0].sentences == 1


def test_other_tokens_are_no_disagreement():
    one, two = graph_sentence("a b cat", "(c / cat~e.2)"), graph_sentence("ab cat", "(c / cat~e.1)")
    assert Adjudication([document(one), document(two)]).merged()[0].graph.words("s1c") == (3,)


def test_refusals():
    with pytest.raises(InputError, match="no sentence in common"):
        Adjudication([document(graph_sentence(word, "(x / y)")) for word in "ab"])
    work, merged = between("x", "(r / run)", "(r / ran)")
    with pytest.raises(EditError, match="in their order"):
        work.disagreements([graph_sentence("other", "(x / y)")], 0)
    with pytest.raises(EditError, match="does not parse"):
        work.take_all([replace(merged[0], typed={Block.GRAPH: "("})], 0, 0)


def settle(work, merged, index, chance, side=None):
    """Answer in any order, as one annotator or at random."""
    while choices := [
        (disagreement.question, who)
        for disagreement in work.disagreements(merged, index)
        for choice in disagreement.choices
        for who in choice.sides
        if side in (None, who)
    ]:
        merged[index] = work.take(merged, index, *chance.choice(choices))


def test_always_taking_one_side_gives_that_sides_graph():
    chance = random.Random(0)
    for _ in range(40):
        graph = random_graph(chance, 6)
        graphs = graph, damaged(graph, chance, 0.3), random_graph(chance, chance.randint(1, 8))
        work, start = between("x", *map(format_graph, graphs))
        for side, version in work.versions[0].items():
            merged = start.copy()
            settle(work, merged, 0, chance, side)
            assert content(merged[0]) == content(version)
            assert not merged[0].graph.guessed
            assert content(work.take_all(start, 0, side)) == content(version)
        settle(work, start, 0, chance)
        assert not Entry.of(start[0]).sentence.unreadable


def test_four_real_annotators(shared):
    work = Adjudication([load(path) for path in shared.glob("two-annotators/mf*.umr")])
    merged = list(work.merged())
    for index, versions in enumerate(work.versions):
        settle(work, merged, index, random.Random(0), 2)
        assert content(merged[index]) == content(versions[2])
