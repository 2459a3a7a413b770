"""The rules against gold: how often each fires and is wrong, and in which sentences."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QProgressBar,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
)

from core.convert.debug.audit import Audit, Case, RuleScore, audit
from core.editing.history import Step
from core.errors import TriptychError
from core.model import Part
from gui import dialogs
from gui.debugger.bench import Bench
from gui.drafts import Source
from gui.jobs import Job
from gui.row_list import Lines, RowList, Text
from gui.selection import Focus
from gui.widgets import button, card, column, label, row, tip, without_options

COLUMNS = ("Rule", "Fired", "Wrong", "% wrong", "  What it does")
_WRONG = COLUMNS.index("Wrong")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class RuleTable(QDialog):
    """A window beside the main one. Its scores are for the tab, UMR or deep, that was in view.

    Attributes:
        opened_case: called when a sentence has been opened from here.
    """

    def __init__(self, bench: Bench, opened_case: Callable[[], object]):
        super().__init__(bench.desk.window)
        self._bench, self._opened_case = bench, opened_case
        desk = self.desk = bench.desk
        self.status, self.progress = label(wrap=True), QProgressBar(textVisible=False)
        self.again = button("Run again", self.run)
        self.cancel = button("Cancel", self._stop)
        self.own_gold = button("This document", lambda: self._use(None))
        self.choose = button("Gold file…", self._choose)
        self.table, self.cases = QTreeWidget(), RowList(desk.theme, 2, self._case_lines)
        self._lay_out()
        self._gold: dict[Source, Path | None] = {}
        self._source = bench.source
        self._job: Job | None = None
        self._audit: Audit | None = None
        self._cases: Sequence[Case] = ()
        self._awaited: Case | None = None
        self._summary, self._inputs = "", self._present_inputs()
        self.table.currentItemChanged.connect(self._list_cases)
        self.table.itemActivated.connect(lambda: self.cases.set_row(0))
        self.table.itemChanged.connect(self._switch)
        self.cases.selectionModel().currentChanged.connect(lambda: self._open(self.cases.row))
        self.cases.clicked.connect(lambda: self._open(self.cases.row))
        desk.jobs.changed.connect(self._show_state)
        desk.editor.changed.connect(self._follow)
        desk.editor.opened.connect(self._leave_document)
        desk.editor.stepped.connect(self._stepped)

    def _lay_out(self) -> None:
        table, header = self.table, self.table.header()
        table.setHeaderLabels(COLUMNS)
        table.setRootIsDecorated(False)
        table.setUniformRowHeights(True)
        table.setSortingEnabled(True)
        table.sortByColumn(_WRONG, Qt.SortOrder.DescendingOrder)
        for index in range(len(COLUMNS) - 1):
            header.setSectionResizeMode(index, QHeaderView.ResizeMode.ResizeToContents)
            if index:
                table.headerItem().setTextAlignment(index, Qt.AlignmentFlag.AlignCenter)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=6)
        for widget in (table, self.cases):
            splitter.addWidget(card(column(widget, margin=3)))
        splitter.setSizes([5500, 4500])
        buttons = self.cancel, self.again, self.own_gold, self.choose
        for each in buttons:
            each.setAutoDefault(False)
        top = row(self.status, *buttons)
        top.setStretch(0, 1)
        self.setLayout(layout := column(top, self.progress, splitter, margin=8))
        layout.setStretch(2, 1)
        main = self.desk.window.geometry()
        self.resize(main.width() * 78 // 100, max(280, main.height() * 38 // 100))
        self.move(main.left(), main.bottom() - self.height())  # clear of the tree and the Why tab

    def present(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        if not self._job and (not self._audit or self._inputs != self._present_inputs()):
            self.run()

    def _present_inputs(self) -> tuple[object, ...]:
        editor = self.desk.editor
        return editor.document.entries, editor.lang, self._bench.source, self._bench.off

    def _choose(self) -> None:
        deep = self._bench.source is Source.DEEP
        kinds = "Deep structures (*.conllu)" if deep else "UMR files (*.umr)"
        start = (self.desk.editor.document.path or Path.home() / "x").parent
        if path := dialogs.file_to_open(self, "Choose a gold file", start, kinds):
            self._use(path)

    def _use(self, gold: Path | None) -> None:
        self._gold[self._bench.source] = gold
        self.run()

    def run(self) -> None:
        desk, bench = self.desk, self._bench
        self._clear("Starting…")
        self._source, self._inputs = bench.source, self._present_inputs()
        deep, gold = bench.source is Source.DEEP, self._gold.get(bench.source)
        self.setWindowTitle(f"{'Deep' if deep else 'UMR'} rules against gold")
        args = (
            desk.editor.document,
            gold,
            deep,
            desk.editor.options,
            bench.off,
            desk.predictions.setup,
        )
        self._job = desk.jobs.run_apart("Checking the rules", audit, args, self._fill, self._refuse)
        self._show_state()

    def _stop(self) -> None:
        if self._job:
            self._clear("Cancelled.")

    def _refuse(self, error: TriptychError) -> None:
        self._job = None
        self._clear(without_options(str(error)))

    def _clear(self, summary: str) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._audit, self._summary = None, None, summary
        self.table.clear()
        self._list_cases()
        self._show_state()

    def _leave_document(self) -> None:
        self._gold.clear()
        self._clear("")
        self.hide()

    def _stepped(self, step: Step) -> None:
        if not step.keeps_order:
            self._clear("The sentences have moved. Run it again.")

    def outdate(self) -> None:
        """A word list has changed."""
        self._inputs = ()
        self._show_state()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._stop()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if self._bench.withheld:
            self.hide()
        elif self._source is not self._bench.source:
            self.run()
        else:
            self._show_state()
            self._show_switches()
            self._select_awaited()

    def _show_state(self) -> None:
        job, text = self._job, self._summary
        if job and job.cancelled:  # in the status bar
            self._stop()
            return
        if job:
            text = f"{job.what}…"
            self.progress.setRange(0, job.total)
            self.progress.setValue(job.done)
        elif self._audit and self._inputs != self._present_inputs():
            text += " Out of date: run it again."
        self.status.setText(text)
        self.progress.setVisible(bool(job))
        self.cancel.setVisible(bool(job))
        self.again.setVisible(not job)
        self.own_gold.setVisible(
            self._source is not Source.DEEP and bool(self._gold.get(self._source))
        )

    def _fill(self, result: Audit) -> None:
        self._job, self._audit = None, result
        gold = self._gold.get(self._source)
        fired, wrong = (
            sum(numbers) for numbers in zip(*(s[1:3] for s in result.scores), strict=True)
        )
        roles = "" if self._source is Source.DEEP else f", {result.roles} roles"
        self._summary = " ".join(
            (
                f"{gold.name if gold else 'This document'}: {result.sentences:,} gold",
                f"sentence{'s' * (result.sentences != 1)}{roles}; {wrong:,} of {fired:,} wrong.",
                *result.notes,
            )
        )
        self.table.addTopLevelItems([self._item(score) for score in result.scores])
        self._show_switches()
        if first := self.table.topLevelItem(0):
            self.table.setCurrentItem(first)
        self.table.setFocus()

    def _item(self, score: RuleScore) -> QTreeWidgetItem:
        item, reason = QTreeWidgetItem(), self._bench.rules.rules[score.name]
        share = round(100 * score.wrong / score.fired) if score.fired else 0
        for index, value in enumerate((score.name, score.fired, score.wrong, share, f"  {reason}")):
            item.setData(index, Qt.ItemDataRole.DisplayRole, value)
            if isinstance(value, int):
                item.setTextAlignment(index, _RIGHT)
        item.setToolTip(len(COLUMNS) - 1, tip(reason))
        if not self._bench.can_switch(score.name):
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
        return item

    def _show_switches(self) -> None:
        for item in map(self.table.topLevelItem, range(self.table.topLevelItemCount())):
            if item:
                is_off = item.text(0) in self._bench.off
                item.setCheckState(0, Qt.CheckState.Unchecked if is_off else Qt.CheckState.Checked)

    def _switch(self, item: QTreeWidgetItem) -> None:
        if (item.checkState(0) is Qt.CheckState.Unchecked) != (item.text(0) in self._bench.off):
            self._bench.switch(item.text(0))

    def _list_cases(self) -> None:
        item, scores = self.table.currentItem(), self._audit.scores if self._audit else ()
        self._cases = next((s.cases for s in scores if item and s.name == item.text(0)), ())
        self.cases.set_count(len(self._cases))

    def _case_lines(self, index: int) -> Lines:
        case = self._cases[index]
        verdict = Text("≠", "strong", "different") if case.gold else Text("✓", "strong", "good")
        gold = Text(f"gold has {case.gold}" if case.gold else "", "text", "different")
        text = self.desk.editor.document[case.sentence].text
        return (
            (verdict, Text(case.text, "strong"), gold),
            (Text(f"{case.sentence + 1}", "small", "role"), Text(text, "small", "muted")),
        )

    def _open(self, index: int) -> None:
        """Show the case's sentence as it was scored, with the rule's part or word selected."""
        if not self._audit or index < 0:
            return
        desk, case, roles = self.desk, self._cases[index], self._audit.roles
        desk.editor.go_to(case.sentence)
        if self._source is Source.CONVERTED and desk.editor.options.roles != roles:
            desk.editor.roles = roles
            desk.actions[f"drafts.roles-{roles}"].setChecked(True)
            desk.say(f"The drafts now have {roles} roles, as the gold does.")
        self._awaited = case
        self._bench.stop_at(None)
        self._opened_case()

    def _select_awaited(self) -> None:
        """A sentence without a tree has no conversion until the parser has answered."""
        case, draft = self._awaited, self._bench.draft
        if case and draft:
            self._awaited = None
            is_there = case.key in draft.evidence or case.key in draft.fates
            if is_there and case.sentence == self.desk.editor.index:
                source = self._source if isinstance(case.key, Part) else Source.TREE
                self.desk.selection.select(Focus(source, case.key))
