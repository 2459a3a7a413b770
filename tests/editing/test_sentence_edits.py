import random
from collections import Counter
from dataclasses import replace

import pytest

from core.editing.sentence_edits import (
    delete_sentence,
    insert_sentence,
    merge_sentences,
    split_sentence,
)
from core.editing.session import Session
from core.editing.word_edits import tier_from
from core.errors import EditError
from core.formats.document import Document, Entry
from core.formats.load import load, read
from core.model import Block, Edge, Graph, Kind, Part, Relation, Sentence, Tier, Tree, Word
from tests.helpers import graph_sentence


def document_of(*sentences):
    return Document(tuple(map(Entry.of, sentences)))


def after(document, outcome):
    return replace(document, entries=tuple(outcome.entries))


def story():
    return document_of(
        graph_sentence(
            "Ann came and sat",
            '(s1a / and~e.2 :op1 (s1c / come-01~e.1 :ARG1 (s1p / person~e.0 :wiki "s2l"))'
            " :op2 (s1s / sit-01~e.3 :ARG1 s1p))",
            relations=(Relation(":temporal", "s1c", ":after", "s1s"),),
            tiers=(Tier("Gloss", "A come.PST and sit.PST"), Tier("Translation", "Anna kam")),
        ),
        graph_sentence(
            "s2l left",
            '(s2l / leave-11~e.1 :ARG0 (s2p / person~e.0 :wiki "s2l"))',
            number=2,
            relations=(
                Relation(":coref", "s1p", ":same-entity", "s2p"),
                Relation(":temporal", "s1s", ":after", "s2l"),
            ),
        ),
    )


def test_inserting_renumbers_variables_but_not_words_or_strings():
    document = after(story(), insert_sentence(story(), 1, "It  rained"))
    assert [(s.number, s.words[0]) for s in document] == [(1, "Ann"), (2, "It"), (3, "s2l")]
    assert document[2].graph.alignment == {"s3l": (2,), "s3p": (1,)}
    assert document[2].graph.value("s3p", ":wiki") == '"s2l"'
    assert document[2].relations[0] == Relation(":coref", "s1p", ":same-entity", "s3p")
    assert "(s3s0 / sentence" in document.entries[2].source


def test_guesses_and_text_that_does_not_parse_are_renumbered_too():
    sentence = graph_sentence("go", "(s1g / go)", typed={Block.GRAPH: "(s1g / go :mod"})
    sentence = replace(sentence, graph=replace(sentence.graph, guessed=frozenset({Part("s1g")})))
    moved = insert_sentence(document_of(sentence), 0, "Now").entries[1].sentence
    assert moved.graph.guessed == {Part("s2g")}
    assert moved.typed == {Block.GRAPH: "(s2g / go :mod"}


def test_renumbering_avoids_a_misnumbered_variable():
    document = document_of(
        graph_sentence("a", "(s3d / dog)"),
        graph_sentence("b", "(s2d / duck)", number=2),
        graph_sentence(
            "c", "(s9e / egg)", number=9, relations=(Relation(":coref", "s2d", ":subset", "s3d"),)
        ),
    )
    document = after(document, insert_sentence(document, 1, "new"))
    assert [s.number for s in document] == [1, 2, 3, 9]
    assert document[3].relations == (Relation(":coref", "s3d2", ":subset", "s3d"),)


def test_deleting_says_which_relations_went():
    outcome = delete_sentence(story(), 0)
    assert outcome.notes == ("2 relations to its nodes, in other sentences, went too.",)
    assert list(outcome.entries[0].sentence.graph.concepts) == ["s1l", "s1p"]
    assert not outcome.entries[0].sentence.relations


def test_splitting_a_coordination_links_the_shared_subject_by_coreference():
    outcome = split_sentence(story(), 0, 3)
    first, second, third = after(story(), outcome)
    assert list(first.graph.concepts.values()) == ["come-01", "person"]
    assert second.graph.concepts == {"s2s": "sit-01", "s2p2": "person"}
    assert second.graph.words("s2s") == (1,)
    assert set(second.relations) == {
        Relation(":temporal", "s1c", ":after", "s2s"),
        Relation(":coref", "s1p", ":same-entity", "s2p2"),
    }
    assert Relation(":temporal", "s2s", ":after", "s3l") in third.relations
    assert second.tiers == (Tier("Gloss", "sit.PST"),)
    assert first.status == second.status == "in-progress"
    assert "Translation" in outcome.notes[0]


def test_splitting_reports_the_edges_it_cuts():
    assert "The edge come-01 :ARG1 person was cut." in split_sentence(story(), 0, 1).notes


def test_merging_keeps_both_graphs_and_what_could_not_be_read():
    document = story()
    source = document.entries[1].source.replace("# alignment:", "# alignment:\ns2x: 9-1")
    document = replace(document, entries=(document.entries[0], Entry(source, 2)))
    (merged,) = after(document, merge_sentences(document, 0))
    assert merged.graph.words("s1l") == (6,)
    assert Part(merged.graph.top) in merged.graph.guessed
    assert Relation(":coref", "s1p", ":same-entity", "s1p2") in merged.relations
    assert merged.tiers[0].cells(6) == ["A", "come.PST", "and", "sit.PST", "_", "_"]
    assert merged.comments[Block.GRAPH] == ("# s2x: 9-1",)


