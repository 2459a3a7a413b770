"""A graph laid out as the tree in which it is written, in one of three forms.

    across                      outline                 down
    want-01 ─ ARG0 ─ boy        want-01                    want-01
            ╰ ARG1 ─ go-02      ├ ARG0 boy              ARG0    ARG1
                                ╰ ARG1 go-02             boy   go-02

A re-entrancy is a leaf that names its node, as in PENMAN, so no lines cross. Siblings keep their
order and the picture its corner, so an edit moves other nodes only by the room that it needs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from core.editing.naming import short_name
from core.formats.figure import Figure, figure_of
from core.model import Graph, Part
from gui.drawing.picture import (
    MARGIN,
    Picture,
    Piece,
    Room,
    Stroke,
    line_height,
    shortened,
    text_width,
)

FORMS = ("across", "outline", "down")
_PAD, _GAP, _INDENT = 6.0, 6.0, 15.0


@dataclass(slots=True)
class _Box:
    """A node's pieces, placed from (0, 0), and its branches."""

    figure: Figure
    role: str
    pieces: list[Piece]
    width: float
    height: float
    children: list["_Box"]

    def place(self, picture: Picture, x: float, y: float) -> QRectF:
        for piece in self.pieces:
            piece.rect.translate(round(x) + 0.5, round(y) + 0.5)
        picture.pieces += self.pieces
        return self.pieces[0].rect


@lru_cache(maxsize=16)
def lay_out(graph: Graph, form: str, room: Room, variables: bool) -> tuple[str, Picture]:
    """The picture of a graph that is not empty, and its form.

    With no `form`, it is the full drawing if that fits, else the outline. Text never shrinks.
    """
    figure = figure_of(graph)
    variable = partial(short_name, graph) if variables else None
    if not form:
        width, height = _least_size(figure)
        if width < room.width and height < room.height:
            across = _lay_out(figure, "across", room, variable)
            if across.fits(room):
                return "across", across
    return form or "outline", _lay_out(figure, form or "outline", room, variable)


