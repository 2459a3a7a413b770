from dataclasses import replace

import pytest

from core.check.file import validate_text
from core.check.history import Record
from core.check.problem import ERROR, HINT
from core.check.sentence import check_sentence
from core.formats.document import Document, Entry
from core.formats.load import read
from core.lexicon.lexicon import Lexicon
from core.lexicon.project import add_label
from core.model import Part, Relation
from tests.check.sample import SOUND, spoiled
from tests.check.test_file import AFTER, CASES, SAME, TEA
from tests.helpers import tree_sentence


def problems(document, lexicon=None):
    lexicon = lexicon or Lexicon("en")
    return [(n, p) for n in range(len(document)) for p in check_sentence(document, n, lexicon)]


def edited(document, index, sentence):
    entries = list(document.entries)
    entries[index] = entries[index].changed(sentence)
    return replace(document, entries=tuple(entries))


# A doubled header line opens a new sentence in the window.
@pytest.mark.parametrize("case", [c for c in CASES if len(read(spoiled(*c[2:]))) == 2])
def test_the_window_and_the_command_agree_but_for_layout(case):
    text = spoiled(*case[2:])
    document = read(text)
    starts = document.first_lines()
    shown = {(p.check, starts[n] + p.line - 1, p.message) for n, p in problems(document)}
    listed = {(p.check, p.line, p.message) for p in validate_text(text, Lexicon("en"), HINT)}
    assert shown <= listed
    is_layout = case in CASES[:10] or "heading" in case[0] or "# green" in case
    assert is_layout or case[0] in {check for check, _, _ in shown}


@pytest.mark.parametrize(
    "changes",
    [
        ("activity", "Activity"),
        ("activity", "activty"),
        ("activity", '"activity"'),
        (":refer-number singular", ":ref-number singular"),
        ("singular", "SG"),
        (":ARG1", ":arg1"),
        ('"Ada"', "Ada"),
        (':op1 "Ada"', ':op2 "Ada"'),
        (":aspect activity", ":aspect activity :aspect activity"),
        ("performance)", "performance))"),
        ("\ns1n: 0-0", ""),
        ("document-creation-time", "DCT"),
        (":full-affirmative", ":FullAff"),
        (SAME, SAME + SAME),
        (SAME + "))", SAME),
    ],
)
def test_a_fix_restores_the_sound_sentence(changes):
    document = read(spoiled(*changes))
    ((index, problem),) = problems(document)
    mended = edited(document, index, problem.fix.apply(document[index]))
    assert list(mended) == list(read(SOUND))
    assert problems(mended) == []


@pytest.mark.parametrize(
    "changes", [("/ tea", "/ tea :mod s1b"), ("/ person", "/ person :mod s1t")]
)
def test_rearranging_a_cycle_or_forward_reference_keeps_the_meaning(changes):
    document = read(spoiled(*changes))
    ((_, problem),) = problems(document)
    mended = edited(document, 0, problem.fix.apply(document[0]))
    assert problems(mended) == []
    assert {e.part for e in mended[0].graph.edges} == {e.part for e in document[0].graph.edges}
    assert mended[0].graph.alignment == document[0].graph.alignment


def test_a_problem_points_at_its_part_or_relation():
    (_, role), (_, link) = problems(read(spoiled(":ARG1", ":ARG6", ":after", ":during")))
    assert role.part == Part("s1b", ":ARG6", "s1t")
    assert link.relation == Relation(":temporal", "s1b", ":during", "s2d")


def test_no_fix_is_offered_that_would_overwrite_unreadable_text():
    found = problems(read(spoiled("performance)", "Performance")))
    assert {p.check for _, p in found} == {"missing-closing-bracket", "value-wrong-chars"}
    assert not any(p.fix for _, p in found)


@pytest.mark.parametrize(
    "changes", [(":ARG1", ":beverage"), ("activity", "sudden"), ("buy-01", "buy-77"),
                (":after", ":during"), ("/ tea", "/ #Tea")],
)  # fmt: skip
def test_an_unknown_label_can_be_adopted(tmp_path, changes):
    document = read(spoiled(*changes))
    ((_, problem),) = problems(document)
    add_label(tmp_path, *problem.unknown)
    assert problems(document, Lexicon("en", tmp_path)) == []


def test_an_edit_to_an_earlier_sentence_is_noticed_and_so_is_its_undo():
    document, lexicon = read(SOUND), Lexicon("en")
    assert check_sentence(document, 1, lexicon) == []
    renamed = replace(document[0], graph=document[0].graph.renamed({"s1p": "s1x"}))
    (problem,) = check_sentence(edited(document, 0, renamed), 1, lexicon)
    assert problem.check == "unknown-node-id"
    assert check_sentence(document, 1, lexicon) == []


def test_later_sentences_do_not_count_even_once_they_are_indexed():
    document = read(spoiled("affirmative s1b", "affirmative s2d") + SOUND)
    check_sentence(document, 3, Lexicon())
    assert [p.check for p in check_sentence(document, 0, Lexicon())] == ["unknown-node-id"]


def test_after_an_edit_no_other_sentence_is_read_again(monkeypatch):
    document = read(SOUND + spoiled(TEA, ":ARG1 (s1t / milk)"))
    check_sentence(document, 3, Lexicon())
    skimmed, skim = [], Record.skim
    monkeypatch.setattr(Record, "skim", lambda entry: skimmed.append(entry) or skim(entry))
    check_sentence(edited(document, 2, document[2].with_meta(note="x")), 2, Lexicon())
    assert skimmed == []


def test_the_document_level_is_only_suggested_until_it_is_begun():
    def severity(*changes):
        ((_, problem),) = problems(read(spoiled(*changes)))
        assert problem.check == "missing-temporal"
        return problem.severity

    assert severity(f":temporal ({AFTER})", "") == HINT
    assert severity(AFTER, "(s1b :after s2p)") == ERROR


def test_with_a_tree_only_content_words_need_a_node():
    sentence = tree_sentence("The the DET _ 3 det\nhot hot ADJ _ 3 amod\ntea tea NOUN _ 0 root")
    assert problems(Document((Entry.of(sentence),))) == []
    graph = read(SOUND)[0].graph.changed(top="s1t", concepts={"s1t": "tea"}, edges=[])
    ((_, problem),) = problems(Document((Entry.of(replace(sentence, graph=graph)),)))
    assert (problem.check, problem.words) == ("unaligned-token", (2,))