def test_refusals():
    broken = document_of(graph_sentence("a b", "(s1a / a)", typed={Block.GRAPH: "("}))
    for attempt in (
        lambda: split_sentence(story(), 0, 0),
        lambda: split_sentence(broken, 0, 1),
        lambda: merge_sentences(story(), 1),
        lambda: insert_sentence(story(), 0, "  "),
    ):
        with pytest.raises(EditError):
            attempt()


def test_a_new_sentence_gets_the_files_line_ends():
    document = read(story().umr_text().replace("\n", "\r\n"))
    text = after(document, split_sentence(document, 0, 2)).umr_text()
    assert text.count("\n") == text.count("\r\n")


def random_document(rng):
    """Every word and concept is unique, and names its node, so all can be traced."""
    sentences, known = [], []
    for number in range(1, rng.randint(2, 5)):
        words = tuple(f"w{number}x{n}" for n in range(rng.randint(1, 6)))
        variables = [f"s{number}w{n + 1}" for n in range(len(words))]
        order = rng.sample(variables, len(variables))
        edges = [Edge(rng.choice(order[:n]), ":mod", order[n]) for n in range(1, len(order))]
        if len(order) > 2:
            edges.append(Edge(order[-1], ":topic", order[1], Kind.REFERENCE))
        alignment = {var: (n,) for n, var in enumerate(variables, 1)}
        graph = Graph.build(order[0], dict(zip(variables, words, strict=True)), edges, alignment)
        relations = tuple(Relation(":temporal", v, ":after", rng.choice(order)) for v in known[-2:])
        heads = {edge.target: alignment[edge.source][0] for edge in edges if edge.role == ":mod"}
        tree = Tree(
            tuple(
                Word(n, word, head=heads.get(var, 0), deprel="dep" if var in heads else "root")
                for n, (var, word) in enumerate(zip(variables, words, strict=True), 1)
            ),
            comments=(f"# text = {' '.join(words)}",),
        )
        tiers = (tier_from("Gloss", [f"{word} gloss" for word in words]),)
        sentences.append(Sentence(words, number, {}, tiers, graph, relations, tree))
        known += order
    return document_of(*sentences)


def temporal_facts(document):
    concepts = {var: c for sentence in document for var, c in sentence.graph.concepts.items()}
    relations = (r for sentence in document for r in sentence.relations if r.group == ":temporal")
    return Counter((concepts[r.source], concepts[r.target]) for r in relations)


def assert_sound(document):
    defined = set()
    for number, sentence in enumerate(document, 1):
        assert (sentence.number, sentence.unreadable) == (number, {})
        graph = sentence.graph
        assert defined.isdisjoint(graph.concepts)
        defined.update(graph.concepts)
        assert all(var[1 : len(str(number)) + 1] == str(number) for var in graph.concepts)
        assert all({r.source, r.target} <= defined for r in sentence.relations)
        aligned = {graph.concepts[v]: [sentence.words[p - 1] for p in ps]
                   for v, ps in graph.alignment.items() if ps}  # fmt: skip
        assert aligned == {word: [word] for word in sentence.words if word[0] == "w"}
        for tier in sentence.tiers:
            glosses = [f"{word} gloss" if word[0] == "w" else "_" for word in sentence.words]
            assert tier.cells(len(sentence.words)) == glosses
        if tree := sentence.tree:
            assert tree.forms == sentence.words == tuple(tree.comment("text").split())
            assert [word.deprel for word in tree.children(0)] == ["root"]
            reached = [0]
            for id in reached:
                reached += [word.id for word in tree.children(id)]
            assert len(reached) == len(tree.words) + 1


@pytest.mark.parametrize("seed", range(30))
def test_any_run_of_edits_keeps_the_document_sound_and_undoes_exactly(seed, tmp_path):
    rng = random.Random(seed)
    session = Session(replace(random_document(rng), path=tmp_path / "text.umr"))
    session.save()
    original = session.document.entries
    for _ in range(6):
        document = session.document
        index = rng.randrange(len(document))
        facts, size = temporal_facts(document), len(document[index].words)
        kind = rng.choice(["insert", "delete", "split", "split", "merge"])
        if kind == "split" and size > 1:
            outcome = split_sentence(document, index, rng.randrange(1, size))
        elif kind == "merge" and index + 1 < len(document):
            outcome = merge_sentences(document, index)
        elif kind == "delete" and len(document) > 1:
            outcome = delete_sentence(document, index)
            gone = set(document[index].words)
            facts = Counter({pair: n for pair, n in facts.items() if gone.isdisjoint(pair)})
        else:
            outcome = insert_sentence(document, index, "new one")
        session.replace_entries(kind, outcome.entries)
        assert_sound(session.document)
        assert temporal_facts(session.document) == facts
    session.save()
    session.save_trees()
    assert list(load(tmp_path / "text.umr")) == list(session.document)
    while session.undo():
        pass
    assert session.document.entries == original
    session.close()


def test_a_dangling_name_does_not_come_to_mean_another_node():
    dangling = (Relation(":coref", "s2d", ":same-entity", "s2c"),)
    document = document_of(
        graph_sentence("dog", "(s1d / dog)"),
        graph_sentence("cat", "(s2c / cat)", number=2, relations=dangling),
    )
    _, dog, cat = after(document, insert_sentence(document, 0, "new"))
    assert (dog.graph.top, cat.relations[0].source) == ("s2d", "s3d")
