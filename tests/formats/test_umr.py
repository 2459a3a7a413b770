from dataclasses import replace

import pytest

from core.editing import graph_edits as edits
from core.formats.alignment import format_ranges, parse_line
from core.formats.document import Entry
from core.formats.load import load, read
from core.formats.meta import format_meta, parse_meta
from core.formats.umr import split, split_blocks
from core.formats.umr_writer import write_sentence
from core.model import ALIGNMENT, Block, Part, Relation
from tests.samples import RULE, STORY


def edited(text, index, edit, *args):
    document = read(text)
    entries = list(document.entries)
    entries[index] = entries[index].changed(edit(document[index], *args))
    return replace(document, entries=tuple(entries)).umr_text()


def test_reads_every_part_of_a_sentence():
    first = read(STORY)[0]
    assert first.words[:3] == ("Ann", "woke", "up")
    assert first.meta == {"sent_id": "story-1", "type": "full"}
    assert first.tiers[0].cells(8)[1] == "wake.PST"
    assert first.tiers[1].is_translation
    assert first.graph.concepts["s1f"] == "#Forn"
    assert first.graph.alignment["s1n"] == ()
    assert first.relations[1] == Relation(":temporal", "s1w", ":after", "s1p2")


def test_an_empty_graph_block_does_not_shift_later_graphs():
    assert [s.graph.top for s in read(STORY)] == ["s1a", "", "s3l"]


@pytest.mark.parametrize(
    ("line", "positions"),
    [
        ("s1a: 6-6, 8-8", (6, 8)),
        ("s1a :2-3", (2, 3)),
        ("s1a: 4-4-6-6", (4, 6)),
        ("s1a: -1--1", ()),
        ("s1a: 0-0  # why", ()),
        ("s1a: 3-2", None),
        ("s1a: 1-999999999", None),
        ("s1a: undefined", None),
    ],
)
def test_alignment_lines(line, positions):
    assert parse_line(line) == ("s1a", positions)


def test_discontinuous_spans_are_not_garbled():
    assert format_ranges((2, 3, 6, 8)) == "2-3,6-6,8-8"
    assert "s1p2: 5-5,8-8\n" in edited(STORY, 0, edits.align, "s1w", [2])


def test_a_changed_concept_rewrites_the_graph_block_alone():
    before, after = STORY, edited(STORY, 0, edits.set_concept, "s1w", "wake-up-02")
    for marker, side in (("# sentence level graph:", 0), ("# alignment:", 2)):
        assert after.partition(marker)[side] == before.partition(marker)[side]
    assert "(s1w / wake-up-02" in after


def test_glosses_ids_comments_odd_concepts_and_keywords_survive_an_edit():
    after = edited(STORY, 0, edits.add_node, "s1w", ":manner", "slow", [3])
    for kept in (
        "sent_id = story-1",
        "Word Gloss (en): Ann\twake.PST",
        "# checked against",
        "/ #Forn)",
    ):
        assert kept in after
    assert ":aspect performance\n" in after
    assert ":polarity -)" in after


def test_an_edit_keeps_windows_line_ends():
    after = edited(STORY.replace("\n", "\r\n"), 1, edits.add_node, None, "", "well", [1])
    assert "\n" not in after.replace("\r\n", "")
    assert read(after)[1].graph.alignment == {"s2w": (1,)}


def test_alignment_lines_that_cannot_be_read_are_kept():
    text = STORY.replace("s3p: 1-1", "s3p: 2-1\ns3zz: 1-1")
    after = edited(text, 2, edits.align, "s3l", [1, 2])
    assert "s3p: 2-1\ns3zz: 1-1\ns3l: 1-2\n" in after


def test_nodes_after_an_early_bracket_do_not_vanish():
    text = STORY.replace("(s3l / leave-11 :ARG0", "(s3l / leave-11) :ARG0")
    sentence = read(text)[2]
    assert "s3p" in sentence.graph.concepts
    assert sentence.why_not_gold == "its graph cannot be read"
    assert "(s3l / leave-11) :ARG0 (s3p" in edited(text, 2, lambda s: s.with_meta(note="x"))


