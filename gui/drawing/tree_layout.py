"""A UD tree in word order: drawn as a tree where it fits, else as one row a word with arcs."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from core.model import Tree, Word
from gui.drawing.picture import (
    MARGIN,
    Picture,
    Piece,
    Room,
    Stroke,
    is_right_to_left,
    line_height,
    shortened,
    text_width,
)

FORMS = ("tree", "rows")


@lru_cache(maxsize=8)
def lay_out(tree: Tree, form: str, room: Room) -> Picture:
    """With no `form`, a tree if that fits. Keys are word ids. Right-to-left text is mirrored."""
    mirrored_in = room.width if is_right_to_left(word.form for word in tree.words) else None
    if form == "tree" or (not form and 20 * len(tree.words) < room.width):
        picture = _as_tree(tree, room).finish(mirrored_in=mirrored_in)
        if form or picture.fits(room):
            return picture
    return _as_rows(tree, room).finish(mirrored_in=mirrored_in)


def _depths(tree: Tree) -> dict[int, int]:
    """Words on a cycle, or without a head, count as roots."""
    depths: dict[int, int] = {}
    for start in (*tree.children(0), *tree.words):
        queue = [] if start.id in depths else [(start.id, 0)]
        for id, depth in queue:
            depths[id] = depth
            queue += [(w.id, depth + 1) for w in tree.children(id) if w.id not in depths]
    return depths


def _as_tree(tree: Tree, room: Room) -> Picture:
    picture, depths = Picture(), _depths(tree)
    small, text = line_height("small") - 2, line_height("text")
    height, levels = 2 * small + text + 2, max(depths.values(), default=0)
    pitch = max(height + 12, min(height + 30, (room.height - height - 2 * MARGIN) / max(levels, 1)))
    edge_of_level: dict[int, float] = {}
    rects: dict[int, QRectF] = {}
    centre = 0.0
    for word in tree.words:
        lines = (
            (word.deprel, "small", "role", small / 2 + 1),
            (shortened(word.form, 24), "strong", "text", height / 2),
            (word.upos, "small", "muted", height - small / 2 - 1),
        )
        width = round(max(text_width(line[0], line[1]) for line in lines)) + 8
        depth = depths[word.id]
        centre = max(centre + 16, edge_of_level.get(depth, MARGIN) + width / 2)
        edge_of_level[depth] = centre + width / 2 + 4
        top = round(MARGIN + depth * pitch) + 0.5
        rects[word.id] = QRectF(round(centre - width / 2) + 0.5, top, width, height)
        picture.pieces.append(Piece(rects[word.id], shape="box", key=word.id))
        for label, font, colour, middle in lines:
            picture.text(centre - text_width(label, font) / 2, top + middle, label, font, colour)
    for word in tree.words:
        if word.head in rects:
            head, own = rects[word.head], rects[word.id]
            path = QPainterPath(QPointF(head.center().x(), head.bottom()))
            middle = (head.bottom() + own.top()) / 2
            path.cubicTo(
                head.center().x(), middle, own.center().x(), middle, own.center().x(), own.top()
            )
            picture.strokes.append(Stroke(path, word.id))
    return picture


def _arc_heights(arcs: list[Word], count: int) -> dict[int, int]:
    """Each arc stands one step higher than the highest arc within its span."""
    above, heights = [0] * (count + 1), {}
    for word in sorted(arcs, key=lambda word: abs(word.id - word.head)):
        first, last = sorted((word.id, word.head))
        heights[word.id] = max(above[first:last], default=0) + 1
        above[first:last] = [heights[word.id]] * (last - first)
    return heights


def _as_rows(tree: Tree, room: Room) -> Picture:
    picture, words, least = Picture(), tree.words, line_height("text") - 2
    pitch = max(least, min(least + 8, (room.height - MARGIN - 2) // max(len(words), 1)))
    arcs = [word for word in words if 0 < word.head <= len(words)]
    heights = _arc_heights(arcs, len(words))
    tallest = max(heights.values(), default=0)
    step = max(4.0, min(10.0, 90 // max(tallest, 1)))
    base = MARGIN + tallest * step + 6.5

    def middle(id: int) -> float:
        return round(MARGIN - 3 + (id - 0.5) * pitch) + 0.5

    for word in arcs:
        x, end = base - 5 - heights[word.id] * step, middle(word.id)
        turn = 1 if word.id > word.head else -1
        start = middle(word.head) + 3 * turn
        path = QPainterPath(QPointF(base, start))
        path.lineTo(x + 4, start)
        path.quadTo(x, start, x, start + 4 * turn)
        path.lineTo(x, end - 4 * turn)
        path.quadTo(x, end, x + 4, end)
        path.lineTo(base, end)
        path.moveTo(base - 4, end - 2.5)
        path.lineTo(base, end)
        path.lineTo(base - 4, end + 2.5)
        picture.strokes.append(Stroke(path, word.id))
    x = base + 6
    columns = (
        ("small", "role", [word.deprel for word in words]),
        ("strong", "text", [word.form for word in words]),
        ("small", "muted", [word.upos for word in words]),
        ("small", "text", ["" if word.lemma in ("_", word.form) else word.lemma for word in words]),
    )
    for font, colour, labels in columns:
        rects = [
            picture.text(x, middle(id), shortened(text, 22), font, colour)
            for id, text in enumerate(labels, 1)
        ]
        x = max((rect.right() for rect in rects), default=x) + 10
    space = room.width - MARGIN - x
    for word in words:
        values = [key if value == "Yes" else value for key, value in word.features.items() if value]
        text = " ".join(values)
        while values and text_width(text, "small") > space:
            values.pop()
            text = " ".join(values) + "…"
        if values:
            picture.text(x, middle(word.id), text, "small", "muted")
    width = max(x - 10, room.width - MARGIN) - base - 2
    cells = [
        Piece(QRectF(base + 2, middle(w.id) - pitch / 2, width, pitch), shape="cell", key=w.id)
        for w in words
    ]
    picture.pieces[:0] = cells
    return picture
