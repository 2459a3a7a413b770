"""Small widgets that every pane uses. All of them show text as text, never as markup."""

import html
import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Button = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""


def tip(text: str) -> str:
    """Text for a tooltip, which Qt would otherwise read as markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """Text for a menu, tab or button, where `&` would otherwise mark a shortcut."""
    return text.replace("&", "&&")


def without_options(message: str) -> str:
    """One of core's messages, less its hints at command-line options: here there are buttons."""
    return re.sub(r" \(--[a-z-]+\)|, or give --[a-z]+", "", message)


def label(text: str = "", style: str = "", *, wrap: bool = False) -> QLabel:
    """`style` is title, muted or error."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setObjectName(style)
    result.setWordWrap(wrap)
    return result


def button(text: str, pressed: Callable[[], object], *, primary: bool = False) -> QPushButton:
    result = QPushButton(literal(text))
    result.setObjectName("primary" if primary else "")
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: pressed())
    return result


def tool(action: QAction, *, text: bool = False) -> QToolButton:
    """A flat button for an action: its icon, and with `text` its short name."""
    result = QToolButton()
    result.setDefaultAction(action)
    result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    result.setIconSize(QSize(16, 16))
    if text:
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return result


def menu_button(text: str, fill: Callable[[QMenu], object]) -> QToolButton:
    """A flat button whose menu is filled each time that it opens."""
    result = QToolButton()
    result.setText(text)
    result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    result.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    menu = QMenu(result)
    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    result.setMenu(menu)
    return result


def _fill(
    layout: QBoxLayout, items: Sequence[QWidget | QBoxLayout | None], margin: int, gap: int
) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)


def row(*items: QWidget | QBoxLayout | None, margin: int = 0, gap: int = 6) -> QHBoxLayout:
    """Side by side; None is a stretch."""
    layout = QHBoxLayout()
    _fill(layout, items, margin, gap)
    return layout


def column(*items: QWidget | QBoxLayout | None, margin: int = 0, gap: int = 6) -> QVBoxLayout:
    """One above another; None is a stretch."""
    layout = QVBoxLayout()
    _fill(layout, items, margin, gap)
    return layout


def empty(layout: QBoxLayout) -> None:
    """Delete all that a layout holds."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif isinstance(inner := item.layout(), QBoxLayout):
            empty(inner)


def card(layout: QBoxLayout) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(layout)
    return frame


class Line(QWidget):
    """One line of text that shortens itself, and so never makes the window lay itself out anew."""

    def __init__(self, style: str = "muted", align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft):
        super().__init__()
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._text, self._align = "", align

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, hint: str | None = None) -> None:
        if text != self._text:
            self._text = text
            self.setToolTip(tip(text if hint is None else hint))
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.contentsRect()
        flat = "   ".join(self._text[: rect.width() // 3].split("\n"))  # No more could fit.
        text = self.fontMetrics().elidedText(flat, Qt.TextElideMode.ElideRight, rect.width())
        with QPainter(self) as painter:
            painter.drawText(rect, self._align | Qt.AlignmentFlag.AlignVCenter, text)


class EmptyState(QWidget):
    """Stands in for missing content: why it is missing, and what to do next."""

    def __init__(self, parent: QWidget | None = None):
        super().__init__(parent)
        self.message = label(style="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = column()
        self.setLayout(
            column(None, self.message, row(None, self._buttons, None), None, margin=16, gap=10)
        )
        self._shown: tuple[object, ...] = ()
        self._slots: list[Callable[[], object]] = []

    def say(self, message: str, buttons: Sequence[Button] = ()) -> None:
        self._slots = [slot for _, slot in buttons]
        shown = (message, *(text for text, _ in buttons))
        if shown != self._shown:
            self._shown = shown
            self.message.setText(message)
            empty(self._buttons)
            for index, (text, _) in enumerate(buttons):
                self._buttons.addWidget(button(text, lambda n=index: self._slots[n]()))  # type: ignore[misc]
