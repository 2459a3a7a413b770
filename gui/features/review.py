"""The review strip: one doubt at a time, and one key for each answer."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QSizePolicy, QWidget

from core.editing import review
from core.editing.history import Step
from core.editing.review import Doubt, Side, Version
from core.model import Draft, Sentence
from gui.desk import Desk
from gui.drafts import Source
from gui.features.problems import Checker
from gui.graph_actions import START_FROM_DRAFT
from gui.selection import Focus
from gui.theme import Theme, font
from gui.widgets import Line, button, column, label, row, tip, tool

if TYPE_CHECKING:
    from gui.window import Window

ORDER = 50
_MENU = "Tools/Review"
_SOURCES = {Side.CONVERTER: Source.CONVERTED, Side.MODEL: Source.PREDICTED}
_ANSWERS = (  # id, text, key
    ("review.keep", "Keep what the graph has", "K"),
    ("review.converter", "Take the converter's version", "1"),
    ("review.model", "Take the model's version", "2"),
    ("review.other", "Take the fix or the alternative", "3"),
    ("review.another", "Take the second alternative", "4"),
)


def install(window: Window) -> None:
    desk, workspace = window.desk, window.workspace
    checker = window.findChild(Checker)
    assert checker
    add, bar = desk.actions.add, ReviewBar(desk, checker, workspace.own)
    workspace.between.insertWidget(0, bar)
    start = add("review.next", "Next doubt", _MENU, bar.next, "Space")
    start.setIconText("Review")
    workspace.own.add_to_header(tool(start, text=True), right=True)
    add("review.previous", "Previous doubt", _MENU, bar.previous, "Shift+Space")
    for place, (id, text, keys) in enumerate(_ANSWERS):
        add(id, text, _MENU, partial(bar.answer, place), keys)
    for side, keys in ((Side.CONVERTER, "Alt+1"), (Side.MODEL, "Alt+2")):
        name = side.value.lower()
        add(
            f"review.all-{name}",
            f"Take all from the {name}",
            _MENU,
            partial(bar.take_all, side),
            keys,
        )
    add("review.close", "Stop reviewing", _MENU, bar.leave)


class ReviewBar(QFrame):
    """The selection follows the doubt, so any other correction can be made on the spot.

    Attributes:
        doubts: all of this sentence's, answered or not.
        doubt: the one in view.
    """

    def __init__(self, desk: Desk, checker: Checker, home: QWidget):
        super().__init__()
        self.desk, self._checker, self._home = desk, checker, home
        self.doubts: list[Doubt] = []
        self.doubt: Doubt | None = None
        # By sentence, each answered doubt with the edit that answered it, whose undoing reopens it.
        self._answers: dict[int, dict[Hashable, Step | None]] = {}
        self._ahead: list[Hashable] = []
        # The sentence before the annotator's corrections, and the doubts that these have answered.
        self._untouched: Sentence | None = None
        self._decided: set[Hashable] = set()
        self._first: tuple[object, list[Doubt]] = None, []
        self.setObjectName("notice")
        self.setStyleSheet("#notice { margin-bottom: 5px; }")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.reason, self.question = label(style="muted"), Line("title")
        self.left = label(style="muted")
        self.options = [OptionButton(desk.theme) for _ in _ANSWERS]
        for place, option in enumerate(self.options):
            option.clicked.connect(lambda *_, place=place: self._clicked(place))
        self._all = {
            s: button(f"All as the {s.value.lower()}", partial(self.take_all, s)) for s in _SOURCES
        }
        buttons = *self._all.values(), button("Close", self.leave)
        header = row(self.reason, self.question, self.left, *buttons, gap=8)
        header.setContentsMargins(4, 0, 0, 0)
        self.setLayout(column(header, row(*self.options), margin=5, gap=4))
        desk.editor.opened.connect(self._answers.clear)
        desk.editor.stepped.connect(self._stepped)
        desk.editor.moved.connect(self._moved)
        desk.editor.changed.connect(self.refresh)
        checker.checked.connect(self.refresh)
        self.hide()

    def _stepped(self, step: Step) -> None:
        if not step.keeps_order:
            self._answers.clear()
        if step.label == START_FROM_DRAFT:
            self._untouched = None

    def _moved(self) -> None:
        self._untouched = None
        self._restart()

    def _restart(self) -> None:
        self.doubt, self._ahead = None, []

    def _drafts(self) -> dict[Side, Draft]:
        found = {side: self.desk.drafts.draft(source) for side, source in _SOURCES.items()}
        return {side: draft for side, draft in found.items() if draft and draft.graph}

    def _last_step(self) -> Step | None:
        session = self.desk.editor.session
        return session.done[-1] if session and session.done else None

    def _settled(self) -> set[Hashable]:
        editor = self.desk.editor
        done = {id(step) for step in editor.session.done} if editor.session else set()
        answers = self._answers.get(editor.index, {})
        answered = {key for key, step in answers.items() if step is None or id(step) in done}
        return answered | self._decided

    def _settle(self, keys: set[Hashable], before: Step | None) -> None:
        step = None if self._last_step() is before else self._last_step()
        self._answers.setdefault(self.desk.editor.index, {}).update(dict.fromkeys(keys, step))

    def refresh(self) -> None:
        """Stay with the doubt in view. If an edit has removed it, go on."""
        editor = self.desk.editor
        if editor.provisional or not self._untouched:
            self._untouched = editor.sentence
        if self.isHidden():
            return
        drafts, sides = self.desk.drafts, self._drafts()
        diffs = {side: drafts.diff(_SOURCES[side]) for side in sides}
        self.doubts = review.doubts(drafts.with_tree(editor.sentence), sides, editor.lexicon, diffs)
        if self._untouched is editor.sentence:
            self._first = (self._untouched, sides), [*self.doubts]
        elif self._first[0] != (self._untouched, sides):
            first = review.doubts(drafts.with_tree(self._untouched), sides, editor.lexicon)
            self._first = (self._untouched, sides), first
        self._decided = review.decided(self._first[1], self.doubts)
        self.doubts += review.problem_doubts(self._checker.problems)
        same = next((d for d in self.doubts if self.doubt and d.key == self.doubt.key), None)
        self._show(same or self._next_open(), point=not same)

    def _next_open(self) -> Doubt | None:
        settled = self._settled()
        unanswered = {doubt.key: doubt for doubt in self.doubts if doubt.key not in settled}
        keys = (key for key in (*self._ahead, *unanswered) if key in unanswered)
        return unanswered.get(next(keys, None))

    def _open(self) -> bool:
        """True if the strip was closed."""
        closed = self.isHidden()
        if closed:
            self._restart()
            self.show()
            self.refresh()
        self.setFocus()
        return closed

    def next(self) -> None:
        """Pass on, and leave this doubt open."""
        if isinstance(focused := QApplication.focusWidget(), QAbstractButton):
            focused.click()  # Space belongs to a button that has the keyboard.
        elif not self._open():
            self._show(self._next_open())

    def previous(self) -> None:
        """Go back, also to a doubt that has been answered."""
        if not self._open() and self.doubts:
            keys = [doubt.key for doubt in self.doubts]
            place = keys.index(self.doubt.key) if self.doubt else 0
            self._show(self.doubts[place - 1])

    def leave(self) -> None:
        self._home.setFocus()
        self.hide()

    def _versions(self) -> list[Version | None]:
        """One for each key after Keep. The converter and the model always have the same key."""
        if not self.doubt:
            return [None] * (len(_ANSWERS) - 1)
        others = [version for version in self.doubt.versions if version.side not in _SOURCES]
        return [*map(self.doubt.version, _SOURCES), *others, None, None][: len(_ANSWERS) - 1]

    def answer(self, place: int) -> None:
        doubt, editor, before = self.doubt, self.desk.editor, self._last_step()
        if self.isHidden() or not doubt:
            keys = self.desk.actions.keys("review.next")
            self.desk.say(f"Press {keys} to review." if self.isHidden() else "Nothing is in doubt.")
            return
        version = self._versions()[place - 1] if place else Version(Side.OTHER, doubt.current)
        if not version:
            self.desk.say("There is no such version here.", refusal=True)
        elif version.side is Side.FIX and not self._checker.is_current:
            self.desk.say("The last edit is still being checked.")
        elif editor.edit(f"Review: {version.text}", review.take, doubt, version):
            self._settle({doubt.key}, before)
            self._show(self._next_open())

    def _clicked(self, place: int) -> None:
        self.desk.actions[_ANSWERS[place][0] if self.doubt else "sentence.accept"].trigger()

    def take_all(self, side: Side) -> None:
        editor, sides, before = self.desk.editor, self._drafts(), self._last_step()
        name, own = side.value.lower(), editor.sentence
        if side not in sides:
            self.desk.say(f"The {name} has no draft of this sentence.", refusal=True)
            return
        parsed = self.desk.drafts.with_tree(own)
        if self.isHidden():
            self._decided = set()  # They are worked out only while the strip is open.
        taken, answered = review.take_all(parsed, sides, editor.lexicon, side, self._settled())
        if editor.edit(f"Take all from the {name}", lambda _: replace(taken, tree=own.tree)):
            self._settle(answered, before)
            self.desk.say(f"Doubts answered as the {name} has it: {len(answered)}.")
            self._show(self._next_open())

    def _show(self, doubt: Doubt | None, *, point: bool = True) -> None:
        if self.isHidden():
            return
        editor = self.desk.editor
        doubt = doubt and review.with_likely_times(doubt, editor.document, editor.index)
        self.doubt, keys, settled = doubt, self.desk.actions.keys, self._settled()
        order = [each.key for each in self.doubts]
        self._ahead = order[order.index(doubt.key) + 1 :] if doubt else []
        left = len(set(order) - settled)
        self.left.setText(f"{left} left  ·  {keys('review.next')} skips" if left else "")
        for side, each in self._all.items():
            each.setVisible(bool(left) and side in self._drafts())
        for option, (id, _, _), version in zip(
            self.options[1:], _ANSWERS[1:], self._versions(), strict=True
        ):
            option.setVisible(bool(version and version.edit))
            if version and version.edit:
                about = "  ·  ".join(filter(None, (version.side.value, version.why)))
                option.offer(keys(id), version.text, about, True)
        if not doubt:
            self.reason.setText("")
            self.question.show_text(
                "Nothing is in doubt."
                if self.desk.editor.sentence.graph
                else "There is no graph yet."
            )
            self.options[0].offer(
                keys("sentence.accept"), "Accept", "and review the next sentence", False
            )
            return
        self.reason.setText(f"{doubt.reason.value}{' (answered)' if doubt.key in settled else ''}:")
        self.question.show_text(doubt.question)
        backers = [version for version in doubt.versions if not version.edit]
        keep = "Keep" + "".join(f", as the {v.side.value.lower()} has it" for v in backers[:1])
        keep = "Keep, as both drafts have it" if len(backers) > 1 else keep
        about = "  ·  ".join(filter(None, (keep, *(version.why for version in backers[:1]))))
        self.options[0].offer(keys("review.keep"), doubt.current, about, False)
        if point and (doubt.part or doubt.words):
            self.desk.selection.select(Focus(Source.OWN, doubt.part) if doubt.part else None)
            if doubt.words:
                self.desk.selection.pick_words(doubt.words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        else:
            super().keyPressEvent(event)


class OptionButton(QAbstractButton):
    """A key, a version, and under it whose it is and why. A change stands out."""

    def __init__(self, theme: Theme):
        super().__init__()
        self._theme, self._key, self.version, self.about, self._changes = theme, "", "", "", False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def offer(self, key: str, version: str, about: str, changes: bool) -> None:
        self._key, self.version, self.about, self._changes = key, version, about, changes
        self.setToolTip(tip(f"{version}\n{about}"))
        self.setAccessibleName(f"{about}: {version}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, 2 * self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, half = self._theme, self.height() // 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme["accent" if self.underMouse() else "border"])
            painter.setBrush(theme["paper"])
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setFont(font("strong"))
            cap = QRect(
                7, half - 11, max(22, painter.fontMetrics().horizontalAdvance(self._key) + 10), 22
            )
            painter.setPen(theme["line"])
            painter.setBrush(theme["chip"])
            painter.drawRoundedRect(cap.toRectF().translated(0.5, 0.5), 4, 4)
            painter.setPen(theme["text"])
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self._key)
            line = QRect(cap.right() + 10, 3, self.width() - cap.right() - 14, half - 2)
            for text, style, colour in (
                (self.version, "strong", "different" if self._changes else "text"),
                (self.about, "small", "muted"),
            ):
                painter.setFont(font(style))
                painter.setPen(theme[colour])
                shown = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, line.width()
                )
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)
                line.translate(0, half - 3)
