"""The annotator's graph as a drawing."""

from collections.abc import Hashable, Mapping

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen

from core.model import Block
from gui.desk import Desk
from gui.drafts import Source
from gui.drawing.canvas import Canvas
from gui.drawing.painting import Marks
from gui.panes.graph_pane import GraphPane
from gui.selection import Focus
from gui.widgets import Button


class OwnCanvas(Canvas):
    """The selected node has a + handle: click it for a child, or drag it for a re-entrancy.

    Attributes:
        by_handle: whether the last press was on the handle.

    Signals:
        handle_clicked: without arguments.
    """

    handle_clicked = Signal()
    by_handle = False

    def handle(self) -> QRect | None:
        part = self.selection.part
        rect = self.rect_of(part) if part and not part.role else None
        return rect and QRect(rect.right() - 4, rect.bottom() - 9, 15, 15)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if handle := self.handle():
            centre = QPointF(handle.center()) + QPointF(0.5, 0.5)
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self.theme["accent"])
                painter.drawEllipse(centre, 7, 7)
                painter.setPen(QPen(self.theme["on_accent"], 1.5))
                for arm in (QPointF(3.5, 0), QPointF(0, 3.5)):
                    painter.drawLine(centre - arm, centre + arm)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        handle, point = self.handle(), event.position().toPoint()
        self.by_handle = bool(handle and handle.contains(point))
        self.begin(
            Focus(Source.OWN, self.selection.part) if self.by_handle else self.focus_at(point),
            event,
        )

    def click(self, focus: Focus, modifiers: Qt.KeyboardModifier) -> None:
        if self.by_handle:
            self.handle_clicked.emit()


class OwnPane(GraphPane):
    """Attributes:
    errors: the parts that fail a check, as Marks wants them.
    """

    def __init__(self, desk: Desk):
        self.own_canvas = OwnCanvas(Source.OWN, desk.selection, desk.theme)
        super().__init__(desk, "Your graph", self.own_canvas)
        self.errors: Mapping[Hashable, str] = {}

    def refresh(self) -> None:
        editor, actions = self.desk.editor, self.desk.actions
        sentence = editor.sentence
        state = ""
        if Block.GRAPH in sentence.typed:
            state = "the last version that parsed"
        elif Block.GRAPH in sentence.unreadable:
            state = "as far as it can be read; mend the PENMAN text"
        elif editor.provisional:
            state = "a draft to start from: correct it, or accept it"
        self.summary.show_text(state)
        if sentence.graph:
            self.draw(sentence.graph, Marks(verdicts=self.errors))
            return
        starts = (
            ("graph.start-converted", Source.CONVERTED),
            ("graph.start-predicted", Source.PREDICTED),
        )
        buttons: list[Button] = [
            (actions[id].text(), actions[id].trigger)
            for id, s in starts
            if self.desk.drafts.graph(s)
        ]
        self.canvas.show_message(
            "No graph yet. Drag a word here to make it the top, or type PENMAN.",
            [*buttons, ("Add the top node…", actions["graph.add"].trigger)],
        )
