"""Coreference chains, and the temporal and modal dependency trees, as pictures."""

from collections.abc import Hashable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainterPath
from PySide6.QtWidgets import QToolTip

from core.discourse.mentions import Mention, Sort, in_context
from core.discourse.structure import Branch
from core.model import Part
from gui.desk import Desk
from gui.drafts import Source
from gui.drawing.canvas import Canvas
from gui.drawing.painting import Marks
from gui.drawing.picture import MARGIN, Picture, Piece, Stroke, line_height, shortened, text_width
from gui.places import go_to_node
from gui.selection import Focus
from gui.widgets import tip

_INDENT, _LINK = 13.0, 12.0


def _step() -> float:
    return line_height("text") + 8


def _tag(mention: Mention) -> str:
    return str(mention.number) if mention.place >= 0 else ""


def _font(mention: Mention, index: int) -> str:
    return "strong" if mention.place == index else "text"


def _width(mention: Mention, index: int) -> float:
    tag = text_width(_tag(mention), "tiny") + 3 if mention.place >= 0 else 0
    return text_width(shortened(mention.short, 24), _font(mention, index)) + tag + 12


def _node(picture: Picture, x: float, y: float, branch: Branch, index: int) -> QRectF:
    """A mention with its sentence's number. Those of sentence `index` join the selection."""
    mention, height = branch.mention, line_height("text") + 3
    here = mention.place == index
    rect = QRectF(x, y - height / 2, _width(mention, index), height)
    shape = "ghost" if branch.again else "chip" if mention.sort is Sort.CONSTANT else "box"
    picture.pieces.append(Piece(rect, shape=shape, key=Part(mention.var) if here else mention))
    colour = "accent" if here else "error" if mention.sort is Sort.UNKNOWN else "text"
    end = picture.text(x + 6, y, shortened(mention.short, 24), _font(mention, index), colour)
    if tag := _tag(mention):
        picture.text(end.right() + 3, y + 1, tag, "tiny", "muted")
    return rect


def _line(picture: Picture, *points: QPointF, dashed: bool = False) -> None:
    path = QPainterPath(points[0])
    for point in points[1:]:
        path.lineTo(point)
    picture.strokes.append(Stroke(path, dashed=dashed))


def draw_chains(chains: list[list[Branch]], index: int, width: float) -> Picture:
    """Each chain as a row of linked mentions, which wraps at `width`."""
    picture, y = Picture(), MARGIN + _step() / 2 - 4
    for chain in chains:
        first = last = _node(picture, MARGIN, y, chain[0], index)
        for branch in chain[1:]:
            role = branch.role.removeprefix(":")
            gap = _LINK + (text_width(role, "small") + _LINK if role else 0)
            start = QPointF(last.right(), y)
            points = [start]
            if start.x() + gap + _width(branch.mention, index) + MARGIN > width:
                y += _step()
                start = QPointF(first.left() + 8, y)
                points = [QPointF(start.x(), first.bottom()), start]
            _line(picture, *points, start + QPointF(_LINK - 3 * bool(role), 0), dashed=bool(role))
            if role:
                picture.text(start.x() + _LINK, y, role, "small", "role")
            last = _node(picture, start.x() + gap - 6 * bool(role), y, branch, index)
        y += _step() + 6
    return picture.finish()


def draw_outline(branches: list[Branch], index: int) -> Picture:
    """A dependency structure as an indented tree, with each role before its dependent."""
    picture, y = Picture(), MARGIN + _step() / 2 - 4
    stems: list[QPointF] = []
    for branch in branches:
        x = left = MARGIN + branch.depth * _INDENT
        del stems[branch.depth :]
        if stems:
            _line(picture, stems[-1], QPointF(stems[-1].x(), y), QPointF(x - 2, y))
            stems[-1] = QPointF(stems[-1].x(), y)
            x = picture.text(x, y, branch.role.removeprefix(":"), "small", "role").right() + 4
        stems.append(QPointF(left + 4, _node(picture, x, y, branch, index).bottom()))
        y += _step()
    return picture.finish()


class StructureView(Canvas):
    """A click on a mention of another sentence goes there."""

    def __init__(self, desk: Desk):
        super().__init__(Source.OWN, desk.selection, desk.theme)
        self.desk = desk
        self.setAccessibleName("document structure")

    def show_structure(self, picture: Picture) -> None:
        self.show_picture(picture, Marks())
        own = [piece.key for piece in picture.pieces if isinstance(piece.key, Part)]
        key = self.selection.part if self.selection.part in own else next(iter(own), None)
        if key and (rect := self.rect_of(key)):
            view, bar = self.viewport().rect(), self.verticalScrollBar()
            if not view.contains(rect.center()):
                bar.setValue(bar.value() + rect.center().y() - view.center().y())
            self.reveal(key)

    def _key_at(self, point: QPoint) -> Hashable:
        focus = super().focus_at(point)
        return focus and focus.key

    def focus_at(self, point: QPoint) -> Focus | None:
        key = self._key_at(point)
        known = isinstance(key, Part) and key.var in self.desk.editor.sentence.graph.concepts
        return Focus(self.source, key) if known else None

    def _other_at(self, point: QPoint) -> Mention | None:
        key = self._key_at(point)
        known = isinstance(key, Mention) and 0 <= key.place < len(self.desk.editor.document)
        return key if known and isinstance(key, Mention) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        other = self._other_at(event.position().toPoint())
        if other and event.button() == Qt.MouseButton.LeftButton:
            go_to_node(self.desk, other.place, other.var)
        else:
            super().mousePressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (other := self._other_at(event.pos())):
            text = f"{other.caption}\n{in_context(self.desk.editor.document, other)}"
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().viewportEvent(event)
