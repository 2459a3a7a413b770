"""What a crash leaves behind, and that all of it comes back."""

import contextlib
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from core.editing import graph_edits as edits
from core.editing import sentence_edits, tree_edits, word_edits
from core.editing.journal import recoveries
from core.editing.session import SaveConflict, Session
from core.editing.text_edits import retype
from core.errors import EditError
from core.formats.load import attach, load, read
from core.model import Block
from tests.samples import STORY, TREES

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def story(tmp_path):
    (path := tmp_path / "story.umr").write_bytes(STORY.encode())
    return path


@pytest.fixture
def sea(tmp_path):
    (path := tmp_path / "sea.conllu").write_bytes(TREES.encode())
    return path


def edit(session, index, function, *args):
    return session.edit(function.__name__, {index: function(session.document[index], *args)})


def crashed(session):
    session.close(keep_journal=True)
    [recovery] = recoveries()
    return Session.recover(recovery)


BUSY = """
import itertools, sys
from pathlib import Path
from core.editing.graph_edits import set_concept
from core.editing.session import Session
from core.formats.export import export_to
from core.formats.load import load
from core.progress import silent

path, then = Path(sys.argv[1]), sys.argv[2]
session = Session(load(path))
for count in itertools.count():
    session.edit("Edit", {2: set_concept(session.document[2], "s3l", f"go-{count}")})
    print(count, flush=True)
    if then == "save":
        session.save()
    if then == "export":
        export_to(path.with_name("gold.umr"), session.document, "umr", False, silent)
"""


@pytest.mark.parametrize("then", ["edit", "save", "export"])
def test_a_kill_at_any_moment_loses_no_finished_edit(story, then):
    command = [sys.executable, "-c", BUSY, story, then]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        finished = [process.stdout.readline() for _ in range(20)]
        process.kill()
        finished += process.stdout.readlines()
    found = recoveries()
    document = Session.recover(found[0]).document if found else load(story)
    assert int(document[2].graph.concepts["s3l"][3:]) >= int(finished[-1])
    assert document.entries[:2] == read(STORY).entries[:2] and len(document) == 3
    if then == "export":
        assert load(story.with_name("gold.umr"))[2].relations == document[2].relations


def test_the_next_save_clears_what_a_killed_one_left(story):
    script = "import os, sys, pathlib; os.fsync = os._exit; from core.formats.files import *; write_atomically(pathlib.Path(sys.argv[1]), 'x')"
    subprocess.run([sys.executable, "-c", script, story], cwd=ROOT)
    [left] = set(story.parent.iterdir()) - {story}
    session = Session(load(story))
    session.save()
    assert left.exists()  # Another window might still be writing it.
    os.utime(left, (time.time() - 600,) * 2)
    session.save()
    assert [*story.parent.iterdir()] == [story]


def test_a_crash_between_two_keystrokes_keeps_the_run_of_typing(story):
    session = Session(load(story))
    edit(session, 2, edits.set_concept, "s3l", "go-02")
    edit(session, 1, retype, Block.GRAPH, "(s2w / well")
    session.retract()
    assert crashed(session).document[1].typed[Block.GRAPH] == "(s2w / well"


def test_a_saved_tree_is_not_written_twice_after_a_recovery(sea):
    session = Session(load(sea))
    edit(session, 0, tree_edits.set_lemma, 4, "océano")
    session.save(sea.with_suffix(".umr"))
    session.save_trees()
    edit(session, 0, tree_edits.set_lemma, 4, "agua")
    crashed(session).save_trees()
    assert sea.read_bytes().decode() == TREES.replace("mar\tmar", "mar\tagua")


def test_pasted_trees_are_saved_after_a_recovery(tmp_path):
    crashed(Session(read(TREES))).save(tmp_path / "sea.umr")
    assert (tmp_path / "sea.conllu").read_bytes().decode() == TREES


def test_damaged_trees_do_not_cost_the_other_sentences(story, sea):
    session = Session(load(story, sea))
    edit(session, 2, edits.set_concept, "s3l", "go-02")
    sea.write_text("1\tbroken\n")
    document = crashed(session).document
    assert [len(document), document[2].graph.concepts["s3l"]] == [3, "go-02"]
    assert "No trees were attached" in document.notes[-1]


def test_undoing_an_attachment_goes_back_to_the_first_file(sea, tmp_path):
    (other := tmp_path / "other.conllu").write_bytes(theirs := TREES.replace("obl", "x").encode())
    session = Session(load(sea))
    session.attach(attach(session.document, other), 0)
    session.undo()
    edit(session, 0, tree_edits.set_lemma, 4, "agua")
    session.save_trees()
    assert other.read_bytes() == theirs
    assert sea.read_bytes().decode() == TREES.replace("mar\tmar", "mar\tagua")


def test_a_change_between_reading_and_editing_is_noticed(story):
    document = load(story)
    story.write_text(STORY + "# their remark\n")
    with pytest.raises(SaveConflict, match="changed by another"):
        Session(document).save()


def random_step(rng, session, other_trees):
    document = session.document
    index = rng.randrange(len(document))
    sentence = document[index]

    def restructure(function, *args):
        session.replace_entries("Change", function(document, index, *args).entries)

    def save(trees):
        session.save()
        if trees and session.trees_modified:
            session.save_trees()

    word = f"w{rng.randrange(999)}"
    choices = [
        lambda: edit(session, index, edits.add_node, None, ":mod", word, [1]),
        lambda: sentence.tree and edit(session, index, tree_edits.set_lemma, 1, word),
        lambda: sentence.tree and edit(session, index, tree_edits.set_lemma, 1, word),
        lambda: edit(session, index, word_edits.set_words, " ".join([*sentence.words, word])),
        lambda: restructure(sentence_edits.insert_sentence, f"{word} is new"),
        lambda: restructure(sentence_edits.split_sentence, 1),
        lambda: restructure(sentence_edits.merge_sentences),
        lambda: len(document) > 1 and restructure(sentence_edits.delete_sentence),
        lambda: session.trees_modified or session.attach(attach(document, other_trees), 0),
        session.undo,
        session.undo,
        session.redo,
        lambda: save(True),
        lambda: save(False),
    ]
    with contextlib.suppress(EditError):
        rng.choice(choices)()


@pytest.mark.parametrize("seed", range(40))
def test_any_session_is_recovered_as_it_was(sea, tmp_path, seed):
    (other := tmp_path / "other.conllu").write_bytes(TREES.replace("obl", "x").encode())
    rng, session = random.Random(seed), Session(load(sea))
    session.save(sea.with_suffix(".umr"))
    for _ in range(rng.randrange(3, 14)):
        random_step(rng, session, other)
    edit(session, 0, edits.add_node, None, ":mod", "last")
    before = session.document
    after = crashed(session).document
    assert after.umr_text() == before.umr_text()
    assert [s.tree for s in after] == [s.tree for s in before]
    assert all(e.tree.strip() in after.conllu_text() for e in after.entries if e.tree != e.origin)
