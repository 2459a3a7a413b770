"""Painting a Picture, on the screen or into a file."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from gui.drawing.picture import Picture, Piece, prepared
from gui.theme import Colours, font

_SIGNS = {"different": "≠", "extra": "+", "error": "!", "guess": "?"}
_FILLS = {"box": "raised", "chip": "chip", "ghost": "paper"}
_OUTLINES = {"box": "border", "ghost": "line"}
_SOLID, _DASHED, _DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()


@dataclass
class Marks:
    """What is said about a picture's keys without laying it out again.

    Attributes:
        verdicts: different, extra or error; each has its own colour, outline and sign.
        confidence: the probabilities that are low enough to show, as a bar under the piece.
        underlined: words that a node is aligned to.
    """

    verdicts: Mapping[Hashable, str] = field(default_factory=dict)
    guessed: Collection[Hashable] = ()
    confidence: Mapping[Hashable, float] = field(default_factory=dict)
    underlined: Collection[Hashable] = ()
    selected: Collection[Hashable] = ()
    lit: Collection[Hashable] = ()


def paint(
    painter: QPainter, picture: Picture, marks: Marks, colours: Colours, area: QRectF
) -> None:
    """Paint the part of the picture that lies in `area`."""
    pieces, strokes = picture.pieces, picture.strokes
    if not area.contains(QRectF(QPointF(), picture.size)):
        pieces = [piece for piece in pieces if piece.rect.intersects(area)]
        strokes = [
            s for s in strokes if s.path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(area)
        ]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    verdicts, bright = marks.verdicts, {*marks.selected, *marks.lit}
    for stroke in strokes:
        colour = "accent" if stroke.key in bright else verdicts.get(stroke.key, "line")
        style = _DASHED if stroke.dashed else _SOLID
        painter.strokePath(
            stroke.path, _pen(colours[colour].rgb(), 1.8 if colour == "accent" else 1, style)
        )
    # Qt is quick at drawing and slow at being told how, so like things are drawn together.
    texts: dict[tuple[str, str], list[Piece]] = {}
    for piece in pieces:
        key = piece.key
        if piece.shape in _FILLS or key in bright or key in verdicts:
            _paint_shape(painter, piece, marks, colours)
        if piece.text:
            texts.setdefault((piece.font, verdicts.get(key, piece.colour)), []).append(piece)
    for (name, colour), alike in texts.items():
        painter.setFont(font(name))
        painter.setPen(colours[colour])
        for piece in alike:
            static, middle = prepared(piece.text, name)[:2]
            painter.drawStaticText(piece.rect.center() - middle, static)
    painter.setFont(font("small"))
    signed = {*verdicts, *marks.guessed, *marks.confidence, *marks.underlined}
    for piece in pieces:
        if piece.key in signed:
            _paint_signs(painter, piece, marks, colours)


@cache
def _pen(rgb: int, width: float, style: Qt.PenStyle = _SOLID) -> QPen:
    return QPen(QColor(rgb), width, style)


def _paint_shape(painter: QPainter, piece: Piece, marks: Marks, colours: Colours) -> None:
    key, shape = piece.key, piece.shape
    verdict = marks.verdicts.get(key)
    fill, outline, width = _FILLS.get(shape), _OUTLINES.get(shape), 1.0
    if verdict:
        fill, outline = (f"{verdict}_fill" if verdict != "error" else fill), verdict
    if key in marks.lit or piece.echo in marks.lit or piece.echo in marks.selected:
        fill = "lit"
    if key in marks.selected:
        fill, outline, width = "selected", "accent", 1.8
    style = _DASHED if verdict == "extra" else _DOTTED if shape == "ghost" else _SOLID
    painter.setPen(_pen(colours[outline].rgb(), width, style) if outline else _NO_PEN)
    painter.setBrush(colours[fill] if fill else _NO_BRUSH)
    rect = piece.rect if shape else piece.rect.adjusted(-2, 0.5, 2, -0.5)
    radius = rect.height() / 2 if shape == "ghost" else 4.0
    painter.drawRoundedRect(rect, radius, radius)


def _paint_signs(painter: QPainter, piece: Piece, marks: Marks, colours: Colours) -> None:
    key, rect = piece.key, piece.rect
    left, bottom, length = rect.left() + 3, rect.bottom() - 1, rect.width() - 6
    if key in marks.confidence:
        painter.fillRect(
            QRectF(left, bottom - 1, length * marks.confidence[key], 2), colours["guess"]
        )
    elif key in marks.guessed:
        painter.setPen(_pen(colours["guess"].rgb(), 1.6, _DOTTED))
        painter.drawLine(QLineF(left, bottom, left + length, bottom))
    elif key in marks.underlined:
        painter.fillRect(QRectF(left, bottom - 1, length, 2), colours["good"])
    sign = marks.verdicts.get(key) or ("guess" if key in marks.guessed else None)
    if sign and piece.shape == "box":
        centre = QPointF(rect.right() - 1, rect.top() + 3)
        painter.setPen(_NO_PEN)
        painter.setBrush(colours[sign])
        painter.drawEllipse(centre, 6, 6)
        painter.setPen(colours["paper"])
        static, middle = prepared(_SIGNS[sign], "small")[:2]
        painter.drawStaticText(centre - middle, static)
