"""How many sentences score how much."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.theme import Theme, font


class Histogram(QWidget):
    """A click on a bar chooses it, and a second click lets go of it.

    Signals:
        picked: `chosen` is different.
    """

    picked = Signal()

    def __init__(self, theme: Theme):
        super().__init__()
        self._theme = theme
        self.counts: Sequence[int] = ()
        self.chosen: int | None = None
        self.setFixedHeight(6 * self.fontMetrics().height())
        self.setToolTip("Sentences by F1. Click a bar to list only its sentences.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_counts(self, counts: Sequence[int]) -> None:
        self.counts, self.chosen = counts, None
        self.setAccessibleName(f"Sentences by F1, from 0 to 100: {', '.join(map(str, counts))}")
        self.update()

    def column_of(self, bar: int) -> QRect:
        width = (self.width() - 20) // len(self.counts)
        return QRect(8 + bar * width, 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        under = (n for n, count in enumerate(self.counts) if count)
        bar = next((n for n in under if self.column_of(n).contains(point)), None)
        self.chosen = None if bar == self.chosen else bar
        self.update()
        self.picked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, centre = self._theme, Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            painter.setFont(font("small"))
            line = painter.fontMetrics().height()
            floor = self.height() - line - 2
            for bar, count in enumerate(self.counts):
                area = self.column_of(bar)
                height = count and max(2, (floor - line) * count // max(self.counts))
                colour = theme["accent" if self.chosen in (None, bar) else "border"]
                painter.fillRect(area.left() + 1, floor - height, area.width() - 2, height, colour)
                painter.fillRect(area.left(), floor, area.width(), 1, theme["line"])
                if count:
                    painter.setPen(theme["text"])
                    above = QRect(area.left() - 8, floor - height - line, area.width() + 16, line)
                    painter.drawText(above, centre, str(count))
            painter.setPen(theme["muted"])
            for edge in range(0, len(self.counts) + 1, 2) if self.counts else ():
                under = QRect(self.column_of(edge).left() - 20, floor + 2, 40, line)
                painter.drawText(under, centre, str(100 * edge // len(self.counts)))
