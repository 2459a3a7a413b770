"""Opening, saving, recovering and exporting in the window."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import penman
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from core.errors import Unavailable
from core.formats.load import load
from core.paths import RESOURCES
from core.samples import SAMPLES
from gui import system_packages
from gui.crash import report_exceptions
from gui.drafts import Source
from tests.samples import STORY


def rename(app, concept, new):
    app.double_click(app.node(concept))
    app.type(new + "\n")


def test_the_main_job(launch, english, answers, tmp_path):
    app = launch(english, models=True)
    assert all(canvas.picture.pieces for canvas in app.workspace.canvases)
    rename(app, app.graph.concepts[app.graph.top], "hope-01")
    app.press("A")
    answers.append(tmp_path / "out.penman")
    app.press("Ctrl+E")
    app.settle()
    [graph] = penman.load(tmp_path / "out.penman", encoding="utf-8")
    top = graph.instances()[0]
    assert top.target == "hope-01"
    assert (
        graph.metadata["tok"].split()[penman.surface.alignments(graph)[top].indices[0]] == "wants"
    )
    assert "Exported 1 of 5" in app.desk.notices.texts["export"]


@pytest.mark.parametrize("index", range(len(SAMPLES)))
def test_each_sample_opens_with_a_tree_and_a_conversion(launch, index):
    app = launch()
    app.click_widget(app.window.start_page.samples[index])
    app.settle()
    assert app.editor.options.lang and app.graph
    assert app.workspace.tree.canvas.picture.pieces
    assert RESOURCES not in app.editor.document.path.parents


@pytest.mark.parametrize("size", [(1920, 1080), (1366, 768)])
def test_a_twenty_word_sentence_fits(launch, english, size):
    app = launch(english, size=size)
    app.press("PgDown")
    app.settle()
    assert len(app.editor.sentence.words) == 20
    assert app.window.size().toTuple() == size
    for canvas in app.workspace.canvases:
        assert canvas.zoom == 1 and canvas.horizontalScrollBar().maximum() == 0
        assert canvas.verticalScrollBar().maximum() <= (0 if size[1] == 1080 else 90)


def test_arabic_runs_from_the_right_in_words_and_tree(launch):
    app = launch(RESOURCES / "samples/arabic_sample.conllu")
    for source in (Source.WORDS, Source.TREE):
        first, last = (app.canvas(source).rect_of(key) for key in (1, 7))
        assert first.left() > last.left()


def test_one_key_maximises_a_pane(launch, english):
    app = launch(english)
    width = app.workspace.own.width()
    app.click(app.node("bakery"))
    app.press("Z")
    app.settle()
    assert app.workspace.own.width() > 1800 and not app.workspace.tree.isVisible()
    app.press("Z")
    app.settle()
    assert app.workspace.own.width() == width


def test_pasted_text_asks_for_its_language_and_says_how_to_get_a_tree(launch, english, answers):
    app = launch()
    QApplication.clipboard().setText("Is the bread ready?\nIt is.")
    app.press("Ctrl+Shift+V")
    app.settle()
    app.type("nav\n")
    app.settle()
    assert (len(app.editor.document), app.editor.options.lang) == (2, "nv")
    pane = app.workspace.tree
    assert "no model for Navajo" in pane.canvas.empty_state.message.text()
    answers.append(english)
    app.click_button(pane, "Attach trees")
    assert pane.canvas.picture.pieces and app.graph
    assert "1 of 2 sentences have no tree" in app.desk.notices.texts["notes"]


def test_a_dropped_folder_lists_its_documents(launch, story, english, answers):
    app = launch()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(story.parent)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(50, 50), *how))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(50, 50), *how))
    app.settle()
    documents = app.window.documents
    assert documents.paths == [english, story]
    app.press("A")
    second = documents.view.visualRect(documents.view.model().index(1)).center()
    for answer, path in ((None, english), ("Discard", story)):
        answers.append(answer)
        app.click_widget(documents.view.viewport(), second)
        app.settle()
        assert app.editor.document.path == path


def test_a_bad_file_is_named_and_the_open_one_stays(launch, story, tmp_path, answers):
    (bad := tmp_path / "bad.conllu").write_text("1\tDogs\tdog\n")
    app = launch(story)
    answers.append(bad)
    app.press("Ctrl+O")
    app.settle()
    assert "bad.conllu:1:" in app.desk.notices.texts["file"]
    assert app.editor.document.path == story


def test_other_formats_are_saved_beside_the_input(launch, english, answers):
    before = english.read_bytes()
    app = launch(english)
    app.press("A")
    answers.append(english.with_suffix(".umr"))
    app.press("Ctrl+S")
    saved = load(english.with_suffix(".umr"))
    assert (saved[0].status, saved[4].tree.word(3).form, bool(saved[1].graph)) == (
        "accepted",
        "bread",
        False,
    )
    assert english.read_bytes() == before
    assert app.window.status.saved.text() == "Saved"


def test_saving_over_a_changed_file_asks(launch, story, answers, tmp_path):
    app = launch(story)
    rename(app, "#Forn", "again")
    story.write_text(theirs := STORY + "# their remark\n")
    answers += ["Save as…", tmp_path / "mine.umr"]
    app.press("Ctrl+S")
    assert "changed by another program" in answers.asked[0]
    assert story.read_text() == theirs
    assert "again" in (tmp_path / "mine.umr").read_text()


def test_closing_asks_and_the_next_start_remembers(launch, story, answers):
    app = launch(story)
    app.press("PgDown", "PgDown", "F")
    answers += [None, "Save"]
    assert not app.window.close()
    assert app.window.close()
    again = launch()
    again.click_button(again.window.start_page, "story.umr")
    assert (again.editor.index, again.editor.sentence.status) == (2, "flagged")


def test_the_next_start_offers_unsaved_work_back(launch, story):
    app = launch(story)
    rename(app, "#Forn", "again")
    app.window.shut_down(keep_journal=True)
    again = launch()
    again.window.opening.offer_recoveries()
    again.click_button(again.desk.notices, "Restore")
    assert "again" in again.penman and again.editor.session.modified
    again.press("Ctrl+S")
    assert "again" in story.read_text()


def test_damaged_settings_are_set_aside(launch, private_home):
    (private_home / "settings.json").write_text('{"files": [')
    assert "settings were damaged" in launch().desk.notices.texts["settings"]


def test_an_unexpected_exception_keeps_the_work_and_gives_a_report(
    launch, story, private_home, monkeypatch
):
    app = launch(story)
    rename(app, "#Forn", "again")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_exceptions(app.window)
    app.desk.actions.add("test.fail", "Fail", "Help", lambda: 1 / 0, "F9")
    app.press("F9")
    [copy] = (private_home / "rescued").glob("*.umr")
    assert "again" in copy.read_text()
    app.click_button(app.desk.notices, "Copy the report")
    assert "ZeroDivisionError" in QApplication.clipboard().text()


def test_any_pane_as_a_picture_with_markup_as_text(launch, english, answers, tmp_path):
    app = launch(english)
    rename(app, "bakery", nasty := '<b>&"\\')
    for source, name in (("own", "a.svg"), ("tree", "a.pdf"), ("converted", "a.png")):
        answers.append(tmp_path / name)
        app.desk.actions[f"export.picture-{source}"].trigger()
    assert nasty in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    panel = app.workspace.panels.open("Node")
    panel.refresh()
    assert nasty in panel.toPlainText()


def test_a_parsers_output_from_a_file(launch, english, answers, tmp_path):
    (theirs := tmp_path / "theirs.amr").write_text(
        "# ::snt Is the bread ready?\n(r / ready-02 :ARG1 (b / bread))\n"
    )
    app = launch(english, models=True)
    app.editor.go_to(4)
    answers.append(theirs)
    app.desk.actions["predict.file"].trigger()
    app.settle()
    assert app.desk.drafts.graph(Source.PREDICTED).words(app.var("bread", Source.PREDICTED)) == (3,)


@pytest.mark.skipif(sys.platform != "linux", reason="the packages are Linux's")
def test_missing_system_packages_are_named(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_packages, "_loads", lambda library: library != "libxcb-cursor.so.0")
    with pytest.raises(Unavailable, match=r"sudo apt install libxcb-cursor0$"):
        system_packages.require_display()


def test_commands_run_without_qt_and_in_an_ascii_locale(story):
    script = "import sys, main; code = main.main(sys.argv[1:]); assert 'PySide6' not in sys.modules; sys.exit(code)"
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", script, "export", story, "--format", "umr"]
    result = subprocess.run(command, cwd=RESOURCES.parent, env=env, capture_output=True, check=True)
    assert "despertó" in result.stdout.decode()
