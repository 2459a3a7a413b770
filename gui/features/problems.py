"""Checks as you type: the Problems tab, and marks on the graph."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from core.check.problem import Problem, Severity
from core.check.sentence import check_sentence
from core.editing.history import Splice, spliced
from core.errors import EditError, TriptychError
from core.lexicon.project import add_label
from core.model import Sentence
from core.progress import Progress
from gui.desk import Desk
from gui.drafts import Source
from gui.drawing.picture import shortened
from gui.latest_job import LatestJob
from gui.selection import Focus
from gui.theme import font
from gui.widgets import Button, button, column, empty, label, row, tip
from gui.window import Window

ORDER = 38
_SIGNS = {
    Severity.ERROR: ("✖", "error"),
    Severity.WARNING: ("▲", "different"),
    Severity.HINT: ("○", "muted"),
}
_MOST = 40


def install(window: Window) -> None:
    desk, workspace = window.desk, window.workspace
    checker = Checker(desk)

    def mark() -> None:
        grave = [problem for problem in checker.problems if problem.severity >= Severity.WARNING]
        workspace.panels.set_count("Problems", len(grave))
        errors: dict[Hashable, str] = {
            p.part: "error" for p in grave if p.part and p.severity is Severity.ERROR
        }
        if errors != workspace.own.errors:
            workspace.own.errors = errors
            workspace.own.invalidate()

    def fix_all() -> None:
        fixes = [problem.fix for problem in checker.problems if problem.fix]

        def fix(sentence: Sentence) -> Sentence:
            for each in fixes:
                with suppress(EditError):  # An earlier fix may have settled it.
                    sentence = each.apply(sentence)
            return sentence

        if checker.is_current and fixes:
            desk.editor.edit("Fix problems", fix)
        else:
            desk.say("No problem here has a safe fix.")

    checker.checked.connect(mark)
    workspace.panels.add("Problems", lambda: ProblemsPanel(desk, checker), 30)
    desk.actions.add(
        "problems.show",
        "Show the problems",
        "Tools",
        lambda: workspace.panels.open("Problems"),
        "F8",
    )
    desk.actions.add("problems.fix", "Apply the safe fixes", "Tools", fix_all, "Shift+F8")


class Checker(QObject):
    """Checks the sentence in view, a provisional draft included, off the window's thread.

    Signals:
        checked: `problems` is different.
    """

    checked = Signal()

    def __init__(self, desk: Desk):
        super().__init__(desk.window)
        self._editor, self._job = desk.editor, LatestJob(self, desk.jobs, 40)
        self.problems: list[Problem] = []
        self._of: Sentence | None = None
        desk.editor.moved.connect(self._forget)
        desk.editor.changed.connect(self._check)

    @property
    def is_current(self) -> bool:
        return self._of == self._editor.sentence

    def _forget(self) -> None:
        self._show(None, [])

    def _check(self) -> None:
        editor = self._editor
        document, index, sentence = editor.document, editor.index, editor.sentence
        if not document:
            self._job.cancel()
            return
        lexicon = editor.lexicon

        def work(progress: Progress) -> list[Problem]:
            entry, shown = document.entries[index], document
            if sentence is not entry.sentence:
                change = Splice(index, (entry,), (entry.changed(sentence),))
                shown = replace(document, entries=spliced(document.entries, [change]))
            return check_sentence(shown, index, lexicon, progress)

        self._job.run("", work, partial(self._show, sentence))

    def _show(self, sentence: Sentence | None, problems: list[Problem]) -> None:
        self._of = sentence
        if problems or self.problems:
            self.problems = problems
            self.checked.emit()


class ProblemsPanel(QScrollArea):
    """A click on a problem selects its place; its button applies the fix."""

    def __init__(self, desk: Desk, checker: Checker):
        super().__init__()
        self.desk, self._checker, self._rows = desk, checker, column(gap=8)
        content = QWidget()
        content.setLayout(column(self._rows, None, margin=6))
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        checker.checked.connect(self.refresh)
        desk.theme.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        empty(self._rows)
        problems = _without_echoes(self._checker.problems)
        for problem in problems[:_MOST]:
            self._rows.addWidget(_Row(self.desk, problem, self._remedies(problem)))
        if not problems or len(problems) > _MOST:
            text = (
                f"And {len(problems) - _MOST} more."
                if problems
                else "No problems in this sentence."
            )
            self._rows.addWidget(label(text, "muted"))

    def _remedies(self, problem: Problem) -> list[Button]:
        buttons: list[Button] = []
        if fix := problem.fix:
            buttons.append(
                (
                    fix.label,
                    lambda: (
                        self._checker.is_current and self.desk.editor.edit(fix.label, fix.apply)
                    ),
                )
            )
        if problem.unknown:
            buttons.append(("Add to the project's labels", partial(self._adopt, *problem.unknown)))
        return buttons

    def _adopt(self, heading: str, name: str) -> None:
        editor = self.desk.editor
        try:
            if not editor.lexicon.folder:
                raise TriptychError("Save the document first: the project's labels go beside it.")
            self.desk.say(f"Added {name} to {add_label(editor.lexicon.folder, heading, name)}")
        except TriptychError as error:
            self.desk.say(str(error), refusal=True)
        editor.reload_lexicon()


def _without_echoes(problems: list[Problem]) -> list[Problem]:
    """Hints on a file's layout come last, and one of a kind is enough: each sentence has them."""
    own: list[Problem] = []
    layout: dict[str, Problem] = {}
    for p in problems:
        if p.severity is Severity.HINT and not (p.part or p.relation or p.words or p.fix):
            layout.setdefault(p.check, p)
        else:
            own.append(p)
    return [*own, *layout.values()]


class _Row(QFrame):
    def __init__(self, desk: Desk, problem: Problem, remedies: list[Button]):
        super().__init__()
        self._selection, self._problem = desk.selection, problem
        sign, colour = _SIGNS[problem.severity]
        mark = label(sign)
        mark.setStyleSheet(f"color: {desk.theme[colour].name()}")
        message = label(
            problem.message, "muted" if problem.severity is Severity.HINT else "", wrap=True
        )
        message.setMinimumWidth(60)
        buttons = [button(shortened(text, 30), slot) for text, slot in remedies]
        for each in buttons:
            each.setFont(font("small"))
        self.setLayout(
            layout := row(
                column(mark, None), column(message, *(row(b, None) for b in buttons), gap=3)
            )
        )
        layout.setStretch(1, 1)
        self.setToolTip(tip(f"{problem.severity.name.capitalize()}: {problem.check}"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._problem.words:
            self._selection.pick_words(self._problem.words)
        elif self._problem.part:
            self._selection.select(Focus(Source.OWN, self._problem.part))
