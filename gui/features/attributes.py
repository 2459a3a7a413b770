"""The attribute grid: events by aspect and modal strength, entities by person and number."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QTreeWidgetItem,
    QWidget,
)

from core.editing import attributes, graph_edits
from core.editing.attributes import Cell, Choice
from core.editing.naming import node_text, words_text
from gui.desk import Desk
from gui.lists import plain_tree
from gui.theme import font
from gui.widgets import Line, button, column, label, row, tip

if TYPE_CHECKING:
    from gui.window import Window

ORDER = 51
_Key = Qt.Key
_SECTIONS = {"Events": attributes.OF_EVENTS, "Entities": attributes.OF_ENTITIES}
_FIRST = 2  # the first column of values, after the words and the concept
_UNFOLD = "+"


def install(window: Window) -> None:
    grids: list[AttributeGrid] = []

    def show() -> None:
        if not grids:
            workspace = window.workspace
            drafts = workspace.tree.parentWidget()
            assert drafts
            grids.append(AttributeGrid(window.desk, drafts, workspace.own))
            workspace.between.insertWidget(0, grids[0], 1)
            window.desk.editor.opened.connect(grids[0].leave)
        window.desk.actions["review.close"].trigger()  # Its keys would mean values here.
        grids[0].open()

    window.desk.actions.add("attributes.grid", "Attribute grid", "Tools", show, "G")


class _Table(QTableWidget):
    """Keeps plain keys from the window's shortcuts, since each of them is a value."""

    def __init__(self, pressed: Callable[[QKeyEvent], bool]):
        super().__init__(0, _FIRST + 2)
        self._pressed = pressed
        self.setAccessibleName("Attribute grid")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            held = event.modifiers() & (
                Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            )
            plain = not held and event.key() not in (
                _Key.Key_PageUp,
                _Key.Key_PageDown,
                _Key.Key_F1,
            )
            if event.type() == QEvent.Type.ShortcutOverride:
                event.setAccepted(plain)
                return True
            if plain and self._pressed(event):
                return True
        return super().event(event)


