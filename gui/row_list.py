"""A list of any length whose rows are lines of coloured text, worked out only when in view."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from gui.drawing.picture import line_height
from gui.theme import Theme, font
from gui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
_GAP = 5
_SELECTED = QStyle.StateFlag.State_Selected
_FLAGS = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine)


class Text(NamedTuple):
    """A piece of a line. Those with `right` keep their width; the others shorten to fit."""

    text: str
    font: str = "text"
    colour: str = "text"
    right: bool = False


Lines = Sequence[Sequence[Text]]


class RowList(QTableView):
    """A table of one column, since a table alone lays out no row that is out of view.

    Attributes:
        describe: gives a row's tooltip.

    Signals:
        entered_row: Enter was pressed on this row.
    """

    entered_row = Signal(int)

    def __init__(self, theme: Theme, lines: int, lines_of: Callable[[int], Lines]):
        super().__init__()
        self.lines_of = lines_of
        self.describe: Callable[[int], str] = lambda row: ""
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self, theme))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        rows = self.verticalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(round(lines * line_height("text")) + 4 + 2 * lines)

    @property
    def count(self) -> int:
        return self._rows.count

    @property
    def row(self) -> int:
        """The current row, or -1."""
        return self.currentIndex().row()

    def set_count(self, count: int) -> None:
        """Show this many rows, all of which may be different."""
        self._rows.beginResetModel()
        self._rows.count = count
        self._rows.endResetModel()

    def update_row(self, row: int) -> None:
        self.viewport().update(self.rect_of(row))

    def set_row(self, row: int) -> None:
        self.setCurrentIndex(self._rows.index(row))

    def rect_of(self, row: int) -> QRect:
        return self.visualRect(self._rows.index(row))

    def text_of(self, row: int) -> str:
        return "\n".join(" ".join(t.text for t in line if t.text) for line in self.lines_of(row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.row >= 0:
            self.entered_row.emit(self.row)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Typing must not read every row."""


class _Rows(QAbstractListModel):
    def __init__(self, view: RowList):
        super().__init__(view)
        self._view, self.count = view, 0

    def rowCount(self, parent: Index | None = None) -> int:
        return self.count

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._view.describe(index.row()))
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self._view.text_of(index.row())
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: RowList, theme: Theme):
        super().__init__(view)
        self._view, self._theme = view, theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        lines = tuple(map(tuple, self._view.lines_of(index.row())))
        selected = _SELECTED in option.state
        rect, scale = option.rect, self._view.devicePixelRatioF()
        key = repr(
            (lines, selected, rect.width(), rect.height(), scale, self._theme["paper"].rgb())
        )
        pixmap = QPixmap()
        if not QPixmapCache.find(key, pixmap):  # Most rows are the same as at the last repaint.
            pixmap = QPixmap(rect.size() * scale)
            pixmap.setDevicePixelRatio(scale)
            pixmap.fill(self._theme["selected" if selected else "paper"])
            with QPainter(pixmap) as row:
                self._draw(row, lines, QRect(6, 3, rect.width() - 12, rect.height() - 6))
            QPixmapCache.insert(key, pixmap)
        painter.drawPixmap(rect.topLeft(), pixmap)

    def _draw(self, painter: QPainter, lines: tuple[tuple[Text, ...], ...], area: QRect) -> None:
        height = area.height() // max(len(lines), 1)
        for number, line in enumerate(lines):
            top = area.top() + number * height
            for piece, x, width in _fitted(line, area.width()):
                painter.setFont(font(piece.font))
                painter.setPen(self._theme[piece.colour])
                painter.drawText(area.left() + x, top - 2, width, height + 4, _FLAGS, piece.text)


def _fitted(line: tuple[Text, ...], length: int) -> list[tuple[Text, int, int]]:
    """Each piece as it fits, with its offset and width."""
    pieces = [piece._replace(text=piece.text[:300]) for piece in line if piece.text]
    metrics = [QFontMetrics(font(piece.font)) for piece in pieces]
    wanted = [m.horizontalAdvance(p.text) + 1 for m, p in zip(metrics, pieces, strict=True)]
    widths, room = list(wanted), length - _GAP * (len(pieces) - 1)
    # The short pieces get what they need, and the long ones share the rest.
    turns = sorted(range(len(pieces)), key=lambda n: (not pieces[n].right, wanted[n]))
    for served, n in enumerate(turns):
        if not pieces[n].right:
            widths[n] = max(0, min(wanted[n], room // (len(pieces) - served)))
        room -= widths[n]
    x, placed = 0, []
    for piece, measure, width, full in zip(pieces, metrics, widths, wanted, strict=True):
        if piece.right:
            x, room = x + max(room, 0), 0
        if width < full:
            text = measure.elidedText(piece.text, Qt.TextElideMode.ElideRight, width)
            piece = piece._replace(text=text)
        placed.append((piece, x, width))
        x += width + _GAP
    return placed
