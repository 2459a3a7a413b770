"""A scrolling, zooming view of a Picture that reports what the mouse does to its keys."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from gui.drafts import Source
from gui.drawing.painting import Marks, paint
from gui.drawing.picture import Picture, Room
from gui.selection import Focus, Selection
from gui.theme import Theme
from gui.widgets import Button, EmptyState, tip

_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Canvas(QAbstractScrollArea):
    """Shows one source, lit by the shared selection.

    Signals, each with a Focus (None over nothing) unless noted:
        activated: a double click, with the modifier keys.
        menu_wanted: with the global position.
        dragged: the pressed thing is being dragged, with the global position.
        dropped: with the global position and the modifier keys.
        room_changed: without arguments; the picture should be laid out again.
    """

    activated = Signal(object, object)
    menu_wanted = Signal(object, QPoint)
    dragged = Signal(object, QPoint)
    dropped = Signal(object, QPoint, object)
    room_changed = Signal()

    def __init__(self, source: Source, selection: Selection, theme: Theme):
        super().__init__()
        self.source, self.selection, self.theme = source, selection, theme
        self.picture, self.marks = Picture(), Marks()
        self.describe: Callable[[Hashable], str] = lambda key: ""
        self.zoom = 1.0
        self.empty_state = EmptyState(self.viewport())
        self.empty_state.hide()
        self._pressed: tuple[Focus, QPoint] | None = None
        self._dragging = False
        self._prepared: tuple[Picture | None, object, QPixmap] = None, None, QPixmap()
        self._laid_out_for = Room(0, 0)
        self._shown_lights: tuple[set[Hashable], set[Hashable]] = (set(), set())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(source.value)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        selection.relit.connect(self._relight)
        theme.changed.connect(self.viewport().update)

    @property
    def room(self) -> Room:
        size = self.maximumViewportSize()
        return Room(size.width() / self.zoom, size.height() / self.zoom)

    def show_picture(self, picture: Picture, marks: Marks) -> None:
        if picture is not self.picture or marks != self.marks:
            self.picture, self.marks = picture, marks
            self.empty_state.hide()
            self.viewport().update()
        self._fit_scroll_bars()

    def show_message(self, message: str, buttons: Sequence[Button] = ()) -> None:
        if self.picture.pieces:
            self.show_picture(Picture(), Marks())
        self.empty_state.say(message, buttons)
        self.empty_state.show()

    def scroll_home(self) -> None:
        self.horizontalScrollBar().setValue(0)
        self.verticalScrollBar().setValue(0)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = max(0.4, min(3.0, zoom))
        self.room_changed.emit()
        self.viewport().update()

    def focus_at(self, point: QPoint) -> Focus | None:
        """What lies at a point of the viewport."""
        key = self.picture.key_at(self._transform().inverted()[0].map(QPointF(point)))
        return None if key is None else Focus(self.source, key)

    def rect_of(self, key: Hashable) -> QRect | None:
        """Where a key is drawn in the viewport."""
        rect = self.picture.rect_of(key)
        return None if rect is None else self._transform().mapRect(rect).toRect()

    def reveal(self, key: Hashable) -> None:
        """Scroll as little as it takes to show a key."""
        if rect := self.rect_of(key):
            view = self.viewport().rect().adjusted(4, 4, -4, -4)
            for bar, before, after in (
                (
                    self.horizontalScrollBar(),
                    rect.left() - view.left(),
                    rect.right() - view.right(),
                ),
                (self.verticalScrollBar(), rect.top() - view.top(), rect.bottom() - view.bottom()),
            ):
                bar.setValue(bar.value() + min(before, max(after, 0)))

    def _transform(self) -> QTransform:
        x, y = self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        return QTransform(self.zoom, 0, 0, self.zoom, -x, -y)

    def _fit_scroll_bars(self) -> None:
        size, full = self.picture.size * self.zoom, self.maximumViewportSize()
        bar = self.verticalScrollBar().sizeHint().width()
        wide, tall = size.width() > full.width() + 1, size.height() > full.height() + 1
        for scroll, needed, length, view in (
            (self.horizontalScrollBar(), wide, size.width(), full.width() - bar * tall),
            (self.verticalScrollBar(), tall, size.height(), full.height() - bar * wide),
        ):
            scroll.setRange(0, round(length - view) if needed else 0)
            scroll.setPageStep(view)
            scroll.setSingleStep(20)

    def _lights(self) -> tuple[set[Hashable], set[Hashable]]:
        selection, source = self.selection, self.source
        selected: set[Hashable] = set()
        if source is Source.WORDS:
            selected.update(selection.words)
        elif source is Source.OWN and selection.part:
            selected.add(selection.part)
        elif selection.focus and selection.focus.source is source:
            selected.add(selection.focus.key)
        return selected, selection.lit.get(source, set()) | selection.hovered.get(source, set())

    def _relight(self) -> None:
        if self.isVisible() and (lights := self._lights()) != self._shown_lights:
            wanted = lights[0] or self.selection.lit.get(self.source)
            if wanted and not self.selection.hovered and not self._pressed:
                self.reveal(next(iter(wanted)))
            self.viewport().update()

    def prepare(self, picture: Picture, marks: Marks) -> None:
        """Paint ahead what is likely to be shown next."""
        scale, area = self.devicePixelRatioF(), QRect(QPoint(), self.maximumViewportSize())
        if self.isVisible() and not area.isEmpty():
            image = QPixmap(area.size() * scale)
            image.setDevicePixelRatio(scale)
            transform = QTransform.fromScale(self.zoom, self.zoom)
            with QPainter(image) as painter:
                self._paint(painter, area, picture, marks, transform)
            self._prepared = picture, (marks, transform, area.size(), self.theme["paper"]), image

    def _paint(
        self, painter: QPainter, rect: QRect, picture: Picture, marks: Marks, transform: QTransform
    ) -> None:
        painter.fillRect(rect, self.theme["paper"])
        painter.setTransform(transform)
        area = transform.inverted()[0].mapRect(QRectF(rect)).adjusted(-8, -8, 8, 8)
        paint(painter, picture, marks, self.theme.colours, area)

    def paintEvent(self, event: QPaintEvent) -> None:
        selected, lit = self._shown_lights = self._lights()
        marks = replace(self.marks, selected=selected, lit=lit) if selected or lit else self.marks
        transform, (picture, conditions, image) = self._transform(), self._prepared
        wanted = marks, transform, self.maximumViewportSize(), self.theme["paper"]
        with QPainter(self.viewport()) as painter:
            if picture is self.picture and conditions == wanted:
                painter.drawPixmap(0, 0, image)
            else:
                self._paint(painter, event.rect(), self.picture, marks, transform)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.empty_state.resize(event.size())
        if self.room != self._laid_out_for:
            self._laid_out_for = self.room
            self.room_changed.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.selection.hover(None)
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            focus = self.focus_at(event.pos())
            QToolTip.showText(
                event.globalPos(), tip(self.describe(focus.key)) if focus else "", self
            )
            return True
        return super().viewportEvent(event)

    def press(self, focus: Focus | None, modifiers: Qt.KeyboardModifier) -> None:
        """A mouse button went down on this."""
        self.selection.select(focus)

    def drag(self, focus: Focus, start: QPoint, event: QMouseEvent) -> None:
        """The mouse has moved away from `start` with its button down."""
        self.dragged.emit(focus, event.globalPosition().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.begin(self.focus_at(event.position().toPoint()), event)

    def begin(self, focus: Focus | None, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._dragging = False
        self._pressed = (
            (focus, point) if focus and event.button() == Qt.MouseButton.LeftButton else None
        )
        self.press(focus, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._pressed:
            self.selection.hover(self.focus_at(point))
        elif (
            self._dragging
            or (point - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._dragging = True
            self.drag(*self._pressed, event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragging = self._pressed, self._dragging
        self._pressed, self._dragging = None, False
        if pressed and dragging:
            self.dropped.emit(pressed[0], event.globalPosition().toPoint(), event.modifiers())
        elif pressed:
            self.click(pressed[0], event.modifiers())

    def click(self, focus: Focus, modifiers: Qt.KeyboardModifier) -> None:
        """The button came up where it went down."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            focus = self.focus_at(event.position().toPoint())
            self.press(focus, event.modifiers())
            self.activated.emit(focus, event.modifiers())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        self.menu_wanted.emit(
            self.focus_at(event.pos()) if by_mouse else self.selection.focus, event.globalPos()
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move the selection in the picture; Enter is a double click on it."""
        selected = next(iter(self._lights()[0]), None)
        focus = None if selected is None else Focus(self.source, selected)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.activated.emit(focus, event.modifiers())
        elif direction := _ARROWS.get(event.key()):
            if (key := self.picture.neighbour(selected, direction)) is not None:
                self.selection.hover(None)
                self.press(Focus(self.source, key), event.modifiers())
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_zoom(self.zoom * 1.1 ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)
