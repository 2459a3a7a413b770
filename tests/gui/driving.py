"""Drives the window as a person does: with real mouse and key events."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from core.formats.penman import format_graph
from core.model import Part
from gui.drafts import Source
from gui.latest_job import LatestJob

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class Driver:
    """A place is a (Source, key) pair, as `node`, `edge`, `word` and `tree_word` give them.

    `count` is the number of clicks, drags and key presses so far.
    """

    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.desk, self.editor, self.workspace = window.desk, window.desk.editor, window.workspace
        self.count = 0

    def open(self, path, **options):
        with self.qtbot.waitSignal(self.editor.opened, timeout=30_000):
            self.window.opening.open_all([path], **options)
        self.settle()
        return self

    def settle(self):
        """Wait until background work has ended and the window is painted."""
        QApplication.processEvents()
        self.qtbot.waitUntil(self._is_idle, timeout=120_000)
        QApplication.processEvents()

    def _is_idle(self):
        about_to_run = any(job.busy for job in self.window.findChildren(LatestJob))
        return not (about_to_run or self.desk.jobs.running or self.desk.predictions.pending)

    @property
    def graph(self):
        return self.editor.sentence.graph

    @property
    def penman(self):
        """The graph on one line."""
        return " ".join(format_graph(self.graph).split())

    def var(self, concept, source=Source.OWN):
        return next(v for v, c in self.desk.drafts.graph(source).concepts.items() if c == concept)

    def node(self, concept, source=Source.OWN):
        return source, Part(self.var(concept, source))

    def edge(self, concept, role, source=Source.OWN):
        edges = self.desk.drafts.graph(source).outgoing(self.var(concept, source))
        return source, next(edge.part for edge in edges if edge.role == role)

    def word(self, text):
        return Source.WORDS, self.editor.sentence.words.index(text) + 1

    def tree_word(self, text):
        return Source.TREE, next(w.id for w in self.desk.drafts.parsed.tree.words if w.form == text)

    def canvas(self, source):
        return next(canvas for canvas in self.workspace.canvases if canvas.source is source)

    def locate(self, place):
        """The viewport and a point in it that hits the place and nothing on top of it."""
        canvas = self.canvas(place[0])
        canvas.reveal(place[1])
        rect = canvas.rect_of(place[1])
        point = QPoint(
            rect.left() + min(12, rect.width() // 2), rect.top() + min(9, rect.height() // 2)
        )
        assert canvas.focus_at(point) == place
        return canvas.viewport(), point

    def hover(self, place):
        viewport, point = self.locate(place)
        self._send(QTest.mouseMove, viewport, point)

    def _send(self, event, widget, point, *args):
        """Through the window, so that Qt finds the widget, moves the focus and grabs the mouse."""
        event(self.window.windowHandle(), *args, widget.mapTo(self.window, point))
        QApplication.processEvents()

    def click(self, place, modifiers=NONE):
        self.count += 1
        self._send(QTest.mouseClick, *self.locate(place), LEFT, modifiers)

    def double_click(self, place, modifiers=NONE):
        self.count += 2
        self._send(QTest.mouseDClick, *self.locate(place), LEFT, modifiers)

    def right_click(self, widget, point):
        self.count += 1
        self._send(QTest.mouseClick, widget, point, Qt.MouseButton.RightButton, NONE)

    def click_widget(self, widget, point=None):
        self.count += 1
        self._send(QTest.mouseClick, widget, point or widget.rect().center(), LEFT, NONE)

    def click_button(self, parent, text):
        """The visible button under `parent` whose text starts so."""
        self.settle()
        shown = (b for b in parent.findChildren(QPushButton) if b.isVisible())
        self.click_widget(next(b for b in shown if b.text().startswith(text)))
        self.settle()

    def drag(self, *places, modifiers=NONE):
        """Press on the first place, pass over the others, and let go on the last.

        A place may also be a (widget, point) pair.
        """
        self.count += 1
        stops = [self.locate(p) if isinstance(p[0], Source) else p for p in places]
        self._send(QTest.mousePress, *stops[0], LEFT, NONE)
        for stop in stops[1:]:
            self._send(QTest.mouseMove, *stop)
        self._send(QTest.mouseRelease, *stops[-1], LEFT, modifiers)

    def press(self, *keys):
        """Keys as menus write them: `Ctrl+Z`, `Return`, `R`."""
        for key in keys:
            self.count += 1
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def type(self, text):
        """ASCII text, key by key; a line break is Return."""
        for character in text:
            self.count += 1
            key = Qt.Key.Key_Return if character == "\n" else character
            QTest.keyClick(QApplication.focusWidget() or self.window, key)
            QApplication.processEvents()
