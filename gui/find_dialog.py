"""Find and replace in a document or a folder, with every change shown before it is made."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLineEdit

from core.errors import TriptychError
from core.formats.document import Document
from core.progress import Progress
from core.search.finder import MOST_CHANGES, Hit, Results, search
from gui.desk import Desk
from gui.latest_job import LatestJob
from gui.row_list import Lines, RowList, Text
from gui.theme import font
from gui.widgets import button, column, label, row

_HELP = (
    'Words:  bought book*  "the red book"        Filters:  status:draft  problem:any\n'
    "Graphs:  (buy-* :ARG0 person)   (*-0* !:aspect)   (bank~banks)   "
    "(x / want-01 :ARG0 (y / *) :ARG1 (* :ARG0 y))\n"
    "To replace, write what the matched part should become:  :poss *  →  :possessor *"
)
_BOX = 26  # the width at a row's start in which a click ticks it


class FindDialog(QDialog):
    """Stays open beside the window. Replacing is for the open document, as one undo step.

    Attributes:
        skipped: the rows of the preview that are not ticked.
    """

    def __init__(
        self, desk: Desk, folder: Callable[[], list[Path]], show_hit: Callable[[Hit], object]
    ):
        super().__init__(desk.window)
        self.desk, self._folder, self._show_hit = desk, folder, show_hit
        self.setWindowTitle("Find and replace")
        self.results = Results([], [], [])
        self.skipped: set[int] = set()
        self._searched: Document | None = None
        self.job = LatestJob(self, desk.jobs, 250)
        self.query = QLineEdit(placeholderText="Words, filters or a graph pattern")
        self.replacement = QLineEdit(placeholderText="Leave empty to find only")
        self.scope = QComboBox()
        self.state = label(style="muted", wrap=True)
        self.list = RowList(desk.theme, 2, self._lines)
        self.list.describe = lambda n: f"{self.results.hits[n].text}\n{self.results.hits[n].detail}"
        self.stop = button("Stop", self._stop)
        self.apply = button("Replace", self.replace_ticked, primary=True)
        fields, help = QGridLayout(), label(_HELP, "muted", wrap=True)
        help.setFont(font("small"))
        for number, (name, field) in enumerate(
            (("Find", self.query), ("Replace with", self.replacement))
        ):
            field.setFont(font("code"))
            field.setAccessibleName(name)
            field.textChanged.connect(self.find)
            fields.addWidget(label(name), number, 0)
            fields.addWidget(field, number, 1, 1, 1 + number)
        fields.addWidget(self.scope, 0, 2)
        fields.addWidget(help, 2, 1, 1, 2)
        footer = row(self.state, self.stop, self.apply)
        footer.setStretch(0, 1)
        self.setLayout(layout := column(margin=10, gap=8))
        layout.addLayout(fields)
        layout.addWidget(self.list, 1)
        layout.addLayout(footer)
        for each in (self.stop, self.apply):
            each.setAutoDefault(False)
        frame = desk.window.geometry()  # Over the drafts, so that the graph of a hit stays in view.
        self.resize(min(900, frame.width() - 40), max(330, frame.height() * 2 // 5))
        self.move(frame.right() - self.width() - 12, frame.top() + 96)
        self.scope.activated.connect(self.find)
        self.list.entered_row.connect(lambda n: self._show_hit(self.results.hits[n]))
        self.list.viewport().installEventFilter(self)
        self.list.installEventFilter(self)
        self.query.returnPressed.connect(self._enter_list)
        desk.editor.stepped.connect(self._document_changed)
        desk.editor.opened.connect(self._document_changed)
        desk.jobs.changed.connect(self._show_buttons)
        for id in ("edit.undo", "edit.redo"):
            self.addAction(desk.actions[id])

    @property
    def in_folder(self) -> bool:
        return self.scope.currentIndex() == 1

    def open_with(self, query: str | None = None, replacement: str = "") -> None:
        count, kept = len(self._folder()), self.in_folder and query is None
        self.scope.clear()
        self.scope.addItems(["This document", *[f"All {count:,} documents"] * (count > 1)])
        self.scope.setCurrentIndex(int(kept and count > 1))
        self.show()
        if query is not None:
            self.query.setText(query)
            self.replacement.setText(replacement)
        if query is not None or not self.in_folder:
            self.find()
        self.raise_()
        self.activateWindow()
        self.query.setFocus()
        self.query.selectAll()

    def hideEvent(self, event: QHideEvent) -> None:
        self.job.cancel()

    def _document_changed(self) -> None:
        """A folder's results stay while the annotator works through them."""
        if self.isVisible() and not self.in_folder:
            self.find()

    def find(self) -> None:  # type: ignore[override]
        editor = self.desk.editor
        document, lang, query = editor.document, editor.lang, self.query.text()
        self.replacement.setEnabled(not self.in_folder)
        replacement = "" if self.in_folder else self.replacement.text()
        paths = self._folder() if self.in_folder else []
        self._searched = None

        def work(progress: Progress) -> Results:
            return search(document, paths, query, replacement, lang, progress)

        def found(results: Results) -> None:
            self._searched = document
            self._show(results)
            self.state.setText(self._summary() if query.strip() else "")

        def refused(error: TriptychError) -> None:
            self._show(Results([], [], []))
            self.state.setText(str(error))

        self.job.run("Searching", work, found, refused)
        self.state.setText("Searching…")
        self._show_buttons()

    def _stop(self) -> None:
        self.job.cancel()
        self._show(Results([], [], []))
        self.state.setText("Stopped.")

    def _summary(self) -> str:
        hits, changes, errors = self.results
        text = f"{len(hits):,} sentence{'s' * (len(hits) != 1)}"
        if self.in_folder:
            text += f" in {len({hit.path for hit in hits}):,} documents"
        elif changes:
            text += " would change. Untick those that should not."
            text += " The rest follow once these are done." * (len(hits) == MOST_CHANGES)
        elif self.replacement.text().strip():
            text = "The replacement would change nothing."
        return text + (
            f". {len(errors):,} could not be read, such as {errors[0]}" if errors else ""
        )

    def _show(self, results: Results) -> None:
        """A sentence that was unticked stays so when the preview is made again."""
        old = self.results.changes
        unticked = {old[n].hit for n in self.skipped}
        scrolled = self.list.verticalScrollBar().value()
        self.results = results
        changes = enumerate(results.changes)
        self.skipped = {n for n, change in changes if not change.new or change.hit in unticked}
        self.list.set_count(len(results.hits))
        self.list.verticalScrollBar().setValue(scrolled)
        self._show_buttons()

    def _show_buttons(self) -> None:
        ticked = len(self.results.changes) - len(self.skipped)
        self.stop.setVisible(self.job.busy)
        self.apply.setText(f"Replace in {ticked:,}" if ticked else "Replace")
        self.apply.setEnabled(bool(ticked) and self._searched is not None)

    def _lines(self, number: int) -> Lines:
        hit, previewing = self.results.hits[number], bool(self.results.changes)
        skipped = number in self.skipped
        name = f"{hit.path.name} " if self.in_folder and hit.path else ""
        box = Text(("☐" if skipped else "☑") * previewing, "word", "muted" if skipped else "accent")
        place = Text(f"{name}snt{hit.number}", "small", "muted")
        colour = "muted" if skipped else "different" if previewing else "role"
        return [[box, Text(hit.text)], [place, Text(hit.detail, "text", colour)]]

    def _enter_list(self) -> None:
        if self.results.hits:
            self.list.setFocus()
            self.list.set_row(0)

    def _tick(self, number: int) -> None:
        if 0 <= number < len(self.results.changes) and self.results.changes[number].new:
            self.skipped ^= {number}
            self.list.viewport().update()
            self._show_buttons()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            if event.type() == QEvent.Type.KeyPress:
                self._tick(self.list.row)
            return True
        presses = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if isinstance(event, QMouseEvent) and event.type() in presses:
            point = event.position().toPoint()
            number = self.list.rowAt(point.y())
            if self.results.changes and point.x() < _BOX:
                self._tick(number)
            elif number >= 0:
                self._show_hit(self.results.hits[number])
        return False

    def replace_ticked(self) -> None:
        editor, changes = self.desk.editor, self.results.changes
        if not self._searched or self._searched.entries is not editor.document.entries:
            self.find()
            return
        ticked = {
            c.hit.place: c.new for n, c in enumerate(changes) if c.new and n not in self.skipped
        }
        if editor.edit_many("Replace by pattern", ticked):
            undo = self.desk.actions.keys("edit.undo")
            self.desk.say(
                f"Replaced in {len(ticked):,} of the sentences. {undo} takes it all back."
            )
