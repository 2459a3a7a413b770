"""What the window shows while no document is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QVBoxLayout, QWidget

from core.samples import SAMPLES, copy_of_sample
from gui.desk import Desk
from gui.theme import font
from gui.widgets import button, card, column, empty, label, row, tip


class StartPage(QWidget):
    """Signals:
    chosen: a Path to open.
    """

    chosen = Signal(object)

    def __init__(self, desk: Desk):
        super().__init__()
        self.desk = desk
        logo, name = QLabel(), label("Triptych")
        logo.setPixmap(desk.theme.icon("triptych").pixmap(56, 56))
        name.setFont(font("heading"))
        ways = [
            self._entry(desk.actions[id].text(), desk.actions[id].trigger, icon)
            for id, icon in (
                ("file.open", "file"),
                ("file.open-folder", "open"),
                ("file.paste", "paste"),
            )
        ]
        self.samples = [
            self._entry(title, partial(self._open_sample, file)) for file, title in SAMPLES.items()
        ]
        self._recent = column(gap=4)
        hint = label(
            "CoNLL-U, UMR, AMR or plain text. You can also drop it here.", "muted", wrap=True
        )
        cards = [
            self._card("Start", column(*ways, hint, gap=4)),
            self._card("Try a sample", column(*self.samples, gap=4)),
            self._card("Recent", self._recent),
        ]
        about = label(
            "Annotate Uniform Meaning Representation from a tree, a conversion and a prediction.",
            "muted",
        )
        middle = column(
            row(logo, column(name, about, gap=0), None, gap=14), row(*cards, gap=12), gap=24
        )
        self.setLayout(column(None, row(None, middle, None), None, None, margin=12))

    def _open_sample(self, name: str) -> None:
        self.chosen.emit(copy_of_sample(name))

    def _card(self, title: str, content: QVBoxLayout) -> QWidget:
        frame = card(column(label(title, "title"), content, None, margin=16, gap=10))
        frame.setFixedWidth(290)
        frame.setMinimumHeight(250)
        return frame

    def _entry(self, text: str, pressed: Callable[[], object], icon: str = "") -> QPushButton:
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 225)
        entry = button(shown, pressed)
        entry.setStyleSheet("QPushButton { text-align: left; padding: 6px 10px; }")
        if icon:
            entry.setIcon(self.desk.theme.icon(icon, "line"))
        return entry

    def show_recent(self, paths: list[Path]) -> None:
        empty(self._recent)
        for path in paths[:6]:
            entry = self._entry(path.name, partial(self.chosen.emit, path))
            entry.setToolTip(tip(str(path)))
            self._recent.addWidget(entry)
        if not paths:
            self._recent.addWidget(
                label("The files that you open appear here.", "muted", wrap=True)
            )
