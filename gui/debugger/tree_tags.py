"""The features that a rule read, as tags on their words in the tree pane."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.drawing.canvas import Canvas
from gui.drawing.picture import line_height, shortened, text_width
from gui.theme import font


class TreeTags(QWidget):
    """A clear sheet over the tree, whose own layout has room for few features or none."""

    def __init__(self, canvas: Canvas):
        super().__init__(canvas.viewport())
        self._canvas = canvas
        self.tags: Mapping[int, Sequence[str]] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        canvas.room_changed.connect(self._cover)

    def _cover(self) -> None:
        self.resize(self._canvas.maximumViewportSize())

    def show_tags(self, tags: Mapping[int, Sequence[str]]) -> None:
        self.tags = {id: features for id, features in tags.items() if features}
        self._cover()
        self.setVisible(bool(self.tags))
        self.update()

    def _place(self, word: QRect, text: str) -> QRectF:
        """Under a word's box, or at the end of its row."""
        width, height = text_width(text, "small") + 10, line_height("small") - 2
        right = self._canvas.viewport().width() - 3
        if word.height() > 2 * height * self._canvas.zoom:
            left = min(word.center().x() - width / 2, right - width)
            return QRectF(max(left, 2), word.bottom() - 1, width, height)
        return QRectF(
            min(word.right(), right) - width, word.center().y() + 1 - height / 2, width, height
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._canvas.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font("small"))
            painter.setBrush(theme["accent"])
            for id, features in self.tags.items():
                if word := self._canvas.rect_of(id):
                    text = shortened(" ".join(features))
                    rect = self._place(word, text)
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.drawRoundedRect(rect, 4, 4)
                    painter.setPen(theme["on_accent"])
                    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
