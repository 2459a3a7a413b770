import shutil

import pytest

from core.errors import Unavailable
from core.paths import RESOURCES
from core.predict.proposals import Proposal
from gui import dialogs
from gui.window import Window
from tests.gui.driving import Driver
from tests.samples import STORY


@pytest.fixture
def answers(monkeypatch):
    """What the user answers to modal dialogs, in order; `answers.asked` has the questions."""

    class Answers(list):
        asked: list

    queue = Answers()
    queue.asked = []

    def answer(parent, question, *args, **options):
        queue.asked.append(question)
        assert queue, f"Unexpected dialog: {question}"
        return queue.pop(0)

    for name in ("ask", "file_to_open", "files_to_open", "file_to_save", "folder_to_open"):
        monkeypatch.setattr(dialogs, name, answer)
    monkeypatch.setattr(
        dialogs, "tell", lambda parent, *texts: queue.asked.append("\n".join(texts))
    )
    return queue


@pytest.fixture
def launch(qtbot, answers):
    """Opens a window and returns its Driver. With `models`, the real worker process predicts."""
    windows = []

    def launch(path=None, *, size=(1920, 1080), models=False, **options):
        window = Window()
        windows.append(window)
        if not models:
            absent = Proposal(None, Unavailable("No model in this test."), None)
            window.desk.predictions.of = lambda sentence: absent
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        driver = Driver(window, qtbot)
        return driver.open(path, **options) if path else driver

    yield launch
    for window in windows:
        window.shut_down(keep_journal=False)
        window.hide()
        window.deleteLater()


@pytest.fixture
def english(tmp_path):
    """A copy of the English sample: five sentences with trees and no graphs."""
    return shutil.copyfile(RESOURCES / "samples/english_sample.conllu", tmp_path / "english.conllu")


@pytest.fixture
def story(tmp_path):
    """Three sentences without trees: two annotated and linked, and an empty one between."""
    (path := tmp_path / "story.umr").write_bytes(STORY.encode())
    return path
