"""The adjudication strip: one disagreement at a time, and one key for each annotator's answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QSizePolicy

from core.compare.adjudication import Adjudication, Disagreement
from core.compare.annotators import is_unsettled, take_nodes, unsettled_in, with_entry
from core.compare.questions import Question
from core.compare.wording import count_text
from core.editing.history import Step
from core.errors import EditError
from core.formats.document import Entry
from core.model import Part, Status
from gui.drafts import DRAFTS, Source
from gui.drawing.picture import shortened
from gui.features.review import OptionButton, ReviewBar
from gui.scoring.agreement_view import AgreementView
from gui.scoring.annotator_panes import AnnotatorPanes
from gui.scoring.metric import Metric
from gui.selection import Focus
from gui.widgets import Line, button, column, label, literal, row
from gui.window import Window

_CHOICES = ("review.converter", "review.model", "review.other", "review.another")
_ALL = ("review.all-converter", "review.all-model")


class AdjudicationBar(QFrame):
    """While it is shown, it has the review's place and keys.

    Attributes:
        open: the sentence's disagreements that have no answer yet.
        current: the one in view.
    """

    def __init__(self, window: Window, metric: Metric):
        super().__init__()
        desk = self.desk = window.desk
        self._main, self.panes = window, AnnotatorPanes(window)
        self.agreement = AgreementView(window, metric, self.panes)
        self.open: list[Disagreement] = []
        self.current: Disagreement | None = None
        self._order: list[Question] = []  # where to go on from, once `current` is answered
        self._unsettled: set[int] = set()
        self._twins: dict[str, QAction] = {}
        self._lay_out()
        self._borrow("review.next", self.next)
        self._borrow("review.previous", partial(self.next, -1))
        for place, id in enumerate(_CHOICES):
            self._borrow(id, partial(self.answer, place))
        for source, id in zip(DRAFTS, _ALL, strict=True):
            self._borrow(id, partial(self.take_all, source))
        self._soon = QTimer(self, singleShot=True, interval=15)  # The panes are painted first.
        self._soon.timeout.connect(self._refresh)
        desk.editor.stepped.connect(self._stepped)
        desk.editor.moved.connect(self._restart)
        desk.editor.changed.connect(self._changed)
        window.graph_actions.take_instead = self._take_node
        window.workspace.between.insertWidget(0, self)
        self.hide()

    def _lay_out(self) -> None:
        self.setObjectName("notice")
        self.setStyleSheet("#notice { margin-bottom: 5px; }")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.question, self.left = Line("title"), label(style="muted")
        self.all = {source: button("", partial(self.take_all, source)) for source in DRAFTS}
        self.scores = button("Agreement", self.agreement.present)
        self.options: list[OptionButton] = []
        self._options = row()
        header = row(self.question, self.left, *self.all.values(), self.scores, gap=8)
        header.setContentsMargins(4, 0, 0, 0)
        self.setLayout(column(header, self._options, margin=5, gap=4))

    def _borrow(self, id: str, slot: Callable[[], object]) -> None:
        twin = self._twins[id] = QAction(self._main)
        twin.triggered.connect(lambda: slot())
        self._main.addAction(twin)

    @property
    def adjudication(self) -> Adjudication | None:
        return self.panes.adjudication

    def begin(self, adjudication: Adjudication) -> None:
        self._unsettled = unsettled_in(self.desk.editor.document)
        self.panes.show(adjudication)
        self._restart()
        self.desk.editor.refresh()

    def end(self) -> None:
        if self.adjudication:
            self.panes.show(None)
            self._set_shown(False)

    def _set_shown(self, shown: bool) -> None:
        if shown != self.isHidden():
            return
        actions = self.desk.actions
        if shown and (review := self._main.findChild(ReviewBar)):
            review.leave()
        if not shown:
            self.agreement.dismiss()
        self.setVisible(shown)
        for id in (id for id in actions if id.startswith("review.")):
            actions[id].setEnabled(not shown and bool(self.desk.editor.document))
        for id, twin in self._twins.items():
            twin.setShortcuts(actions[id].shortcuts() if shown else [])

    def _restart(self) -> None:
        self.current, self._order = None, []

    def _changed(self) -> None:
        if self.adjudication:
            self._set_shown(not self.desk.drafts.hidden)
            self._soon.start()

    def _stepped(self, step: Step) -> None:
        if not self.adjudication:
            return
        editor = self.desk.editor
        self.desk.notices.remove("unanswered")
        if not step.keeps_order:
            self._unsettled = unsettled_in(editor.document)
            return
        for index, (old,), (new,) in step.splices:
            if new.tree and not old.tree:
                self.panes.show_tree()
            self._unsettled.discard(index)
            if is_unsettled(new):
                self._unsettled.add(index)
            elif index == editor.index and is_unsettled(old) and self._left_in(old, index):
                text = f"Sentence {index + 1} was accepted with disagreements unanswered."
                self.desk.notices.post("unanswered", text, [("Undo", editor.undo)])

    def _left_in(self, entry: Entry, index: int) -> bool:
        assert self.adjudication
        before = with_entry(self.desk.editor.document, index, entry)
        try:
            return bool(self.adjudication.disagreements(before, index))
        except EditError:
            return False

    def _refresh(self) -> None:
        """Stay with the disagreement in view. If an edit has settled it, go on."""
        self._soon.stop()
        if not self.adjudication or self.isHidden():
            return
        editor, trouble = self.desk.editor, ""
        try:
            self.open = self.adjudication.disagreements(editor.document, editor.index)
        except EditError as error:
            self.open, trouble = [], str(error)
        found = {each.question: each for each in self.open}
        # A question that has just come up, about a node that was taken or by an undo, goes first.
        fresh = (question for question in found if question not in self._order)
        question = next((q for q in (*fresh, *self._order) if q in found), None)
        self._show(found[question] if question else None, trouble)

    def _catch_up(self) -> None:
        if self._soon.isActive():
            self._refresh()

    def next(self, step: int = 1) -> None:
        """Pass on and leave this one open; with none left, go to a sentence that has some."""
        self._catch_up()
        editor = self.desk.editor
        if isinstance(focused := QApplication.focusWidget(), QAbstractButton):
            focused.click()  # Space belongs to a button that has the keyboard.
        elif self.current:
            self._show(self.open[(self.open.index(self.current) + step) % len(self.open)])
        elif others := self._unsettled - {editor.index}:
            editor.go_to(
                min(others, key=lambda n: step * (n - editor.index) % len(editor.document))
            )
        else:
            self.desk.say("No other sentence is left to settle.")

    def answer(self, place: int) -> None:
        self._catch_up()
        editor, current, adjudication = self.desk.editor, self.current, self.adjudication
        if not (adjudication and current and place < len(current.choices)):
            self.desk.say("There is no such answer here.", refusal=True)
            return
        choice = current.choices[place]
        args = editor.document, editor.index, current.question, choice.sides[0]
        editor.edit(f"Adjudicate: {choice.text}", lambda _: adjudication.take(*args))

    def take_all(self, source: Source) -> None:
        editor, adjudication, side = self.desk.editor, self.adjudication, self.panes.sides[source]
        assert adjudication
        editor.edit(
            f"Take the rest from {self.panes.names[side]}",
            lambda _: adjudication.take_all(editor.document, editor.index, side),
        )

    def _take_node(self, source: Source, part: Part, whole: bool) -> bool:
        """A node comes with all that its annotator says of it. An edge is taken as from a draft."""
        editor, adjudication = self.desk.editor, self.adjudication
        if not adjudication or part.role:
            return False
        side, graph = self.panes.sides[source], self.desk.drafts.graph(source)
        nodes = graph.subtree(part.var) if whole else [part.var]
        editor.edit(
            f"Take {graph.concepts[part.var]} from {self.panes.names[side]}",
            lambda _: take_nodes(adjudication, editor.document, editor.index, nodes, side),
        )
        return True

    def _clicked(self, place: int) -> None:
        self._catch_up()
        if self.current:
            self.answer(place)
        elif place == 0 and self.desk.editor.index in self._unsettled:
            self.desk.actions["sentence.accept"].trigger()
        elif self._unsettled - {self.desk.editor.index}:
            self.next()
        else:
            self.desk.actions["file.save"].trigger()

    def _show(self, current: Disagreement | None, trouble: str = "") -> None:
        is_new = bool(current) and not (self.current and current and self.current[0] == current[0])
        self.current, keys, names = current, self.desk.actions.keys, self.panes.names
        order, start = [each.question for each in self.open], 0
        if current:
            start = self.open.index(current)
        self._order = order[start:] + order[:start]
        offers = []
        if current:
            self.question.show_text(current.title)
            for place, choice in enumerate(current.choices):
                key = keys(_CHOICES[place]) if place < len(_CHOICES) else ""
                offers.append((key, choice.text, ", ".join(names[n] for n in choice.sides), False))
        else:
            self.question.show_text(trouble or self._state())
            offers = self._ways_on()
        self._offer(offers)
        here = f"{len(self.open)} left here  ·  {keys('review.next')} skips  ·  " if current else ""
        self.left.setText(f"{here}{count_text(len(self._unsettled), 'sentence')} to settle")
        if current and is_new:
            self.panes.show_dispute(current.choices)
            self._point_at(current)
        for source, each in self.all.items():
            each.setText(f"All: {literal(shortened(names[self.panes.sides[source]], 14))}")
            each.setVisible(bool(current))

    def _state(self) -> str:
        assert self.adjudication
        editor = self.desk.editor
        if len(versions := self.adjudication.versions[editor.index]) == 1:
            name = self.panes.names[min(versions)]
            return f"Only {name} has this graph." if editor.stored.graph else "Nobody has a graph."
        accepted = editor.stored.status == Status.ACCEPTED
        return "This sentence is settled." if accepted else "No disagreement is left here."

    def _ways_on(self) -> list[tuple[str, str, str, bool]]:
        keys, index = self.desk.actions.keys, self.desk.editor.index
        accept = keys("sentence.accept"), "Accept", "and go to the next sentence", False
        onward = keys("review.next"), "Go on", "to the next sentence to settle", False
        save = keys("file.save"), "Save", "All sentences are settled", False
        offers = [accept] * (index in self._unsettled) + [onward] * bool(self._unsettled - {index})
        return offers or [save]

    def _offer(self, offers: list[tuple[str, str, str, bool]]) -> None:
        for place in range(len(self.options), len(offers)):
            self.options.append(option := OptionButton(self.desk.theme))
            option.clicked.connect(lambda *_, place=place: self._clicked(place))
            self._options.addWidget(option)
        for place, option in enumerate(self.options):
            option.setVisible(place < len(offers))
            if place < len(offers):
                option.offer(*offers[place])

    def _point_at(self, current: Disagreement) -> None:
        """Select the merged graph's node, ready for any other correction; else an annotator's."""
        theirs = (
            Focus(source, part if part.target else Part(part.var))
            for source, side in self.panes.sides.items()
            for choice in current.choices
            if side in choice.sides
            for part in choice.parts
        )
        own = Focus(Source.OWN, Part(current.var)) if current.var else None
        self.desk.selection.select(own or next(theirs, None))