def _lay_out(
    figure: Figure, form: str, room: Room, variable: Callable[[str], str] | None
) -> Picture:
    picture = Picture()
    if form == "outline":
        least = line_height("text")
        pitch = max(least, min(least + 8, (room.height - MARGIN - 2) // _count(figure)))
        gap = 2 if pitch > least + 1 else 1
        _outline(picture, _measure(figure, variable, pitch - gap), pitch)
    else:
        place = _across if form == "across" else _down
        place(picture, _measure(figure, variable), MARGIN, MARGIN)
    return picture.finish()


def _least_size(figure: Figure) -> tuple[float, float]:
    """A lower bound on the form `across`, which saves laying out most graphs twice."""
    sizes = [_least_size(child) for child in figure.children]
    chips = sum(text_width(label, "small") + 11 for _, label in figure.attributes)
    width = max(text_width(shortened(figure.concept), "text") + 2 * _PAD, min(chips, 90))
    height = line_height("text") + _GAP + (line_height("small") if chips else 0)
    below = max((size[0] + 52 for size in sizes), default=0)
    return width + below, max(height, sum(size[1] for size in sizes))


def _count(figure: Figure) -> int:
    return 1 + sum(map(_count, figure.children))


def _measure(figure: Figure, variable: Callable[[str], str] | None, flat: float = 0) -> _Box:
    """`flat` is the height of an outline's row, in which attributes follow the concept."""
    line = flat or line_height("text") + 4
    pieces, x = [Piece(QRectF(), shape="box", key=Part(figure.var))], _PAD

    def add(text: str, font: str, colour: str, key: Part | None = None) -> None:
        nonlocal x
        width, height = text_width(text, font), min(line - 2, line_height(font))
        pieces.append(
            Piece(QRectF(x, (line - height) / 2, width, height), text, font, colour, key=key)
        )
        x += width + 5

    if figure.edge and figure.is_reference:
        pieces[0] = Piece(QRectF(), shape="ghost", key=figure.edge.part, echo=Part(figure.var))
        add("↩ " + shortened(figure.concept), "text", "muted")
    else:
        add(shortened(figure.concept), "strong", "text")
    if figure.name:
        add(f"“{shortened(figure.name[1])}”", "text", "string", Part(figure.name[0]))
    if variable:
        add(variable(figure.var), "small", "muted")
    width, y, chip = x - 5 + _PAD, 0.0, min(line - 3, line_height("small") - 1)
    wrap = max(width, 170.0)
    if not flat and figure.attributes:
        x, y = _PAD - 2, line - 1
    for part, text in figure.attributes:
        text = shortened(text, 24)
        size = text_width(text, "small") + 8
        if not flat and x > _PAD and x + size > wrap:
            x, y = _PAD - 2, y + chip + 2
        top = (line - chip) / 2 if flat else y
        pieces.append(Piece(QRectF(x, top, size, chip), text, "small", "muted", "chip", part))
        x += size + 3
        width = max(width, x + 1)
    height = line if flat or not figure.attributes else y + chip + 4
    pieces[0].rect = QRectF(0, 0, round(width), height)
    role = shortened(figure.edge.role[1:], 24) if figure.edge else ""
    children = [_measure(child, variable, flat) for child in figure.children]
    return _Box(figure, role, pieces, round(width), height, children)


def _link(picture: Picture, box: _Box, path: QPainterPath, x: float, middle: float) -> None:
    """The line to a box, and its role."""
    assert box.figure.edge
    part = box.figure.edge.part
    picture.strokes.append(Stroke(path, part, box.figure.is_reference))
    picture.text(x, middle, box.role, "small", "role", part)


def _outline(picture: Picture, top: _Box, pitch: float) -> None:
    y = MARGIN - 2

    def place(box: _Box, x: float, stem: QPointF | None) -> None:
        nonlocal y
        middle, left = y + box.height / 2, x
        left += text_width(box.role, "small") + _GAP if stem else 0
        box.place(picture, left, y)
        if stem:
            path = QPainterPath(stem)
            path.lineTo(stem.x(), middle - 4)
            path.quadTo(stem.x(), middle, stem.x() + 4, middle)
            path.lineTo(x - 3, middle)
            _link(picture, box, path, x, middle)
        below = QPointF(round(x) + 4.5, y + box.height - (2 if stem else 0))
        y += pitch
        for child in box.children:
            place(child, x + _INDENT, below)

    place(top, MARGIN, None)


def _across(picture: Picture, box: _Box, x: float, y: float) -> tuple[QRectF, float]:
    """Place a box and its branches from (x, y). Returns the box's place and the bottom of all."""
    label_x = x + box.width + 20
    child_x = label_x + max((text_width(c.role, "small") for c in box.children), default=0) + _GAP
    bottom = y + max(0, box.height - sum(child.height for child in box.children)) / 2
    rects: list[QRectF] = []
    for child in box.children:
        rect, bottom = _across(picture, child, child_x, bottom + (_GAP if rects else 0))
        rects.append(rect)
    middle = (rects[0].center().y() + rects[-1].center().y()) / 2 if rects else 0
    own = box.place(picture, x, max(y, middle - box.height / 2))
    start = QPointF(own.right(), own.center().y())
    for child, rect in zip(box.children, rects, strict=True):
        end, text_x = rect.center().y(), child_x - _GAP - text_width(child.role, "small")
        path = QPainterPath(start)
        path.cubicTo(start.x() + 11, start.y(), label_x - 15, end, label_x - 3, end)
        path.lineTo(text_x - 3, end)
        _link(picture, child, path, text_x, end)
    return own, max(bottom, own.bottom())


def _down(picture: Picture, box: _Box, x: float, y: float) -> tuple[QRectF, float]:
    """Place a box and its branches from (x, y). Returns the box's place and the right of all."""
    label = line_height("small")
    width = max(box.width, text_width(box.role, "small"))
    right = x + max(0, width - sum(child.width for child in box.children)) / 2
    rects: list[QRectF] = []
    for child in box.children:
        rect, right = _down(
            picture, child, right + (10 if rects else 0), y + box.height + label + 22
        )
        rects.append(rect)
    middle = (rects[0].center().x() + rects[-1].center().x()) / 2 if rects else 0
    middle = max(middle, x + width / 2)
    own = box.place(picture, middle - box.width / 2, y)
    for child, rect in zip(box.children, rects, strict=True):
        end, top = rect.center().x(), rect.top() - label - 1
        path = QPainterPath(QPointF(middle, own.bottom()))
        path.cubicTo(middle, top - 6, end, own.bottom() + 6, end, top)
        _link(picture, child, path, end - text_width(child.role, "small") / 2, top + label / 2)
    return own, max(right, middle + width / 2)
