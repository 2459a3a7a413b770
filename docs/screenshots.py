"""Takes the tutorial's steps with real mouse and key events, and draws the pictures of docs/images.

    python -m docs.screenshots [FOLDER]

The tests take the same steps, so the tutorial cannot drift from the window.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from core.samples import SAMPLES
from gui.drafts import Source
from gui.features.attributes import AttributeGrid
from gui.features.command_bar import CommandBar
from gui.features.review import ReviewBar
from gui.window import Window
from tests.gui.driving import Driver

Shots = Iterator[tuple[str, list[QWidget]]]
"""After a step, a picture's name and the widgets that it shows."""


def open_sample(d: Driver, name: str) -> None:
    d.click_widget(d.window.start_page.samples[list(SAMPLES).index(name)])
    d.qtbot.waitUntil(lambda: bool(d.editor.document), timeout=30_000)
    d.settle()


def english(d: Driver) -> Shots:
    space, picker = d.workspace, d.desk.picker
    open_sample(d, "english_sample.conllu")
    d.press("Ctrl+1")
    d.click(d.word("bakery"))

    d.double_click(d.node("human-settlement"))
    d.type("city\nrpla")
    yield "role", [space.own, space.penman, picker]
    d.press("Return")
    d.click(d.node("small"))
    d.press("Del")
    d.drag(d.word("small"), d.node("bakery"))
    d.press("A")
    d.settle()

    d.press("Ctrl+1", "Space")
    yield "review", [d.window.findChild(ReviewBar), space.own, space.panels]
    d.press("Escape")
    d.click(d.node("approve-01"))
    d.press("G")
    yield "grid", [d.window.findChild(AttributeGrid)]
    d.press("P", "Escape")

    d.click(d.node("person"))
    d.type("dmaria\n\n")
    d.press("Shift+M", "Ctrl+D")
    yield "document", [space.own, space.panels]
    d.press("A")
    d.settle()

    d.press("Ctrl+1")
    d.type(";del p3; lend :2 p2")
    bar = d.window.findChild(CommandBar)
    yield "command", [space.own, space.panels, bar]
    d.press("Return", "Escape", "A")
    d.settle()


def spanish(d: Driver) -> Shots:
    open_sample(d, "spanish_sample.umr")
    d.press("PgDown", "Ctrl+Shift+B", "Ctrl+4")
    canvas = d.canvas(Source.OWN).viewport()
    d.drag(d.word("Querían"), (canvas, canvas.rect().center()))
    d.press("C")
    yield "glosses", [d.workspace.words, d.desk.picker]
    d.type("\nexp\n")
    d.drag(d.word("ayudar"), d.node("querer"))
    d.click(d.node("ayudar"))
    d.type("eperson\nactor\n")
    d.press("Ctrl+Shift+B")


def overview(d: Driver) -> Shots:
    open_sample(d, "english_sample.conllu")
    d.press("PgDown")
    d.settle()
    d.press("Ctrl+1")
    d.click(d.node("buy-01"))
    yield "window", [d.window]


class _Clock:
    """What a Driver needs of pytest-qt."""

    def waitUntil(self, done: Callable[[], bool], timeout: int = 5000) -> None:
        deadline = time.monotonic() + timeout / 1000
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError("The window is still at work.")
            QApplication.processEvents()
            time.sleep(0.01)


def _draw(steps: Callable[[Driver], Shots], size: tuple[int, int], folder: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRIPTYCH_HOME"] = home
        window, clock = Window(), _Clock()
        window.desk.theme.set_mode("light")
        window.resize(*size)
        window.show()
        window.activateWindow()
        clock.waitUntil(window.isActiveWindow)
        d = Driver(window, clock)
        for name, widgets in steps(d):
            later = time.monotonic() + 0.5  # Scores and the side tabs follow after a pause.
            clock.waitUntil(lambda later=later: time.monotonic() > later)
            d.settle()
            area = QRect()
            for widget in widgets:
                area |= QRect(widget.mapTo(window, QPoint()), widget.size())
            image = window.grab(area).toImage().convertToFormat(QImage.Format.Format_RGB888)
            image.save(str(folder / f"{name}.png"), quality=0)
        window.shut_down(keep_journal=False)
        window.hide()


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("images")
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    _draw(overview, (1920, 1080), folder)
    _draw(english, (1366, 768), folder)
    _draw(spanish, (1366, 768), folder)
    app.quit()


if __name__ == "__main__":
    main()
