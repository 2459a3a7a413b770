"""The frame of a pane, and the base of those that draw."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Signal
from PySide6.QtGui import QActionGroup, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from core.errors import TriptychError
from gui import dialogs
from gui.desk import Desk
from gui.drawing.canvas import Canvas
from gui.drawing.files import save_picture
from gui.widgets import Line, column, label, menu_button, row

_FORM_NAMES = {
    "": "Fit the pane",
    "across": "Left to right",
    "down": "Top to bottom",
    "outline": "Outline",
    "tree": "Tree",
    "rows": "One row a word",
}


class Pane(QFrame):
    """A card with a header. `refresh` runs after each change, but only while the pane is visible.

    Attributes:
        header: features may add their widgets here, before `summary`.
        body: the layout under the header.

    Signals:
        maximise: the pane asks to fill the window, or to stop doing so.
        filling_menu: its ⋯ menu is being filled, and others may add to it.
    """

    maximise = Signal(object)
    filling_menu = Signal(object)

    def __init__(self, desk: Desk, title: str):
        super().__init__()
        self.setObjectName("card")
        self.desk = desk
        self.title, self.summary = label(title, "title"), Line()
        self.more = menu_button("", self.fill_menu)
        self.more.setToolTip("More")
        self.header = row(self.title, self.summary, self.more, gap=8)
        self.header.setContentsMargins(8, 2, 2, 0)
        self.more.setFixedHeight(26)
        self.body = column(self.header, margin=2, gap=0)
        self.setLayout(self.body)
        self.setMinimumSize(140, 70)
        self._stale = True
        desk.editor.changed.connect(self.invalidate)
        desk.theme.changed.connect(self._retheme)
        self._retheme()

    def _retheme(self) -> None:
        self.more.setIcon(self.desk.theme.icon("more"))

    def add_to_header(self, widget: QWidget, *, right: bool = False) -> None:
        self.header.insertWidget(self.header.indexOf(self.more if right else self.summary), widget)

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.invalidate()

    def refresh(self) -> None:
        raise NotImplementedError

    def fill_menu(self, menu: QMenu) -> None:
        self.filling_menu.emit(menu)
        keys = self.desk.actions.keys("view.maximise")
        menu.addAction(f"Maximise or restore\t{keys}", lambda: self.maximise.emit(self))


class CanvasPane(Pane):
    """A pane around a Canvas.

    Attributes:
        form: the user's choice of layout; empty for whichever fits.
    """

    forms: tuple[str, ...] = ()

    def __init__(self, desk: Desk, title: str, canvas: Canvas):
        super().__init__(desk, title)
        self.canvas = canvas
        self._setting = f"form/{canvas.source.value}"
        form = desk.settings.get(self._setting, "")
        self.form = form if form in self.forms else ""
        self.body.addWidget(canvas, 1)
        self.setFocusProxy(canvas)
        canvas.describe = self.describe
        canvas.room_changed.connect(self.invalidate)
        desk.editor.moved.connect(canvas.scroll_home)

    def describe(self, key: Hashable) -> str:
        """The tooltip."""
        return ""

    def anchor(self, key: Hashable) -> QRect | None:
        """Where a key is drawn, in the window's coordinates, for the picker."""
        self.canvas.reveal(key)
        rect = self.canvas.rect_of(key) if self.isVisible() else None
        return rect and rect.translated(self.canvas.viewport().mapTo(self.window(), QPoint()))

    def set_form(self, form: str) -> None:
        self.form = form
        self.desk.settings.set(self._setting, form)
        self.invalidate()

    def fill_menu(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for form in ("", *self.forms):
            action = menu.addAction(_FORM_NAMES[form], partial(self.set_form, form))
            action.setCheckable(True)
            action.setChecked(form == self.form)
            group.addAction(action)
        menu.addSeparator()
        menu.addAction("Export as a picture…", self.export_picture)
        super().fill_menu(menu)

    def export_picture(self) -> None:
        export_picture(self.desk, self.canvas)


def export_picture(desk: Desk, canvas: Canvas) -> None:
    if not canvas.picture.pieces:
        desk.say("This pane has nothing to export.", refusal=True)
        return
    source = desk.editor.document.path or Path.home() / "sentence"
    name = f"{source.stem}-snt{desk.editor.sentence.number}-{canvas.source.value}.svg"
    kinds = "Pictures (*.svg *.pdf *.png)"
    if path := dialogs.file_to_save(
        desk.window, "Export as SVG, PDF or PNG", source.with_name(name), kinds
    ):
        try:
            save_picture(canvas.picture, path)
            desk.say(f"Exported {path}")
        except TriptychError as error:
            dialogs.tell(desk.window, str(error))