def test_triples_after_a_misplaced_bracket_do_not_vanish():
    text = STORY.replace(":same-entity s3p))", ":same-entity s3p)))")
    sentence = read(text)[2]
    assert len(sentence.relations) == 2
    assert Block.DOCUMENT in sentence.unreadable
    assert "(s1p2 :after s3l)" in edited(text, 2, edits.set_concept, "s3l", "go-02")


@pytest.mark.parametrize(
    "text",
    [
        "# :: snt1\tDogs bark\n\n# sentence level graph:\n(s1b / bark)\n\n# :: snt2\tCats\n",
        "# sent_id = a\n# :: snt1\nWords: Dogs bark\n# sentence level graph:\n(s1b / bark)\n"
        "# sent_id = b\n# :: snt1\nWords: Cats\n",
        f"My corpus\n\n{RULE}\n# meta-info\nWords: Dogs bark\n\n# sentence level graph:\n(s1b / bark)\n"
        f"{RULE}\n# meta-info\nWords: Cats\n\n# sentence level graph:\n()\n\n{RULE}\n",
        "# :: snt1\ntx Dogs bark\nge dog.PL bark\n\n(s1b / bark)\n\n# :: snt2\ntx Cats\n",
    ],
)
def test_dialects(text):
    document = read(text)
    assert [(s.words, s.graph.top) for s in document] == [
        (("Dogs", "bark"), "s1b"),
        (("Cats",), ""),
    ]
    assert document.umr_text() == text
    after = read(edited(text, 1, edits.add_node, None, "", "cat", [1]))
    assert [(s.words, list(s.graph.concepts.values())) for s in after] == [
        (("Dogs", "bark"), ["bark"]),
        (("Cats",), ["cat"]),
    ]


@pytest.mark.parametrize(
    "note", ['a :: b = "c"', "two\nlines\r\n", " \\ ", ":::", "\u2028\x85", "1"]
)
def test_free_text_survives_on_the_meta_line(note):
    line = format_meta({"note": note, "status": "flagged"})
    assert len(line.splitlines()) == 1
    assert line.count("::") == 2
    assert parse_meta(line) == {"note": note, "status": "flagged"}


def test_guesses_and_typed_text_are_stored():
    sentence = read(STORY)[0]
    guessed = {
        Part("s1a"),
        Part("s1w", ALIGNMENT),
        Part("s1n", ":op1", '"Ann"'),
        Part("s1a", ":op1", "s1w"),
    }
    typed = {Block.GRAPH: "(s1a / and\n\n  # alignment:\n  :op1 ("}
    sentence = replace(sentence, graph=sentence.graph.changed(guessed=guessed), typed=typed)
    assert Entry(write_sentence(sentence), 9).sentence == sentence


def test_every_real_file_is_saved_byte_for_byte(shared):
    paths = [*shared.rglob("*.umr"), *shared.glob("umr/other-tools/*.txt")]
    assert len(paths) > 600
    for path in paths:
        document, data = load(path), path.read_bytes()
        assert document.umr_text().encode() == data, path
        assert len(document) == data.count(b"# sentence level graph"), path


def test_editing_real_sentences_changes_only_what_was_edited(shared):
    count = 0
    for path in sorted(shared.rglob("*.umr")):
        if "english" in path.parts:
            continue
        for entry in load(path).entries[:8]:
            old = entry.sentence
            if old.graph and Block.GRAPH not in old.unreadable:
                new = edits.add_node(old, old.graph.top, ":mod", "extra", [1][: len(old.words)])
                assert entry.changed(new).sentence == new, path
                count += 1
    assert count > 500


@pytest.mark.parametrize("size", [1, 7, 90, 700])
def test_blocks_may_end_anywhere(size):
    text = f"\ufeffTitle\r\n{STORY}{STORY.replace(RULE, '')}{RULE}\n"
    assert split_blocks(text[n : n + size] for n in range(0, len(text), size)) == split(text)
