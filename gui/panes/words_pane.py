"""The sentence's words, glosses and translation, under a bar with its place and status."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from core.model import Sentence, Status
from gui.desk import Desk
from gui.drafts import Source
from gui.drawing import words_layout
from gui.drawing.canvas import Canvas
from gui.drawing.painting import Marks
from gui.drawing.picture import Picture
from gui.selection import Focus
from gui.widgets import Line, button, column, literal, row, tool

_STATUS_TEXT = {
    Status.DRAFT: "○ draft",
    Status.IN_PROGRESS: "◐ in progress",
    Status.ACCEPTED: "✓ accepted",
    Status.FLAGGED: "⚑ flagged",
}


class WordsCanvas(Canvas):
    """Click picks a word, Shift extends, Ctrl toggles; a drag along the line picks a span."""

    _anchor = 1

    def press(self, focus: Focus | None, modifiers: Qt.KeyboardModifier) -> None:
        picked = self.selection.words
        if not focus or not isinstance(focus.key, int):
            self.selection.pick_words(())
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            self.selection.pick_words({*picked} ^ {focus.key})
        elif modifiers & Qt.KeyboardModifier.ShiftModifier and picked and focus.key not in picked:
            self._span(self._anchor, focus.key)
        else:
            self._anchor = focus.key
            if focus.key not in picked:  # a picked span may be about to be dragged
                self.selection.pick_words([focus.key])

    def click(self, focus: Focus, modifiers: Qt.KeyboardModifier) -> None:
        if modifiers == Qt.KeyboardModifier.NoModifier:
            self.selection.select(focus)

    def drag(self, focus: Focus, start: QPoint, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        over = self.focus_at(point)
        if abs(point.y() - start.y()) > 9:
            super().drag(focus, start, event)
        elif over and over != focus and isinstance(over.key, int) and isinstance(focus.key, int):
            self._span(focus.key, over.key)

    def _span(self, one: int, other: int) -> None:
        self.selection.pick_words(range(min(one, other), max(one, other) + 1))


class WordsPane(QFrame):
    """Words that a node is aligned to are underlined.

    Attributes:
        bar: the row above the words; features may add to it before `accept`.
    """

    def __init__(self, desk: Desk):
        super().__init__()
        self.setObjectName("card")
        self.desk, actions = desk, desk.actions
        self.canvas = WordsCanvas(Source.WORDS, desk.selection, desk.theme)
        self.place, self.note = Line(""), Line(align=Qt.AlignmentFlag.AlignRight)
        self.accept = button("Accept", actions["sentence.accept"].trigger, primary=True)
        self.accept.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space reviews; it never accepts.
        self.accept.setToolTip(actions["sentence.accept"].toolTip())
        self.bar = row(
            *(tool(actions[id]) for id in ("sentence.previous", "sentence.next")),
            self.place,
            self.note,
            *(
                tool(actions[id])
                for id in ("edit.undo", "edit.redo", "sentence.note", "sentence.flag")
            ),
            self.accept,
            gap=4,
        )
        self.bar.setContentsMargins(2, 2, 3, 0)
        self.setLayout(column(self.bar, self.canvas, margin=2, gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._conditions: object = None
        self._height = 0
        self.canvas.describe = self._describe
        self.canvas.room_changed.connect(self.refresh)
        desk.editor.changed.connect(self.refresh)
        desk.editor.opened.connect(self._shrink)
        desk.editor.moved.connect(self.canvas.scroll_home)

    def _shrink(self) -> None:
        self._height = 0

    def refresh(self) -> None:
        editor, canvas = self.desk.editor, self.canvas
        sentence, stored = editor.sentence, editor.stored
        status = _STATUS_TEXT.get(stored.status, stored.status)  # type: ignore[call-overload]
        status = status or (
            "not begun" if not stored.graph else "" if stored.why_not_gold else "✓ finished"
        )
        place = f"{editor.index + 1:,} of {len(editor.document):,}", status, sentence.sent_id
        self.place.show_text("   ·   ".join(filter(None, place)))
        self.note.show_text(sentence.meta.get("note", ""))
        hidden = self.desk.settings.get("hidden_tiers", list[str]())
        if self._conditions != (conditions := (canvas.room.width, hidden)):
            self._conditions = conditions
            self._shrink()
        picture, marks = self.view_of(sentence)
        canvas.show_picture(picture, marks)
        # It grows and does not shrink, so that the panes below stay put from sentence to sentence.
        height = min(
            round(picture.size.height() * canvas.zoom) + 1, self.window().height() * 3 // 10
        )
        if height > self._height:
            self._height = height
            canvas.setFixedHeight(max(height, 34))

    def view_of(self, sentence: Sentence) -> tuple[Picture, Marks]:
        hidden = self.desk.settings.get("hidden_tiers", list[str]())
        tiers = tuple(tier for tier in sentence.tiers if tier.text and tier.name not in hidden)
        covered = {word for words in sentence.graph.alignment.values() for word in words}
        picture = words_layout.lay_out(sentence.words, tiers, self.canvas.room.width - 10)
        return picture, Marks(underlined=covered)

    def fill_tier_menu(self, menu: QMenu) -> None:
        """A switch for each of the sentence's tiers."""
        settings = self.desk.settings
        hidden = {*settings.get("hidden_tiers", list[str]())}

        def toggle(name: str) -> None:
            settings.set("hidden_tiers", sorted(hidden ^ {name}))
            self.refresh()

        menu.clear()
        for tier in self.desk.editor.sentence.tiers:
            if tier.is_translation or not tier.is_running_text:
                action = menu.addAction(literal(tier.name), partial(toggle, tier.name))
                action.setCheckable(True)
                action.setChecked(tier.name not in hidden)
        if menu.isEmpty():
            menu.addAction("This sentence has no glosses or translation").setEnabled(False)

    def _describe(self, key: Hashable) -> str:
        graph = self.desk.editor.sentence.graph
        nodes = [graph.concepts[var] for var, words in graph.alignment.items() if key in words]
        aligned = "Aligned: " + ", ".join(nodes) if nodes else "No node is aligned to this word."
        return f"{aligned}\nDrag it onto a node to add a child there."
