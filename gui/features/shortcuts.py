"""The sheet of all actions with their keys, on which any of them can be given another key."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gui.actions import MENUS
from gui.desk import Desk
from gui.theme import Theme, font
from gui.widgets import Line, button, column, row, tip

if TYPE_CHECKING:
    from gui.window import Window

ORDER = 90
_Key = Qt.Key
_ID, _KEYS = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_MODIFIERS = (_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_Meta, _Key.Key_AltGr)
_HINT = "Choose an action and press Enter, or double-click it, to give it another key."
_FIXED = {
    "In a drawing": (
        ("Select the next part", "Arrows"),
        ("Change it, or take it from a draft", "Return"),
        ("In the tree, act on the word", "the Graph menu's keys"),
    ),
    "In a list of suggestions": (("Take", "Return"), ("Complete", "Tab"), ("Give up", "Esc")),
    "In the attribute grid": (
        ("Fill the cell", "the value's key"),
        ("Keep it and go on", "Space"),
        ("Clear it", "Del"),
    ),
}
"""The keys that belong to a widget and not to an action."""
_Index = QModelIndex | QPersistentModelIndex


def install(window: Window) -> None:
    def show() -> None:
        sheet = window.findChild(ShortcutSheet) or ShortcutSheet(window.desk)
        sheet.fill()
        sheet.show()
        sheet.activateWindow()

    window.desk.actions.add(
        "help.shortcuts", "Keyboard shortcuts", "Help", show, "F1 ?", always=True
    )


class ShortcutSheet(QDialog):
    def __init__(self, desk: Desk):
        super().__init__(desk.window)
        self.setWindowTitle("Keyboard shortcuts")
        self.desk, self._waiting = desk, ""
        self.search, self.list, self.message = QLineEdit(), QListWidget(), Line()
        self.search.setPlaceholderText("Find an action or a key")
        self.list.setWrapping(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setItemDelegate(_Row(self.list, desk.theme))
        self.message.show_text(_HINT)
        buttons = button("Restore the defaults", self.restore), button("Close", self.close)
        for each in buttons:
            each.setAutoDefault(False)
        self.setLayout(column(self.search, self.list, row(self.message, *buttons), margin=10))
        self.resize(desk.window.size().boundedTo(QSize(1500, 900)) - QSize(40, 40))
        self.search.textChanged.connect(self.fill)
        self.list.doubleClicked.connect(self._wait_for_key)
        self.list.currentRowChanged.connect(lambda: self._stop_waiting(_HINT))
        self.list.installEventFilter(self)
        self.search.installEventFilter(self)

    def _sections(self) -> dict[str, list[tuple[str, str, str]]]:
        """Text, keys and id, by menu. The actions that come without a key stand last."""
        actions, native = self.desk.actions, QKeySequence.SequenceFormat.NativeText
        sections: dict[str, list[tuple[str, str, str]]] = {menu: [] for menu in MENUS}
        sections |= {name: [(*row, "") for row in rows] for name, rows in _FIXED.items()}
        sections |= {f"{menu}: more": [] for menu in MENUS}
        for id in actions:
            menu, *submenus = actions.places[id].split("/")
            keys = "   ".join(key.toString(native) for key in actions[id].shortcuts())
            section = sections[menu if actions.defaults[id] else f"{menu}: more"]
            section.append((": ".join([*submenus, actions[id].text()]), keys, id))
        return sections

    def fill(self) -> None:
        wanted, current = self.search.text().lower().split(), self._current()
        self.list.clear()
        for heading, rows in self._sections().items():
            rows = [r for r in rows if all(w in f"{heading} {r[0]} {r[1]}".lower() for w in wanted)]
            if rows:
                QListWidgetItem(heading, self.list).setFlags(Qt.ItemFlag.NoItemFlags)
            for text, keys, id in rows:
                item = QListWidgetItem(text, self.list)
                item.setData(_ID, id)
                item.setData(_KEYS, keys)
                item.setToolTip(tip(f"{text}   {keys}"))
                if id and id == current:
                    self.list.setCurrentItem(item)
        if not self._current():
            self.list.setCurrentRow(1)

    def _current(self) -> str:
        return str(self.list.currentIndex().data(_ID) or "")

    def _wait_for_key(self) -> None:
        self._waiting = self._current()
        if self._waiting:
            self.list.setFocus()
            name = self.desk.actions[self._waiting].text()
            self.message.show_text(
                f"Press the new key for “{name}”. Backspace leaves it without one; Esc cancels."
            )

    def _stop_waiting(self, message: str) -> None:
        self._waiting = ""
        self.message.show_text(message)

    def _rebind(self, key: QKeySequence) -> None:
        """A key does one thing, so the action that had it loses it."""
        actions, id = self.desk.actions, self._waiting
        rivals = [other for other in actions if other != id and key in actions[other].shortcuts()]
        for other in rivals:
            kept = (own.toString() for own in actions[other].shortcuts() if own != key)
            actions.rebind(other, " ".join(kept))
        actions.rebind(id, key.toString())
        self.fill()
        taken = "".join(f" “{actions[other].text()}” no longer has it." for other in rivals)
        self._stop_waiting(f"“{actions[id].text()}” now has {actions.keys(id) or 'no key'}.{taken}")

    def restore(self) -> None:
        actions = self.desk.actions
        for id in self.desk.settings.get("keys", dict[str, str]()).keys() & actions.defaults.keys():
            actions.rebind(id, actions.defaults[id])
        self.desk.settings.set("keys", {})
        self.fill()
        self._stop_waiting("Every action has its own keys again.")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        elif self._waiting:
            self._take(event)
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self._wait_for_key()
        elif watched is self.search and event.key() == _Key.Key_Down:
            self.list.setFocus()
        else:
            return False
        return True

    def _take(self, event: QKeyEvent) -> None:
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() == _Key.Key_Escape:
            self._stop_waiting(_HINT)
        elif event.key() == _Key.Key_Backspace and not held:
            self._rebind(QKeySequence())
        elif event.key() not in (*_MODIFIERS, _Key.Key_unknown, 0):
            if (
                event.key() < 0x80
                and not chr(event.key()).isalnum()
                and event.key() != _Key.Key_Space
            ):
                held &= ~Qt.KeyboardModifier.ShiftModifier  # Shift is how ? is typed.
            self._rebind(QKeySequence(event.key() | held.value))


class _Row(QStyledItemDelegate):
    """Rows flow in columns, so that the sheet is seen whole."""

    def __init__(self, view: QListWidget, theme: Theme):
        super().__init__(view)
        self._view, self._theme = view, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        room, metrics = self._view.maximumViewportSize().width() - 4, self._view.fontMetrics()
        return QSize(room // max(1, room // (17 * metrics.height())), metrics.height() + 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, self._theme["selected"])
        rect, is_action = option.rect.adjusted(8, 0, -16, 0), index.data(_ID) is not None
        keys, centred = index.data(_KEYS) or "", Qt.AlignmentFlag.AlignVCenter
        painter.setFont(font("small"))
        painter.setPen(self._theme["accent"])
        painter.drawText(rect, centred | Qt.AlignmentFlag.AlignRight, keys)
        room = rect.width() - painter.fontMetrics().horizontalAdvance(keys) - 8
        painter.setFont(font("text" if is_action else "strong"))
        painter.setPen(self._theme["text" if is_action else "role"])
        text = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, room)
        painter.drawText(rect, centred, text)
        if not is_action:
            painter.setPen(self._theme["border"])
            painter.drawLine(rect.bottomLeft(), rect.bottomRight())