class AttributeGrid(QFrame):
    """Stands where the drafts do, between the words and the graph, which both follow its cursor.

    Attributes:
        cells: by row and column of the table, in the order in which they are filled.
    """

    def __init__(self, desk: Desk, drafts: QWidget, home: QWidget):
        super().__init__()
        self.desk, self._drafts, self._home = desk, drafts, home
        self.setObjectName("card")
        self.setStyleSheet("#card { margin-bottom: 6px; }")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.table, self.lattice, self.heading = _Table(self._press), plain_tree(3), Line()
        self.cells: dict[tuple[int, int], Cell] = {}
        self._unfolded = self._covers_drafts = False
        self._lattice_shown: object = None
        self._listed: list[str] = []
        self._sentence = -1
        hint = Line()
        hint.show_text("A value's key fills the cell  ·  Space keeps it  ·  Delete clears it")
        header = row(label("Attributes", "title"), hint, button("Close  (Esc)", self.leave), gap=12)
        body = row(self.table, column(self.heading, self.lattice, gap=2), gap=16)
        body.setStretch(0, 9)
        body.setStretch(1, 11)
        self.setLayout(layout := column(header, body, gap=2))
        layout.setContentsMargins(10, 4, 4, 4)
        self.table.currentCellChanged.connect(self._moved)
        self.lattice.itemClicked.connect(self._clicked)
        desk.editor.changed.connect(self.refresh)
        desk.selection.changed.connect(self._follow_selection)
        desk.theme.changed.connect(self.refresh)
        self.hide()

    @property
    def cell(self) -> Cell | None:
        return self.cells.get((self.table.currentRow(), self.table.currentColumn()))

    def open(self) -> None:
        if self.isHidden():
            self._covers_drafts = not self._drafts.isHidden()
            self._drafts.hide()
            self.show()
        self._sentence = -1
        self.refresh()
        self.table.setFocus()

    def leave(self) -> None:
        if not self.isHidden():
            self._home.setFocus()
            self.hide()
            self._drafts.setVisible(self._covers_drafts or self._drafts.isVisible())

    def refresh(self) -> None:
        if not self.isVisible():
            return
        editor, table, theme = self.desk.editor, self.table, self.desk.theme
        sentence, before = editor.sentence, self.cell
        lines: list[list[tuple[str, str, str]]] = []  # text, colour, font
        self.cells = {}
        for name, roles in _SECTIONS.items():
            rows = attributes.rows(sentence.graph, editor.lexicon.labels, roles)
            heads = (name, "", *roles) if rows else (f"No {name.lower()}", "", "", "")
            lines.append([(text, "role", "strong") for text in heads])
            for cells in rows:
                var = cells[0].var
                words = words_text(sentence, sentence.graph.words(var))
                self.cells |= {(len(lines), n): cell for n, cell in enumerate(cells, _FIRST)}
                node = [(words, "text", "text"), (node_text(sentence.graph, var), "muted", "text")]
                lines.append([*node, *map(_look, cells)])
        table.blockSignals(True)
        table.setRowCount(len(lines))
        for y, line in enumerate(lines):
            for x, (text, colour, style) in enumerate(line):
                item = QTableWidgetItem(text)
                item.setForeground(theme[colour])
                item.setFont(font(style))
                item.setToolTip(tip(text))
                if (y, x) not in self.cells:
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                table.setItem(y, x, item)
        stays = self._sentence == editor.index and before
        place = self._place_of(before.var, before.role) if stays and before else None
        table.setCurrentCell(*(place or self._start()))
        table.blockSignals(False)
        self._sentence = editor.index
        if place:
            self._show_lattice()
        else:
            self._moved()

    def _place_of(self, var: str | None, role: str = "") -> tuple[int, int] | None:
        found = (p for p, cell in self.cells.items() if cell.var == var and role in ("", cell.role))
        return min(found, key=lambda p: not self.cells[p].expected, default=None)

    def _start(self) -> tuple[int, int]:
        """The selected attribute or node, else the first cell that needs attention."""
        selection = self.desk.selection
        parts = (p for p, c in self.cells.items() if c.edge and c.edge.part == selection.part)
        wanting = (p for p, c in self.cells.items() if c.guessed or (c.expected and not c.value))
        selected = next(parts, None) or self._place_of(selection.node)
        return selected or next(wanting, None) or next(iter(self.cells), (-1, -1))

    def _moved(self) -> None:
        if (cell := self.cell) and self.desk.selection.node != cell.var:
            self.desk.selection.select_node(cell.var)
        self._show_lattice()

    def _follow_selection(self) -> None:
        var, cell = self.desk.selection.node, self.cell
        if self.isVisible() and cell and cell.var != var and (place := self._place_of(var)):
            self.table.setCurrentCell(*place)

    def _choices(self) -> list[Choice]:
        cell = self.cell
        return attributes.choices(self.desk.editor.lexicon.labels, cell.role) if cell else []

    def _show_lattice(self) -> None:
        """Without room for all values, the finest are folded away. Their keys still work."""
        cell, choices, lattice, theme = self.cell, self._choices(), self.lattice, self.desk.theme
        room = (self.height() - 60) // (lattice.fontMetrics().height() + 1)
        folded = len(choices) > room and not self._unfolded
        folded = folded and not any(c.fine and cell and c.label.name == cell.value for c in choices)
        known = cell and self.desk.editor.lexicon.labels.role(cell.role)
        more = f"   Press {_UNFOLD} for the finer values." if folded else ""
        self.heading.show_text(f"{known.name}   {known.help}{more}" if known else "")
        if self._lattice_shown != (wanted := (choices, folded, theme["text"].name())):
            self._lattice_shown = wanted
            self._fill_lattice([choice for choice in choices if not (folded and choice.fine)])
        listed = self._listed.index(cell.value) if cell and cell.value in self._listed else -1
        lattice.setCurrentIndex(lattice.model().index(listed, 0))

    def _fill_lattice(self, choices: list[Choice]) -> None:
        lattice, theme = self.lattice, self.desk.theme
        lattice.clear()
        self._listed = [choice.label.name for choice in choices]
        indents: dict[str, str] = {}
        for key, value, _ in choices:
            also = "".join(f" Also a kind of {parent}." for parent in value.parents[1:])
            indent = indents.get(value.parents[0], "") + "    " if value.parents else ""
            indents[value.name] = indent
            item = QTreeWidgetItem(lattice, [key, indent + value.name, value.help + also])
            item.setFont(0, font("strong"))
            item.setForeground(0, theme["accent"])
            item.setTextAlignment(0, Qt.AlignmentFlag.AlignCenter)
            item.setFont(1, font("strong" if "common" in value.flags else "text"))
            item.setForeground(2, theme["muted"])
            item.setToolTip(2, tip(value.help + also))
        lattice.header().setMinimumSectionSize(1)
        lattice.setColumnWidth(0, 26)
        lattice.setColumnWidth(1, lattice.sizeHintForColumn(1) + 12)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_lattice()

    def _clicked(self, item: QTreeWidgetItem) -> None:
        self._fill(item.text(1).strip())
        self.table.setFocus()

    def _press(self, event: QKeyEvent) -> bool:
        key, text, cell = event.key(), event.text().lower(), self.cell
        if key == _Key.Key_Escape:
            self.leave()
        elif not cell:
            return False
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self._fill(None)
        elif key in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter):
            guesses = [cell.edge.part] if cell.edge and cell.guessed else []
            if not guesses or self.desk.editor.edit(
                f"Keep {cell.role}", graph_edits.confirm, guesses
            ):
                self._advance()
        elif text == _UNFOLD:
            self._unfolded = not self._unfolded
            self._show_lattice()
        elif choice := next((c for c in self._choices() if text and c.key == text), None):
            self._fill(choice.label.name)
        elif text and text.isprintable():
            self.desk.say(
                f"No value of {cell.role} has the key {text}. Esc closes the grid.", refusal=True
            )
        else:
            return False
        return True

    def _fill(self, value: str | None) -> None:
        editor = self.desk.editor
        if cell := self.cell:
            arguments = editor.lexicon.labels, cell.var, cell.role, value
            if editor.edit(f"Set {cell.role}", attributes.fill, *arguments) and value:
                self._advance()

    def _advance(self) -> None:
        here = self.table.currentRow(), self.table.currentColumn()
        if place := next((p for p, c in self.cells.items() if p > here and c.expected), None):
            self.table.setCurrentCell(*place)
        else:
            self.desk.say("That was the last cell. Esc closes the grid.")


def _look(cell: Cell) -> tuple[str, str, str]:
    if not cell.value:
        return "—" if cell.expected else "", "line", "text"
    return (f"{cell.value} ?", "guess", "text") if cell.guessed else (cell.value, "text", "text")
