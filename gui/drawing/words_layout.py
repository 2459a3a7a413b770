"""The words as interlinear text: glosses under their words, translations below."""

import textwrap
from functools import lru_cache

from PySide6.QtCore import QRectF

from core.model import Tier
from gui.drawing.picture import (
    MARGIN,
    Picture,
    Piece,
    is_right_to_left,
    line_height,
    shortened,
    text_width,
)

_GAP = 2.0


@lru_cache(maxsize=4)
def lay_out(words: tuple[str, ...], tiers: tuple[Tier, ...], width: float) -> Picture:
    """Keys are word positions. A right-to-left sentence runs from the right."""
    picture = Picture()
    divided = [(tier, tier.cells(len(words))) for tier in tiers]
    glosses = [(tier.name, cells) for tier, cells in divided if cells]
    word_height, gloss_height = line_height("word") + 4, line_height("small")
    names = [shortened(name, 26) for name, _ in glosses]
    left = MARGIN + max((text_width(name, "small") + 8 for name in names), default=-4)
    x, y = left, 2.0

    def name_tiers() -> None:
        for row, name in enumerate(names):
            picture.text(
                MARGIN, y + word_height + (row + 0.5) * gloss_height + 2, name, "small", "line"
            )

    name_tiers()
    height = word_height + len(glosses) * gloss_height + 4
    for position, word in enumerate(words, 1):
        word, number = shortened(word, 48), str(position)
        cells = [shortened(cells[position - 1], 64) for _, cells in glosses]
        own = text_width(word, "word") + 9
        size = max(
            own + text_width(number, "tiny"), *(text_width(c, "small") + 12 for c in cells), 0
        )
        if x > left and x + size > width - MARGIN:
            x, y = left, y + height
            name_tiers()
        picture.pieces.append(
            Piece(QRectF(x, y, own, word_height), word, "word", shape="cell", key=position)
        )
        picture.text(x + own - 2, y + 7, number, "tiny", "line")
        for row, cell in enumerate(cells):
            picture.text(
                x + 4, y + word_height + (row + 0.5) * gloss_height + 2, cell, "small", "muted"
            )
        x += size + _GAP
    y += height
    if is_right_to_left(words):
        picture.finish(mirrored_in=width)
    for tier, whole in sorted(divided, key=lambda item: not item[0].is_translation):
        if not whole and (tier.is_translation or not tier.is_running_text):
            font = "text" if tier.is_translation else "small"
            x = (
                picture.text(MARGIN, y + line_height(font) / 2, tier.name, "small", "line").right()
                + 8
            )
            for line in _wrapped(tier.text, font, width - MARGIN - x):
                picture.text(x, y + line_height(font) / 2, line, font, "muted")
                y += line_height(font)
    return picture.finish()


def _wrapped(text: str, font: str, width: float) -> list[str]:
    whole = " ".join(text.split())
    length = max(10, int(len(whole) * 0.94 * width / max(text_width(whole[:2000], font), 1)))
    return textwrap.wrap(whole, min(length, 400))
