"""A laid-out picture: pieces of text and boxes that can be pointed at, and lines between them."""

import unicodedata
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainterPath, QStaticText, QTransform

from gui.theme import font

MARGIN = 8.0


class Room(NamedTuple):
    """The size that a picture may have without scrolling."""

    width: float
    height: float


@dataclass(slots=True)
class Piece:
    """Text, a shape, or both. Later pieces lie on top.

    Attributes:
        shape: box, chip, ghost (a re-entrancy), cell (seen only when lit), or empty for bare text.
        key: what pointing at it selects.
        echo: another key that lights it: the node that a re-entrancy refers to.
    """

    rect: QRectF
    text: str = ""
    font: str = "text"
    colour: str = "text"
    shape: str = ""
    key: Hashable = None
    echo: Hashable = None


@dataclass(slots=True)
class Stroke:
    """A line, which is lit with its key."""

    path: QPainterPath
    key: Hashable = None
    dashed: bool = False


@dataclass
class Picture:
    pieces: list[Piece] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    size: QSizeF = field(default_factory=lambda: QSizeF(0, 0))

    def text(
        self, x: float, middle: float, text: str, font: str, colour: str, key: Hashable = None
    ) -> QRectF:
        """Add text that starts at `x`, centred on the height `middle`."""
        height = line_height(font)
        rect = QRectF(x, middle - height / 2, text_width(text, font), height)
        self.pieces.append(Piece(rect, text, font, colour, key=key))
        return rect

    def finish(self, *, mirrored_in: float | None = None) -> "Picture":
        """Measure the picture. For right-to-left text, also flip it within this width."""
        right = max((piece.rect.right() for piece in self.pieces), default=0) + MARGIN
        bottom = max((piece.rect.bottom() for piece in self.pieces), default=0) + MARGIN / 2
        if mirrored_in is not None:
            right = max(right, mirrored_in)
            flip = QTransform(-1, 0, 0, 1, right, 0)
            for piece in self.pieces:
                piece.rect = flip.mapRect(piece.rect)
            for stroke in self.strokes:
                stroke.path = flip.map(stroke.path)
        self.size = QSizeF(right, bottom)
        return self

    def fits(self, room: Room) -> bool:
        return self.size.width() <= room.width and self.size.height() <= room.height

    def key_at(self, point: QPointF) -> Hashable:
        for piece in reversed(self.pieces):
            if piece.key is not None and piece.rect.adjusted(-2, -1, 2, 1).contains(point):
                return piece.key
        return None

    def rect_of(self, key: Hashable) -> QRectF | None:
        return next((piece.rect for piece in self.pieces if piece.key == key), None)

    def neighbour(self, key: Hashable, direction: QPointF) -> Hashable:
        """The nearest key in a direction; the first key, from none. Up and down go box by box."""
        pieces = [piece for piece in self.pieces if piece.key is not None]
        start = self.rect_of(key) if key is not None else None
        if not start:
            return min(pieces, key=lambda p: (p.rect.left(), p.rect.top())).key if pieces else None
        best: tuple[float, Hashable] = float("inf"), None
        for piece in pieces:
            rect = piece.rect
            if direction.x():
                along = (rect.left() - start.left()) * direction.x()
                aside = 8 * abs(rect.center().y() - start.center().y())
            elif piece.shape in ("box", "ghost", "cell"):
                along = (rect.center().y() - start.center().y()) * direction.y() - 8
                aside = abs(rect.left() - start.left()) / 12
            else:
                continue
            if along > 0 and piece.key != key and along + aside < best[0]:
                best = along + aside, piece.key
        return best[1]


@lru_cache(maxsize=8192)
def prepared(text: str, font_name: str) -> tuple[QStaticText, QPointF, float]:
    """Shaped text with its middle and its width. Shaping is the slow part of drawing."""
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    static.prepare(font=font(font_name))
    width, height = static.size().width(), static.size().height()
    return static, QPointF(width / 2, height / 2), width


def text_width(text: str, font_name: str) -> float:
    return prepared(text, font_name)[2]


@cache
def line_height(font_name: str) -> float:
    return float(round(QFontMetricsF(font(font_name)).height()))


def shortened(text: str, limit: int = 36) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def is_right_to_left(words: Iterable[str]) -> bool:
    directions = [unicodedata.bidirectional(word[0]) for word in words if word]
    return directions.count("R") + directions.count("AL") > directions.count("L")
