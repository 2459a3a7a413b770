"""Painting a Picture, on the screen or into a file."""

from collections.abc import Container, Hashable, Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gui.drawing.picture import Picture, Piece, prepared
from gui.theme import Colours, font

_SIGNS = {"different": "≠", "extra": "+", "error": "!", "guess": "?"}


@dataclass
class Marks:
    """What is said about a picture's keys without laying it out again.

    Attributes:
        verdicts: different, extra or error; each has its own colour, outline and sign.
        confidence: the probabilities that are low enough to show, as a bar under the piece.
        underlined: words that a node is aligned to.
    """

    verdicts: Mapping[Hashable, str] = field(default_factory=dict)
    guessed: Container[Hashable] = ()
    confidence: Mapping[Hashable, float] = field(default_factory=dict)
    underlined: Container[Hashable] = ()
    selected: Container[Hashable] = ()
    lit: Container[Hashable] = ()


def paint(
    painter: QPainter, picture: Picture, marks: Marks, colours: Colours, area: QRectF
) -> None:
    """Paint the part of the picture that lies in `area`."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for stroke in picture.strokes:
        if stroke.path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(area):
            strong = stroke.key in marks.selected or stroke.key in marks.lit
            colour = "accent" if strong else marks.verdicts.get(stroke.key, "line")
            pen = QPen(colours[colour], 1.8 if strong else 1.0)
            if stroke.dashed:
                pen.setStyle(Qt.PenStyle.DashLine)
            painter.strokePath(stroke.path, pen)
    pieces = [piece for piece in picture.pieces if piece.rect.intersects(area)]
    for piece in pieces:
        if piece.shape or piece.key is not None:
            _paint_shape(painter, piece, marks, colours)
    current = ""
    for piece in pieces:
        if piece.text:
            static, width, height = prepared(piece.text, piece.font)
            if piece.font != current:
                painter.setFont(font(current := piece.font))
            painter.setPen(colours[marks.verdicts.get(piece.key, piece.colour)])
            centre = piece.rect.center()
            painter.drawStaticText(QPointF(centre.x() - width / 2, centre.y() - height / 2), static)
    painter.setFont(font("small"))
    for piece in pieces:
        if piece.key is not None:
            _paint_signs(painter, piece, marks, colours)


def _paint_shape(painter: QPainter, piece: Piece, marks: Marks, colours: Colours) -> None:
    key, shape = piece.key, piece.shape
    verdict = marks.verdicts.get(key)
    fill = {"box": "raised", "chip": "chip", "ghost": "paper"}.get(shape)
    outline, width = ("line" if shape == "ghost" else "border" if shape == "box" else None), 1.0
    if verdict:
        fill, outline = (f"{verdict}_fill" if verdict != "error" else fill), verdict
    if key in marks.lit or (
        piece.echo and (piece.echo in marks.lit or piece.echo in marks.selected)
    ):
        fill = "lit"
    if key in marks.selected:
        fill, outline, width = "selected", "accent", 1.8
    if not fill and not outline:
        return
    pen = QPen(colours[outline], width) if outline else QPen(Qt.PenStyle.NoPen)
    if outline and (verdict == "extra" or shape == "ghost"):
        pen.setStyle(Qt.PenStyle.DashLine if verdict == "extra" else Qt.PenStyle.DotLine)
    painter.setPen(pen)
    painter.setBrush(colours[fill] if fill else Qt.BrushStyle.NoBrush)
    rect = piece.rect if shape else piece.rect.adjusted(-2, 0.5, 2, -0.5)
    radius = rect.height() / 2 if shape == "ghost" else 4.0
    painter.drawRoundedRect(rect, radius, radius)


def _paint_signs(painter: QPainter, piece: Piece, marks: Marks, colours: Colours) -> None:
    key, rect = piece.key, piece.rect
    bottom = rect.bottom() - 1.5
    if key in marks.confidence:
        painter.setPen(QPen(colours["guess"], 2))
        reach = (rect.width() - 6) * marks.confidence[key]
        painter.drawLine(QLineF(rect.left() + 3, bottom, rect.left() + 3 + reach, bottom))
    elif key in marks.guessed:
        painter.setPen(QPen(colours["guess"], 1.6, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(rect.left() + 3, bottom, rect.right() - 3, bottom))
    elif key in marks.underlined:
        painter.setPen(QPen(colours["good"], 2))
        painter.drawLine(QLineF(rect.left() + 4, bottom + 1, rect.right() - 4, bottom + 1))
    sign = marks.verdicts.get(key) or ("guess" if key in marks.guessed else None)
    if sign and piece.shape == "box":
        centre = QPointF(rect.right() - 1, rect.top() + 3)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours[sign])
        painter.drawEllipse(centre, 6, 6)
        painter.setPen(colours["paper"])
        static, width, height = prepared(_SIGNS[sign], "small")
        painter.drawStaticText(centre - QPointF(width / 2, height / 2), static)
