"""A table for correcting a sentence's words, glosses and translations."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QDialog,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.editing.word_edits import BLANK, USUAL_TIERS, set_tiers, set_words, tier_from, tier_name
from core.errors import EditError
from core.model import Sentence, Tier
from gui.desk import Desk
from gui.widgets import button, column, label, row


class _Table(QTableWidget):
    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter moves down, so that a column of glosses can be typed in one go."""
        super().closeEditor(editor, hint)
        below = self.currentRow() + 1
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below < self.rowCount():
            self.setCurrentCell(below, self.currentColumn())


class TierDialog(QDialog):
    """A row for each word, a column for each tier that goes word by word, and a line for the rest.

    Attributes:
        places: for each tier, the tier as it was, and its column or its line.
    """

    def __init__(self, desk: Desk):
        super().__init__(desk.window)
        self.desk, self.sentence = desk, desk.editor.stored
        self.setWindowTitle(f"Words and glosses of snt{self.sentence.number}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        words = self.sentence.words or ("",)
        self.table, self._lines = _Table(len(words), 0), QFormLayout()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.setWordWrap(False)
        self._add_column("Words", list(words))
        self.places: list[tuple[Tier, int | QLineEdit]] = []
        for tier in self.sentence.tiers:
            self._add(tier, tier.cells(len(words)))
        self.new_name = QComboBox()
        self.new_name.setEditable(True)
        self.new_name.addItems(
            [n for n in USUAL_TIERS if all(n != t.name for t in self.sentence.tiers)]
        )
        self.problem = label(style="error", wrap=True)
        self.add = button("Add this tier", self._add_new)
        self.ok, cancel = button("Apply", self.accept, primary=True), button("Cancel", self.reject)
        for each in (self.add, self.ok, cancel):
            each.setAutoDefault(False)
        self.ok.setShortcut("Ctrl+Return")
        self.ok.setToolTip("Ctrl+Enter")
        hint = "A space in a word splits it; an empty word is deleted. Emptying a tier removes it."
        self.setLayout(
            layout := column(label(hint, "muted", wrap=True), self.table, margin=10, gap=8)
        )
        layout.addLayout(self._lines)
        layout.addWidget(self.problem)
        layout.addLayout(row(self.new_name, self.add, None, cancel, self.ok))
        self.problem.hide()
        self.resize(
            min(1100, 440 + 170 * self.table.columnCount()), min(640, 240 + 26 * len(words))
        )
        self.table.setCurrentCell(max(desk.selection.words[:1], default=1) - 1, 0)
        self.table.setFocus()

    def _add_column(self, name: str, cells: list[str]) -> int:
        place = self.table.columnCount()
        self.table.insertColumn(place)
        self.table.setHorizontalHeaderItem(place, QTableWidgetItem(name))
        for number, cell in enumerate(cells):
            self.table.setItem(number, place, QTableWidgetItem(cell))
        return place

    def _add(self, tier: Tier, cells: list[str] | None) -> None:
        if cells:
            self.places.append((tier, self._add_column(tier.name, cells)))
            return
        line = QLineEdit(maxLength=1 << 20)
        line.setText(tier.text)
        line.setCursorPosition(0)
        line.returnPressed.connect(self.accept)
        self._lines.addRow(label(tier.name), line)
        line.show()
        self.places.append((tier, line))

    def _add_new(self) -> None:
        try:
            tier = Tier(tier_name(self.new_name.currentText()), "")
        except EditError as error:
            self._complain(error)
            return
        self._add(tier, None if tier.is_running_text else [""] * self.table.rowCount())
        self.new_name.removeItem(self.new_name.findText(tier.name))
        place = self.places[-1][1]
        if isinstance(place, int):
            self.table.setCurrentCell(0, place)
        (self.table if isinstance(place, int) else place).setFocus()

    def _complain(self, error: EditError) -> None:
        self.problem.setText(str(error))
        self.problem.show()

    def _cells(self, place: int) -> list[str]:
        items = (self.table.item(number, place) for number in range(self.table.rowCount()))
        return [item.text() if item else "" for item in items]

    def _tier(self, old: Tier, place: int | QLineEdit) -> Tier:
        """An untouched tier keeps its spacing."""
        if isinstance(place, QLineEdit):
            return Tier(old.name, place.text()) if place.isModified() else old
        cells = self._cells(place)
        if cells == old.cells(len(cells)):
            return old
        return (
            tier_from(old.name, cells) if "".join(cells).strip(BLANK + " ") else Tier(old.name, "")
        )

    def _edited(self, sentence: Sentence) -> Sentence:
        glossed = set_tiers(sentence, [self._tier(*place) for place in self.places])
        words = " ".join(self._cells(0))
        return glossed if tuple(words.split()) == sentence.words else set_words(glossed, words)

    def accept(self) -> None:
        self.ok.setFocus()  # which commits the cell that is being typed
        try:
            self._edited(self.sentence)
        except EditError as error:
            self._complain(error)
            return
        if self.desk.editor.edit_stored("Edit words and glosses", self._edited):
            super().accept()
