"""The document's sentences with their status and problems. Only the rows in view are ever read."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QActionGroup, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QProgressBar, QWidget

from core.editing.history import Step
from core.errors import TriptychError
from core.formats.document import Entry
from core.model import Sentence, Status
from core.progress import Progress
from core.search.overview import ORDERS, Health, health, listing, tally
from core.search.query import FINISHED, NEW, STATUSES, parse_query, status_of
from gui.desk import Desk
from gui.latest_job import LatestJob
from gui.row_list import Lines, RowList, Text
from gui.theme import font
from gui.widgets import Line, column, label, menu_button, row

_LOOKS: dict[str, tuple[str, str]] = {
    NEW: ("·", "muted"),
    Status.DRAFT: ("○", "muted"),
    Status.IN_PROGRESS: ("◐", "accent"),
    Status.FLAGGED: ("⚑", "different"),
    Status.ACCEPTED: ("✓", "good"),
    FINISHED: ("✓", "good"),
}
_FILTERS = {
    "All sentences": "",
    "Still to do": "status:new,draft,in-progress,flagged",
    "In progress": "status:in-progress",
    "Flagged": "status:flagged",
    "Done": "status:accepted,finished",
    "With errors": "problem:error",
    "With any problem": "problem:any",
}
_HELP = (
    'Words, glosses or concepts: book*  "red book"\n'
    "Filters: status:draft  problem:any\nA graph pattern: (buy-* :ARG0 person)"
)


class SentenceList(QWidget):
    """A search keeps its rows while they are edited, so that none slips from under the pointer.

    Attributes:
        listed: the index of the sentence in each row.
        filter, order: a value of the filter menu, and a key of ORDERS.
    """

    def __init__(self, desk: Desk):
        super().__init__()
        self.desk, self.filter, self.order = desk, "", "file"
        self.listed: Sequence[int] = range(0)
        self.counts: Counter[str] | None = None
        self._health: dict[Entry, Health] = {}
        self._unchecked: set[int] = set()
        self._lexicon: object = None
        self.searching, self.counting = (
            LatestJob(self, desk.jobs, 120),
            LatestJob(self, desk.jobs, 30),
        )
        self.checking = LatestJob(self, desk.jobs, 60)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setToolTip(_HELP)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search.installEventFilter(self)
        self.menu = menu_button("", self._fill_menu)
        self.menu.setToolTip("Filter and sort")
        self.state = label(style="muted", wrap=True)
        self.view = RowList(desk.theme, 2, self._lines)
        self.view.describe = self._describe
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAccessibleName("sentences")
        self.bar, self.progress = QProgressBar(textVisible=False), Line()
        for widget in (self.state, self.progress):
            widget.setFont(font("small"))
        self.state.setContentsMargins(4, 0, 0, 0)
        self.state.hide()
        footer = column(self.bar, self.progress, margin=4, gap=3)
        self.setLayout(
            layout := column(
                row(self.search, self.menu, margin=2, gap=2), self.state, self.view, footer, gap=2
            )
        )
        layout.setStretchFactor(self.view, 1)
        self.view.pressed.connect(lambda index: desk.editor.go_to(self.listed[index.row()]))
        self.search.textChanged.connect(self._list)
        desk.editor.opened.connect(self._opened)
        desk.editor.stepped.connect(self._stepped)
        desk.editor.moved.connect(self._follow)
        desk.editor.changed.connect(self._notice_lexicon)
        desk.theme.changed.connect(self._draw_icon)
        self._draw_icon()

    @property
    def narrowed(self) -> bool:
        return bool(self.search.text().strip() or self.filter or self.order != "file")

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def neighbour(self, step: int) -> int | None:
        """The sentence after (1) or before (-1) the current one in this list."""
        index, listed = self.desk.editor.index, self.listed
        if index in listed:
            place = listed.index(index) + step
            return listed[place] if 0 <= place < len(listed) else None
        onward = (n for n in listed[::step] if self.order != "file" or (n - index) * step > 0)
        return next(onward, None)

    def advance(self, step: int) -> None:
        if (index := self.neighbour(step)) is not None:
            self.desk.editor.go_to(index)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the search box, Enter and the arrows walk the results, and Escape clears them."""
        keys = Qt.Key
        steps = {keys.Key_Return: 1, keys.Key_Enter: 1, keys.Key_Down: 1, keys.Key_Up: -1}
        if not isinstance(event, QKeyEvent) or event.key() not in (*steps, keys.Key_Escape):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and event.key() == keys.Key_Escape:
            self.search.clear()
            self.search.clearFocus()
        elif event.type() == QEvent.Type.KeyPress and not self.searching.busy and self.listed:
            index = self.neighbour(steps[keys(event.key())])
            self.desk.editor.go_to(self.listed[0] if index is None else index)
        return True

    def _draw_icon(self) -> None:
        chosen = self.filter or self.order != "file"
        self.menu.setIcon(self.desk.theme.icon("filter", "accent" if chosen else "muted"))

    def _fill_menu(self, menu: QMenu) -> None:
        orders = {title: order for order, title in ORDERS.items()}
        for field, options in (("filter", _FILTERS), ("order", orders)):
            group = QActionGroup(menu)
            for title, value in options.items():
                action = menu.addAction(title, partial(self.choose, **{field: value}))
                action.setCheckable(True)
                action.setChecked(value == getattr(self, field))
                group.addAction(action)
            menu.addSeparator()

    def choose(self, *, filter: str | None = None, order: str | None = None) -> None:
        self.filter = self.filter if filter is None else filter
        self.order = order or self.order
        self._draw_icon()
        self._list()

    def _opened(self) -> None:
        self._health.clear()
        self._count()
        self._relist()

    def _notice_lexicon(self) -> None:
        """A label that was added to the project is no problem any more, in any sentence."""
        if self.desk.editor.document and self._lexicon is not self.desk.editor.lexicon:
            self._lexicon = self.desk.editor.lexicon
            self._health.clear()
            self.view.viewport().update()

    def _relist(self) -> None:
        """The old rows name other sentences now, so none of them may stay meanwhile."""
        self.checking.cancel()
        self._unchecked.clear()
        if self.narrowed:
            self._show([])
        self._list()

    def _stepped(self, step: Step) -> None:
        changed = sum(len(splice.old) + len(splice.new) for splice in step.splices)
        if self.counts is None or changed > 200:
            self._count()
        else:
            for splice in step.splices:
                self.counts = self.counts + tally(splice.new) - tally(splice.old)
            self._show_counts(self.counts)
        if step.keeps_order and changed == 2 and step.splices[0].index in self.listed:
            self.view.update_row(self.listed.index(step.splices[0].index))
        elif step.keeps_order:
            self.view.viewport().update()
        else:
            self._health.clear()
            self._relist()

    def _count(self) -> None:
        entries, self.counts = self.desk.editor.document.entries, None
        self.progress.show_text(f"{len(entries):,} sentences")
        self.counting.run("", lambda progress: tally(entries, progress), self._show_counts)

    def _show_counts(self, counts: Counter[str]) -> None:
        self.counts, total = counts, counts.total()
        done = counts[Status.ACCEPTED] + counts[FINISHED]
        # A progress bar repaints the window at once, while the rows may name deleted sentences.
        self.bar.setUpdatesEnabled(False)
        self.bar.setRange(0, max(total, 1))
        self.bar.setValue(done)
        self.bar.setUpdatesEnabled(True)
        flagged = f", {counts[Status.FLAGGED]:,} flagged" * bool(counts[Status.FLAGGED])
        details = "\n".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])
        self.progress.show_text(f"{done:,} of {total:,} done{flagged}", details)

    def _list(self) -> None:
        editor = self.desk.editor
        document, order = editor.document, self.order
        text = f"{self.filter} {self.search.text()}"
        self.state.setVisible(self.narrowed)
        if not self.narrowed:
            self.searching.cancel()
            self._show(range(len(document)))
            return

        lexicon = editor.lexicon

        def work(progress: Progress) -> list[int]:
            query = parse_query(text, while_typing=True)
            return listing(document, query, order, lexicon, progress)

        self.state.setText("Searching…")
        self.searching.run("Searching", work, self._found, self._refuse)

    def _found(self, listed: list[int]) -> None:
        titles = [title for title, value in _FILTERS.items() if value and value == self.filter]
        titles += [ORDERS[self.order]] * (self.order != "file")
        self.state.setText(
            " · ".join([f"{len(listed):,} found" if listed else "None found", *titles])
        )
        self._show(listed)

    def _refuse(self, error: TriptychError) -> None:
        self.state.setText(str(error))

    def _show(self, listed: Sequence[int]) -> None:
        self.listed = listed
        self.view.set_count(len(listed))
        self._follow()

    def _follow(self) -> None:
        index = self.desk.editor.index
        number = self.listed.index(index) if index in self.listed else -1
        far = number >= 0 and abs(number - self.view.row) > 1 and not self.view.underMouse()
        self.view.set_row(number)
        if far:
            self.view.scrollTo(self.view.currentIndex(), RowList.ScrollHint.PositionAtCenter)

    def _lines(self, number: int) -> Lines:
        index = self.listed[number]
        entry = self.desk.editor.document.entries[index]
        header, status = _glance(entry)
        sign, colour = _LOOKS[status]
        facts = [Text(sign, "text", colour), Text(str(index + 1), "small", "muted")]
        facts += [
            Text(
                status * (status in (Status.DRAFT, Status.IN_PROGRESS, Status.FLAGGED)),
                "small",
                colour,
            )
        ]
        facts += [Text("✎" * bool(header.meta.get("note")), "small", "muted")]
        if found := self._health.get(entry):
            errors, warnings, confidence = found
            facts += [
                Text("" if confidence is None else f"{confidence:.0%}", "small", "guess", True)
            ]
            facts += [Text(f"△{warnings}" * bool(warnings), "small", "different", True)]
            facts += [Text(f"●{errors}" * bool(errors), "small", "error", True)]
        elif status != NEW and index not in self._unchecked:
            self._unchecked.add(index)
            self._check()
        return [[Text(header.text or "(no words)")], facts]

    def _check(self) -> None:
        """Count the problems of the rows in view, once scrolling or typing pauses."""
        document, lexicon = self.desk.editor.document, self.desk.editor.lexicon
        first = max(self.view.rowAt(0), 0)
        shown = self.listed[first : first + self.view.height() // self.view.rowHeight(first) + 2]
        self._unchecked = {n for n in shown if document.entries[n] not in self._health}
        wanted = sorted(self._unchecked)

        def work(progress: Progress) -> dict[Entry, Health]:
            found = {}
            for done, index in enumerate(wanted):
                progress(done, len(wanted), "Checking")
                found[document.entries[index]] = health(document, index, lexicon, progress)
            return found

        def checked(found: dict[Entry, Health]) -> None:
            self._health = found if len(self._health) > 5000 else self._health | found
            self._unchecked.clear()
            self.view.viewport().update()

        self.checking.run("", work, checked)

    def _describe(self, number: int) -> str:
        entry = self.desk.editor.document.entries[self.listed[number]]
        header, status = _glance(entry)
        lines = [header.text, f"{header.label}: {status}", header.meta.get("note", "")]
        if found := self._health.get(entry):
            lines.append(f"Errors: {found.errors}. Warnings: {found.warnings}.")
            if found.confidence is not None:
                lines.append(f"{1 - found.confidence:.0%} of its graph is a guess to review.")
        return "\n".join(filter(None, lines))


@lru_cache(maxsize=512)
def _glance(entry: Entry) -> tuple[Sentence, str]:
    return entry.header, status_of(entry)
