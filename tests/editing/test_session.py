import contextlib
import errno
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from core.editing import graph_edits as edits
from core.editing import tree_edits
from core.editing.journal import recoveries
from core.editing.session import SaveConflict, Session
from core.editing.take import take_node
from core.editing.text_edits import retype
from core.errors import EditError, InputError
from core.formats.load import load, read
from core.formats.penman import format_graph
from core.model import Block
from tests.samples import STORY, TREES

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "story.umr").write_bytes(STORY.encode())
    return path


@pytest.fixture
def session(path):
    session = Session(load(path))
    yield session
    session.close()


def edit(session, index, function, *args):
    return session.edit(function.__name__, {index: function(session.document[index], *args)})


def restored():
    [recovery] = recoveries()
    return Session.recover(recovery)


def test_undo_restores_alignments_and_touches_no_other_sentence(session):
    edit(session, 0, edits.delete_node, "s1w")
    edit(session, 2, edits.align, "s3l", [1, 2])
    assert [session.undo().focus, session.undo().focus] == [2, 0]
    assert session.document.umr_text() == STORY
    assert not session.modified
    session.redo()
    assert "s1w" not in session.document.umr_text()


def test_renaming_follows_into_later_sentences(session):
    edit(session, 0, edits.rename_variable, "s1p", "s1ann")
    assert session.document[2].relations[0].source == "s1ann"
    assert session.document[0].graph.alignment["s1ann"] == (1,)


def test_deleting_removes_relations_in_later_sentences(session):
    edit(session, 0, edits.delete_node, "s1p2")
    assert "s1p2" not in session.document.umr_text()
    assert len(session.document[2].relations) == 1
    session.undo()
    assert session.document.umr_text() == STORY


def test_relations_follow_into_a_malformed_block():
    session = Session(read(STORY.replace(":same-entity s3p))", ":same-entity s3p)))")))
    edit(session, 0, edits.rename_variable, "s1p2", "s1x")
    assert "(s1x :after s3l)" in session.document[2].unreadable[Block.DOCUMENT]


def test_starting_from_a_draft_moves_relations_to_the_counterparts(session):
    draft = read("(x / person :mod (y / leave-11))")[0].graph
    edit(session, 2, edits.start_from, draft.changed(alignment={"x": (1,), "y": (2,)}))
    assert [relation.target for relation in session.document[2].relations] == ["s3p", "s3l"]


KILLED = """
import os, sys
from pathlib import Path
from core.editing import graph_edits as edits
from core.editing.session import Session
from core.formats.load import load

session = Session(load(Path(sys.argv[1])))
for concept in ("go-02", "depart-01"):
    session.edit("Edit", {2: edits.set_concept(session.document[2], "s3l", concept)})
replace = Path.replace
def die(*args):
    if sys.argv[2] == "after the rename":
        replace(*args)
    os._exit(9)
if sys.argv[2] == "editing":
    die()
Path.replace = die
session.save()
"""


@pytest.mark.parametrize("moment", ["editing", "before the rename", "after the rename"])
def test_a_killed_process_loses_no_edit(path, moment):
    assert subprocess.run([sys.executable, "-c", KILLED, path, moment], cwd=ROOT).returncode == 9
    if moment == "after the rename":
        assert recoveries() == []
        document = load(path)
    else:
        assert path.read_bytes() == STORY.encode()
        document = restored().document
    assert len(document) == 3
    assert document[2].graph.concepts["s3l"] == "depart-01"


def test_a_running_session_is_not_offered_for_recovery(session):
    edit(session, 2, edits.set_concept, "s3l", "go-02")
    assert recoveries() == []


def test_a_torn_journal_gives_back_the_finished_edits(session, private_home):
    edit(session, 2, edits.set_concept, "s3l", "go-02")
    edit(session, 0, edits.set_concept, "s1a", "or")
    session.close(keep_journal=True)
    [file] = (private_home / "journal").glob("*.jsonl")
    file.write_bytes(file.read_bytes()[:-40])
    document = restored().document
    assert [document[2].graph.concepts["s3l"], document[0].graph.concepts["s1a"]] == [
        "go-02",
        "and",
    ]
    assert "1 damaged" in document.notes[0]


