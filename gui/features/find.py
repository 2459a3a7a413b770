"""Searching a corpus, repeating a correction, and looking up how a word was annotated."""

from itertools import islice
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from core.editing.graph_edits import set_concept
from core.editing.history import Step
from core.editing.suggestions import Suggestion
from core.model import Part
from core.progress import Progress
from core.search.corrections import Correction, correction_of
from core.search.finder import Hit, find
from core.search.precedents import Precedent, precedents
from core.search.query import parse_query
from gui.latest_job import LatestJob
from gui.places import go_to_node
from gui.widgets import button, tip

if TYPE_CHECKING:
    from gui.find_dialog import FindDialog
    from gui.window import Window

ORDER = 64
_ENOUGH = 100  # an offer counts no further
_NO_NODE = "(no node)"


def install(window: "Window") -> None:
    Finding(window)


class Finding(QObject):
    """After a correction that fits elsewhere, a button above the words offers it."""

    def __init__(self, window: "Window"):
        super().__init__(window)
        self.window, self.desk = window, window.desk
        self._dialog: FindDialog | None = None
        self._awaited: Hit | None = None
        self.correction: Correction | None = None
        self.offering, self.recalling = (
            LatestJob(self, self.desk.jobs, 300),
            LatestJob(self, self.desk.jobs),
        )
        self.offer = button("", self.repeat)
        self.offer.hide()
        words, sentences = window.workspace.words, window.workspace.sentences
        words.bar.insertWidget(words.bar.indexOf(words.note) + 1, self.offer)
        add = self.desk.actions.add
        self.desk.actions.separate("Edit")
        add("find.list", "Search the sentences", "Edit", sentences.start_search, "Ctrl+F")
        add("find.next", "Next sentence in the list", "Edit", lambda: sentences.advance(1), "F3")
        add(
            "find.previous",
            "Previous sentence in the list",
            "Edit",
            lambda: sentences.advance(-1),
            "Shift+F3",
        )
        add(
            "find.replace",
            "Find and replace…",
            "Edit",
            lambda: self.dialog.open_with(),
            "Ctrl+Shift+F Ctrl+H",
            icon="search",
        )
        add("find.repeat", "Make the last correction elsewhere…", "Edit", self.repeat, "Ctrl+.")
        add("find.precedents", "How was this word annotated?", "Edit", self.recall, "H")
        self.desk.editor.stepped.connect(self._stepped)
        self.desk.editor.opened.connect(self._withdraw)
        self.desk.editor.moved.connect(self.recalling.cancel)
        self.desk.editor.changed.connect(self._arrive)

    @property
    def dialog(self) -> "FindDialog":
        if not self._dialog:
            from gui.find_dialog import FindDialog

            self._dialog = FindDialog(self.desk, lambda: self.window.documents.paths, self.show_hit)
        return self._dialog

    def show_hit(self, hit: Hit) -> None:
        if hit.path and hit.path != self.desk.editor.document.path:
            self._awaited = hit
            self.window.opening.open(hit.path, index=hit.place)
        else:
            go_to_node(self.desk, hit.place, hit.var)

    def _arrive(self) -> None:
        hit = self._awaited
        if hit and hit.path == self.desk.editor.document.path:
            self._awaited = None
            go_to_node(self.desk, hit.place, hit.var)

    def _withdraw(self) -> None:
        self.correction = None
        self.offering.cancel()
        self.offer.hide()

    def _stepped(self, step: Step) -> None:
        editor = self.desk.editor
        made = editor.session and editor.session.done and editor.session.done[-1] is step
        if not made or len(step.splices) != 1 or not step.keeps_order:
            self._withdraw()
            return
        index, (old,), (new,) = step.splices[0]
        # The panes have not been told yet, so they still show the draft that was corrected.
        correction = correction_of(
            old.sentence if old.sentence.graph else editor.sentence, new.sentence
        )
        if not correction:
            return
        self._withdraw()
        document = editor.document

        def count(progress: Progress) -> int:
            hits = find(document, parse_query(correction.pattern), progress=progress)
            return len(list(islice((hit for hit in hits if hit.place != index), _ENOUGH)))

        self.offering.run(
            "", count, lambda number: self._make_offer(correction, number), lambda _: None
        )

    def _make_offer(self, correction: Correction, count: int) -> None:
        if count:
            self.correction = correction
            self.offer.setText(f"Same fix in {count}{'+' * (count == _ENOUGH)} more…")
            self.offer.setToolTip(
                tip(f"{correction.summary}\nPreview it ({self.desk.actions.keys('find.repeat')})")
            )
            self.offer.show()

    def repeat(self) -> None:
        if self.correction:
            self.dialog.open_with(self.correction.pattern, self.correction.replacement)
        else:
            self.desk.say("The last correction fits nowhere else in this document.")

    def recall(self) -> None:
        """List the ways in which the picked word, or the selected node's, was annotated."""
        editor, selection = self.desk.editor, self.desk.selection
        sentence = editor.sentence
        positions = selection.words or sentence.graph.words(selection.node or "")
        if not positions or positions[0] > len(sentence.words):
            self.desk.say("Select a word, or a node that is aligned to one.", refusal=True)
            return
        word = sentence.words[positions[0] - 1]
        nodes = [var for var, words in sentence.graph.alignment.items() if positions[0] in words]
        var = selection.node if selection.node in nodes else next(iter(nodes), None)
        args = editor.document, editor.index, word, self.window.documents.paths
        self.recalling.run(
            f"Looking for “{word}”", lambda progress: precedents(*args, progress),
            lambda found: self._show_precedents(word, var, found),
        )  # fmt: skip

    def _show_precedents(self, word: str, var: str | None, found: list[Precedent]) -> None:
        if not found:
            self.desk.say(f"“{word}” has not been annotated in another sentence.")
            return
        offered = [
            Suggestion(
                way.concept or _NO_NODE,
                f"{len(way.uses)}×   {way.habit}",
                "\n".join(f"snt{use.number}: {use.text[:110]}" for use in way.uses[:3]),
            )
            for way in found
        ]

        def done(concept: str) -> None:
            if var and concept != _NO_NODE:
                self.desk.editor.edit("Change a concept", set_concept, var, concept)
            else:
                self.dialog.open_with(f'"{word}"')

        then = "Enter gives its node that concept." if var else "Enter lists the sentences."
        self.desk.picker.ask(
            f"“{word}” elsewhere. {then}", done,
            lambda text: [suggestion for suggestion in offered if text in suggestion.value],
            at=self.window.workspace.own.anchor(Part(var)) if var else None,
        )  # fmt: skip
