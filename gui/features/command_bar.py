"""The command bar: core's command language with completion, and every menu action by name."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QTreeWidgetItem, QWidget

from core.editing import commands
from core.errors import TriptychError
from gui.desk import Desk
from gui.drafts import DRAFTS
from gui.lists import plain_tree
from gui.theme import font
from gui.widgets import column, label, tip

if TYPE_CHECKING:
    from gui.window import Window

ORDER = 52
_ROWS = 10
_Key = Qt.Key
_OWN_KEYS = (
    _Key.Key_Return,
    _Key.Key_Enter,
    _Key.Key_Escape,
    _Key.Key_Tab,
    _Key.Key_Up,
    _Key.Key_Down,
)


def install(window: Window) -> None:
    desk = window.desk
    bar = CommandBar(desk, window.workspace.own)
    # On the right, so that its list leaves the annotator's graph in view.
    window.status.row.insertWidget(window.status.row.indexOf(window.status.saved), bar, 2)
    add = desk.actions.add
    add(
        "command.open",
        "Type a command or find an action",
        "Tools",
        bar.open,
        "; Ctrl+K",
        always=True,
    )
    add("command.role", "Type a role for the selected node", "Tools", lambda: bar.open(":"), ":")
    desk.actions["command.open"].changed.connect(bar.show_hint)
    bar.show_hint()


class Row(NamedTuple):
    """A completion, with the line that it makes, or else a menu action."""

    text: str
    help: str
    line: str = ""
    ends: bool = False
    action: QAction | None = None


class CommandBar(QLineEdit):
    """The preview always says what Enter will do: run the line, or take the highlighted row.

    Attributes:
        rows: what the list shows.
    """

    def __init__(self, desk: Desk, home: QWidget):
        super().__init__()
        self.desk, self._home = desk, home
        self.setFont(font("code"))
        self.setAccessibleName("Command bar")
        self.rows: list[Row] = []
        self.list, self.preview = plain_tree(2), label(wrap=True)
        self.popup = QFrame(desk.window)
        self.popup.setObjectName("popup")
        self.popup.setLayout(column(self.list, self.preview, margin=7))
        self.popup.hide()
        self._history: list[str] = []
        self._recalled = 0
        self.textEdited.connect(self._suggest)
        self.list.clicked.connect(self._enter)
        desk.editor.changed.connect(self._follow)

    def show_hint(self) -> None:
        keys = self.desk.actions.keys("command.open")
        self.setPlaceholderText("Command or action" + (f"  ( {keys} )" if keys else ""))

    def open(self, text: str = "") -> None:
        self.setFocus()
        self.setText(text)
        self._suggest()

    def _context(self) -> commands.Context:
        desk, editor = self.desk, self.desk.editor
        sentence = desk.drafts.with_tree(editor.sentence)
        drafts = [graph for graph in map(desk.drafts.graph, DRAFTS) if graph]
        return commands.Context(
            sentence,
            editor.lexicon,
            desk.selection.node,
            drafts,
            editor.document,
            editor.index,
            desk.drafts.hidden,
        )

    def _attempt(self, line: str) -> commands.Outcome | TriptychError:
        if not self.desk.editor.document:
            return TriptychError("No action is called so.")
        try:
            return commands.run(line, self._context())
        except TriptychError as error:
            return error

    def _actions(self, line: str) -> list[Row]:
        """The actions whose name or menu has a word starting with each word typed."""
        actions, wanted = self.desk.actions, line.lower().split()
        rows = []
        for id in actions:
            text, place = actions[id].text().replace("&", ""), actions.places[id]
            words = re.findall(r"[\w']+", f"{text} {place}".lower())
            if actions[id].isEnabled() and all(any(w.startswith(x) for w in words) for x in wanted):
                help = f"{place.replace('/', ' › ')} menu    {actions.keys(id)}"
                rows.append(Row(text, help, action=actions[id]))
        return sorted(rows, key=lambda row: not row.text.lower().startswith(wanted[0]))

    def _follow(self) -> None:
        if self.popup.isVisible():
            self._suggest()

    def _suggest(self) -> None:
        line, self._recalled = self.text(), 0
        editing = bool(self.desk.editor.document)
        if line.strip():
            found = commands.complete(line, self._context()) if editing else []
            actions = self._actions(line) if len(line.strip()) > 1 else []
            self.rows = [*(Row(*completion) for completion in found), *actions]
        else:
            self.rows = [Row(*usage, line=usage[0]) for usage in commands.USAGE if editing]
        self.list.clear()
        for row in self.rows:
            item = QTreeWidgetItem(self.list, [row.text, row.help])
            item.setFont(0, font("text" if row.action else "code"))
            item.setForeground(1, self.desk.theme["muted"])
            item.setToolTip(1, tip(row.help))
        refused = line.strip() and isinstance(self._attempt(line), TriptychError)
        self._highlight(0 if refused and self.rows and not line[-1].isspace() else -1)

    @property
    def _row(self) -> Row | None:
        index = self.list.currentIndex().row()
        return self.rows[index] if index >= 0 else None

    def _highlight(self, index: int) -> None:
        self.list.setCurrentIndex(self.list.model().index(index, 0))
        row, colour = self._row, "text"
        if row and row.action:
            text = f"↵  {row.text}"
        elif row and not row.ends:
            text = f"↵  Go on from {row.line}"
        elif not self.text().strip():
            text, colour = "Leave out the node to mean the selected one. Tab completes.", "muted"
        elif isinstance(result := self._attempt(row.line if row else self.text()), TriptychError):
            text, colour = str(result), "muted" if self.rows else "error"
        else:
            text = f"↵  {result.summary}"
        self.preview.setText(text)
        self.preview.setStyleSheet(f"color: {self.desk.theme[colour].name()}")
        self._show_popup()

    def _show_popup(self) -> None:
        window = self.desk.window
        self.list.setVisible(bool(self.rows))
        self.list.setFixedHeight(
            min(len(self.rows), _ROWS) * max(self.list.sizeHintForRow(0), 0) + 2
        )
        self.list.setColumnWidth(0, min(max(self.list.sizeHintForColumn(0) + 12, 110), 300))
        corner = self.mapTo(window, QPoint())
        width = min(max(window.width() - corner.x() - 6, 520), window.width())
        if layout := self.popup.layout():
            layout.activate()
        height = self.popup.heightForWidth(width)
        x = max(0, min(corner.x(), window.width() - 6 - width))
        self.popup.setGeometry(x, corner.y() - height - 3, width, height)
        self.popup.show()
        self.popup.raise_()

    def _enter(self) -> None:
        row = self._row if self.popup.isVisible() else None
        if row and row.action:
            self._leave()
            row.action.trigger()
        elif row and not (row.ends and self._run(row.line)):
            self.open(row.line)
        elif not self.text().strip() and not row:
            self._leave()
        elif not row:
            self._run(self.text())

    def _run(self, line: str) -> bool:
        """The bar keeps the keyboard, for the next command."""
        editor, outcome = self.desk.editor, self._attempt(line)
        if isinstance(outcome, TriptychError):
            self.desk.say(str(outcome), refusal=True)
            return False
        self.popup.hide()
        # A parser's tree helped to read the line, and is not the annotator's to store.
        result = outcome._replace(sentence=replace(outcome.sentence, tree=editor.sentence.tree))
        if not editor.edit(outcome.summary, lambda _: result.edited):
            return False
        if outcome.selected in editor.sentence.graph.concepts:
            self.desk.selection.select_node(outcome.selected or "")
        self.desk.say(outcome.summary)
        self._history.append(line.strip())
        self._recalled = 0
        self.setText("")  # which also forgets the typing, so that Undo is the document's
        return True

    def _leave(self) -> None:
        self.setText("")
        self.popup.hide()
        self.clearFocus()
        if self._home.isVisible():
            self._home.setFocus()

    def _step(self, step: int) -> None:
        """Down goes into the list. Up, from outside it, goes through earlier lines."""
        index = self.list.currentIndex().row() if self.popup.isVisible() else -1
        if self._history and (self._recalled or (step < 0 and index < 0 and not self.text())):
            recalled = min(self._recalled - step, len(self._history))
            self.open(self._history[-recalled] if recalled else "")
            self._highlight(-1)
            self._recalled = recalled
        elif self.popup.isVisible():
            self._highlight(max(-1, min(index + step, len(self.rows) - 1)))
        else:
            self._suggest()

    def _press(self, key: int) -> None:
        if key == _Key.Key_Escape:
            self._leave()
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._step(-1 if key == _Key.Key_Up else 1)
        elif key != _Key.Key_Tab:
            self._enter()
        elif self.popup.isVisible() and self.rows:
            row = self._row or self.rows[0]
            if row.action:
                self._highlight(self.rows.index(row))
            else:
                self.open(row.line)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            if event.key() in _OWN_KEYS and not held:
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    self._press(event.key())
                return True
            command = held & Qt.KeyboardModifier.ControlModifier and event.key() != _Key.Key_V
            if event.type() == QEvent.Type.ShortcutOverride and command and not self.text():
                event.ignore()  # An empty line has nothing to undo or copy; the document has.
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.popup.hide()
