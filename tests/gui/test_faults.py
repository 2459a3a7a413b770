"""The window when things go wrong, or happen at the wrong moment."""

import json
import random
import shutil
import threading
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QTextEdit, QWidget

from core.editing import graph_edits, session, status_edits
from core.formats.load import load
from core.model import Block
from core.predict.builtin.archive import ARCHIVE, SHIPPED
from gui.drafts import Source
from gui.settings import Settings
from main import main
from tests.editing.test_session import random_edit
from tests.samples import STORY


def test_a_job_that_ends_during_a_save_is_not_lost(launch, story, monkeypatch):
    app = launch(story)
    saving, write = threading.Event(), session.write_atomically

    def slowly(path, content):
        saving.set()
        threading.Event().wait(0.2)
        write(path, content)

    monkeypatch.setattr(session, "write_atomically", slowly)
    app.desk.jobs.run(
        "Working",
        lambda _: saving.wait(5),
        lambda _: app.editor.edit("Late", graph_edits.set_concept, "s1f", "late"),
    )
    app.press("Ctrl+S")
    app.settle()
    assert "late" in app.editor.document.umr_text() and app.editor.session.modified


def test_a_file_saved_on_the_way_to_opening_it_is_read_again(launch, english, answers):
    (saved := english.with_suffix(".umr")).write_bytes(STORY.encode())
    app = launch(english)
    app.press("A")
    answers += ["Save", saved]
    app.window.opening.open(saved)
    app.settle()
    assert (app.editor.session.path, app.editor.document[0].status) == (saved, "accepted")


def test_a_worker_that_dies_leaves_the_window_working(launch, english, qtbot):
    app = launch(english)
    del app.desk.predictions.of
    worker = app.desk.predictions.worker
    app.desk.predictions.forget()
    qtbot.waitUntil(lambda: worker._process is not None)
    worker._process.kill()
    app.settle()
    assert "process stopped" in app.canvas(Source.PREDICTED).empty_state.message.text()
    app.press("A")
    app.settle()
    assert app.editor.document[0].status == "accepted" and app.editor.index == 1
    assert app.desk.drafts.graph(Source.PREDICTED)


@pytest.mark.parametrize("damaged", [ARCHIVE, "triptych.json"])
def test_a_corrupt_model_is_named(english, tmp_path, damaged, capsys):
    (folder := tmp_path / "model").mkdir()
    shutil.copy(SHIPPED / "triptych.json", folder)
    with (SHIPPED / damaged).open("rb") as stream:
        (folder / damaged).write_bytes(stream.read(30))
    assert main(["predict", str(english), "--model", str(folder)]) == 2
    assert str(folder) in capsys.readouterr().err


def test_two_windows_keep_each_others_settings():
    first, second = Settings(), Settings()
    first.set("annotator", "Ann")
    second.set("zoom", 2.0)
    assert (Settings().get("annotator", ""), Settings().get("zoom", 1.0)) == ("Ann", 2.0)


@pytest.mark.parametrize("value", ["?", -1e9, [[None]], {"a": None, "graph.delete": [1]}], ids=str)
def test_settings_of_any_shape_leave_the_window_usable(launch, story, private_home, value):
    keys = "theme files keys model adjudications roles style blind languages_without_drafts zoom geometry hidden_tiers metric splitters parser stanza_models"
    (private_home / "settings.json").write_text(json.dumps(dict.fromkeys(keys.split(), value)))
    app = launch(story)
    app.press("PgDown", "PgDown")
    assert app.canvas(Source.OWN).picture.pieces


@pytest.mark.parametrize("seed", range(2))
def test_random_work_in_the_window(launch, story, seed):
    app, rng = launch(story), random.Random(seed)
    editor, other = app.editor, app.graph.changed(alignment={})

    def reopen():
        before = list(editor.document)
        app.press("Ctrl+S")
        assert list(load(story)) == before

    def type_text():
        text = app.penman + rng.choice(["", ")", " # remark"])
        editor.type_text(Block.GRAPH, text)

    def change():
        editor.edit("Edit", lambda sentence: random_edit(rng, sentence, other))

    keys = ["Ctrl+Z", "Ctrl+Shift+Z", "PgDown", "PgUp", "PgUp", "A", "F", "Down", "Right", "Del"]
    for _ in range(90):
        rng.choice([change] * 6 + [lambda: app.press(rng.choice(keys))] * 6 + [reopen, type_text])()
        defined = {var for sentence in editor.document for var in sentence.graph.concepts}
        for sentence in editor.document:
            ends = {end for r in sentence.relations for end in (r.source, r.target)}
            assert ends <= defined | {"document-creation-time"} and not sentence.unreadable
    assert len(editor.session.done) > 5
    while editor.session.done:
        editor.undo()
    app.press("Ctrl+S")
    assert story.read_bytes() == STORY.encode()


def test_markup_stays_text_everywhere(launch, english, tmp_path):
    mark = "<img/><b>&amp;\\N"
    english.write_bytes(english.read_bytes().replace(b"bakery", mark.encode()))
    app = launch(english)
    app.editor.edit("Note", status_edits.set_note, mark)
    app.editor.edit("Edit", graph_edits.set_concept, app.graph.top, mark)
    app.click(app.node(mark))
    shown = []
    for name in ("Node", "Problems", "Document", "Why"):
        app.workspace.panels.open(name)
        app.settle()
        for widget in app.window.findChildren(QWidget):
            shown.append(widget.toolTip())
            if isinstance(widget, QTextEdit):
                shown.append(widget.toHtml())
            if isinstance(widget, QLabel) and widget.textFormat().name != "PlainText":
                shown.append(widget.text())
    assert not [text for text in shown if "<img" in text]
    page = QTextDocument()
    page.setHtml("".join(text for text in shown if "&lt;img" in text))
    assert mark in page.toPlainText()
    app.editor.session.save(saved := tmp_path / "english.umr")
    for format in ("html", "svg", "json"):
        out = tmp_path / f"out.{format}"
        assert (
            main(["export", str(saved), "--include-drafts", "--sentences", "1", "-o", str(out)])
            == 0
        )
    assert "<img" not in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert mark in ElementTree.parse(tmp_path / "out.svg").getroot().itertext()
    [record] = json.loads((tmp_path / "out.json").read_bytes())
    assert mark in record["words"] and record["nodes"][0]["concept"] == mark


def test_deleting_the_last_sentence_while_a_repaint_is_due(launch, story):
    app = launch(story)
    for widget in app.window.findChildren(QWidget):
        widget.update()
    app.editor.replace_entries("Delete", app.editor.document.entries[:-1], 0)
    app.qtbot.waitUntil(lambda: app.workspace.sentences.progress.text() == "1 of 2 done")