@pytest.mark.parametrize("change", ["same sentence", "sentence added on top", "deleted"])
def test_recovery_after_the_file_has_changed(session, path, change):
    edit(session, 2, edits.set_concept, "s3l", "go-02")
    session.close(keep_journal=True)
    if change == "deleted":
        path.unlink()
    else:
        other = (
            STORY.replace("leave-11", "exit-01")
            if change == "same sentence"
            else "# :: snt9\nWords: Hi\n" + STORY
        )
        path.write_bytes(other.encode())
    tops = [s.graph.concepts.get("s3l") for s in restored().document if s.number == 3]
    assert tops == (["exit-01", "go-02"] if change == "same sentence" else ["go-02"])


def test_pasted_text_and_typed_text_come_back():
    session = Session(read("Dogs bark.\n", lang="en"))
    edit(session, 0, retype, Block.GRAPH, "(b / bark-01 :ARG0")
    session.close(keep_journal=True)
    [sentence] = restored().document
    assert (sentence.text, sentence.typed[Block.GRAPH]) == ("Dogs bark.", "(b / bark-01 :ARG0")


def test_a_full_disk_loses_nothing(session, path, monkeypatch):
    def full(*args, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", full)
        patch.setattr(os, "fsync", full)
        edit(session, 2, edits.set_concept, "s3l", "go-02")
        assert "No space left" in session.journal_error
        with pytest.raises(InputError, match="No space left"):
            session.save()
    assert [file.read_bytes() for file in path.parent.iterdir()] == [STORY.encode()]
    edit(session, 0, edits.set_concept, "s1a", "or")
    assert session.journal_error is None
    session.close(keep_journal=True)
    assert restored().document[2].graph.concepts["s3l"] == "go-02"


def test_a_read_only_file_is_not_replaced(session, path):
    edit(session, 2, edits.set_concept, "s3l", "go-02")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        session.save()
    assert session.modified


def test_a_folder_that_cannot_be_written_is_named(session, path):
    with pytest.raises(InputError, match="cannot be written"):
        session.save(path / "inside-a-file.umr")


@pytest.mark.parametrize(
    ("meddle", "message"),
    [(lambda p: p.write_text("x"), "changed"), (Path.unlink, "moved or deleted")],
)
def test_a_file_changed_on_disk_is_not_overwritten_silently(session, path, meddle, message):
    edit(session, 2, edits.set_concept, "s3l", "go-02")
    meddle(path)
    with pytest.raises(SaveConflict, match=message):
        session.save()
    session.save(force=True)
    assert load(path)[2].graph.concepts["s3l"] == "go-02"


def test_the_same_file_in_two_windows(session, path):
    second = Session(load(path))
    assert second.open_elsewhere and not session.open_elsewhere
    with pytest.raises(SaveConflict, match="another window"):
        second.save()
    session.close()
    second.save()
    second.close()


def test_trees_are_saved_apart_with_untouched_lines_intact(tmp_path):
    (trees := tmp_path / "sea.conllu").write_bytes(original := TREES.replace("\n", "\r\n").encode())
    session = Session(load(trees))
    edit(session, 0, tree_edits.set_lemma, 4, "océano")
    session.save(tmp_path / "sea.umr")
    assert trees.read_bytes() == original
    session.close(keep_journal=True)
    session = restored()
    assert session.trees_modified and not session.modified
    session.save_trees()
    assert trees.read_bytes() == original.replace(b"mar\tmar", "mar\tocéano".encode())
    session.close(keep_journal=True)
    assert recoveries() == []


def test_saving_elsewhere_takes_the_trees_along(tmp_path):
    (tmp_path / "sea.conllu").write_text(TREES)
    session = Session(load(tmp_path / "sea.conllu"))
    session.save(tmp_path / "work.umr")
    assert load(tmp_path / "work.umr")[1].tree.word(3).lemma == "pez"
    session.close()


def random_edit(rng, sentence, other):
    graph = sentence.graph
    if not graph:
        return edits.add_node(sentence, None, "", "thing", [1])
    a, b = (rng.choice([*graph.concepts]) for _ in range(2))
    part = rng.choice(graph.edges).part if graph.edges else None
    label = rng.choice(["dog", "#Forn", 'a"b', "书", "1/2", "\\", "12:00", "<b>"])
    text = format_graph(graph)
    choices = [
        lambda: edits.add_node(sentence, a, ":mod", label, [1]),
        lambda: edits.add_node(sentence, a, ":ARG0-of", label),
        lambda: edits.delete_node(sentence, a),
        lambda: edits.dissolve_node(sentence, a),
        lambda: edits.set_concept(sentence, a, label),
        lambda: edits.rename_variable(sentence, a, f"s{sentence.number}q{rng.randrange(9)}"),
        lambda: edits.set_top(sentence, a),
        lambda: edits.reattach(sentence, a, b),
        lambda: edits.add_edge(sentence, a, ":ARG1", b),
        lambda: edits.set_attribute(sentence, a, ":value", label),
        lambda: edits.align(sentence, a, rng.sample(range(1, len(sentence.words) + 1), 1)),
        lambda: edits.invert_role(sentence, part) if part else sentence,
        lambda: edits.remove_edge(sentence, part) if part else sentence,
        lambda: retype(sentence, Block.GRAPH, text[: -1 if rng.random() < 0.2 else None]),
        lambda: take_node(
            sentence,
            other,
            rng.choice([*other.concepts]),
            {rng.choice([*other.concepts]): a},
            whole=rng.random() < 0.5,
        ),
    ]
    return rng.choice(choices)()


@pytest.mark.parametrize("seed", range(12))
def test_random_sessions(session, path, seed):
    rng, other = random.Random(seed), session.document[0].graph.changed(alignment={})
    for _ in range(150):
        index, roll = rng.choice([0, 2]), rng.random()
        if roll < 0.2:
            rng.choice([session.undo, session.redo])()
        elif roll < 0.23:
            session.save()
            assert list(load(path)) == list(session.document)
        else:
            with contextlib.suppress(EditError):
                session.edit("Edit", {index: random_edit(rng, session.document[index], other)})
        defined = {var for sentence in session.document for var in sentence.graph.concepts}
        for sentence in session.document:
            assert not sentence.unreadable
            assert sentence.graph.changed() == sentence.graph
            ends = {end for r in sentence.relations for end in (r.source, r.target)}
            assert ends <= defined | {"document-creation-time"}
        assert session.document.entries[1] == read(STORY).entries[1]
    assert len(session.done) > 10
    while session.undo():
        pass
    session.save()
    assert path.read_bytes() == STORY.encode()


@pytest.mark.parametrize("comment", ["# :: snt7", "# sent_id = x", "# alignment:", "#" * 80])
def test_a_typed_comment_does_not_start_another_sentence_or_block(session, path, comment):
    edit(session, 1, retype, Block.GRAPH, f"{comment}\n(s2w / well)")
    session.save()
    assert [sentence.graph.top for sentence in load(path)] == ["s1a", "s2w", "s3l"]


def test_a_note_that_quotes_a_heading_hides_no_words(session):
    edit(session, 2, lambda sentence: sentence.with_meta(note="check the # alignment: block"))
    assert session.document.entries[2].header.words == ("She", "left")


def test_no_edit_makes_a_file_that_could_not_be_opened(session):
    deep = "".join(f"(s2a{n} / a :mod " for n in range(149)) + "(s2z / z" + ")" * 150
    edit(session, 1, retype, Block.GRAPH, deep)
    with pytest.raises(EditError, match="150 levels"):
        edit(session, 1, edits.add_node, "s2z", ":mod", "deeper")
    with pytest.raises(EditError, match="500,000 characters"):
        edit(session, 1, retype, Block.GRAPH, "x" * 500_000)
