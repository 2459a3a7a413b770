"""The open document and the sentence in view. Gestures call it; views listen to it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from core.convert.ud import default_roles
from core.editing.graph_edits import Renamed
from core.editing.history import Step
from core.editing.session import Edited, Session
from core.editing.text_edits import retype
from core.errors import TriptychError
from core.formats.document import Document, Entry
from core.lexicon.lexicon import Lexicon
from core.model import Block, Graph, Options, Sentence, Status

NO_SENTENCE = Sentence(())


class Editor(QObject):
    """Turns core's edits into undoable steps, and steps into signals.

    Attributes:
        sentence: what the panes show. A sentence that nobody has begun shows the starting draft,
            which is stored only with its first edit.
        starting_draft: gives that draft for the current sentence.
        neighbour: gives the sentence after (1) or before (-1) it, in the list as it is narrowed.

    Signals:
        opened: there is another document, or none.
        moved: another sentence is in view.
        stepped: a Step changed the document.
        changing: `sentence` is about to be worked out anew; for what that depends on.
        changed: `sentence` or its drafts may be different, for any reason.
        added: an edit made this node, which is worth selecting.
        said: a message for the status bar, and whether it is a refusal.
    """

    opened = Signal()
    moved = Signal()
    stepped = Signal(object)
    changing = Signal()
    changed = Signal()
    added = Signal(str)
    said = Signal(str, bool)

    def __init__(self, parent: QObject):
        super().__init__(parent)
        self.session: Session | None = None
        self.index = 0
        self.sentence = NO_SENTENCE
        self.starting_draft: Callable[[], Graph | None] = lambda: None
        self.neighbour: Callable[[int], int | None] = lambda step: self.index + step
        self.lang: str | None = None  # the user's choice, which overrules the file's
        self.roles: Literal["numbered", "generic"] | None = None  # None: as suits the language
        self.style: Literal["full", "partial"] = "full"
        self._lexicon: Lexicon | None = None
        self._typing: tuple[Block, Sentence, Step | None] | None = None

    @property
    def document(self) -> Document:
        return self.session.document if self.session else Document()

    @property
    def stored(self) -> Sentence:
        """The current sentence as the document has it."""
        return self.document[self.index] if self.document else NO_SENTENCE

    @property
    def provisional(self) -> bool:
        """Whether the graph in view is a starting draft that is not stored yet."""
        return bool(self.sentence.graph) and not self.stored.graph

    @property
    def options(self) -> Options:
        return self.options_for(self.stored)

    def options_for(self, sentence: Sentence) -> Options:
        lang = self.lang or self.document.language_of(sentence)
        return Options(lang, self.roles or default_roles(lang), self.style)

    @property
    def lexicon(self) -> Lexicon:
        """For the current language, with the project's own labels from the document's folder."""
        path = self.session and (self.session.path or self.document.path)
        wanted = self.options.lang, path.parent if path else None
        if not self._lexicon or (self._lexicon.lang, self._lexicon.folder) != wanted:
            self._lexicon = Lexicon(*wanted)
        return self._lexicon

    def reload_lexicon(self) -> None:
        self._lexicon = None
        self.refresh()

    def open(self, session: Session | None, index: int = 0, lang: str | None = None) -> None:
        """Show another document. The caller has settled what becomes of the old one."""
        self.session, self.lang = session, lang
        self.index = max(0, min(index, len(self.document) - 1))
        self._typing = None
        self.opened.emit()
        self.refresh(moved=True)

    def go_to(self, index: int | None) -> None:
        if index is not None and index != self.index and 0 <= index < len(self.document):
            self.index, self._typing = index, None
            self.refresh(moved=True)

    def refresh(self, *, moved: bool = False) -> None:
        """Work out what is in view, and tell the views."""
        self.changing.emit()
        self.sentence = stored = self.stored
        begun = stored.graph or stored.typed or Block.GRAPH in stored.unreadable
        # In progress with no graph, the annotator has chosen to start from nothing.
        if not begun and stored.status != Status.IN_PROGRESS and (draft := self.starting_draft()):
            status = Status.FLAGGED if stored.status == Status.FLAGGED else Status.DRAFT
            self.sentence = replace(stored, graph=draft).with_meta(status=status)
        if moved:
            self.moved.emit()
        self.changed.emit()

    def edit(self, label: str, function: Callable[..., Edited], *args: Any, **options: Any) -> bool:
        """Apply `function(sentence, *args)` as one step. A refusal is said, and gives False."""
        before = self.sentence

        def change(session: Session) -> Step | None:
            result = function(before, *args, **options)
            same = (result.sentence if isinstance(result, Renamed) else result) == before
            return None if same else session.edit(label, {self.index: result})

        if not self._attempt(change):
            return False
        fresh = [var for var in self.sentence.graph.concepts if var not in before.graph.concepts]
        if fresh:
            self.added.emit(fresh[0])
        return True

    def edit_stored(self, label: str, function: Callable[..., Edited], *args: Any) -> bool:
        """Like `edit`, for words, trees and notes, which must not store a provisional draft."""
        return self._attempt(lambda s: s.edit(label, {self.index: function(self.stored, *args)}))

    def edit_many(self, label: str, changes: Mapping[int, Edited]) -> bool:
        """Replace sentences by index, as one step."""
        return self._attempt(lambda session: session.edit(label, changes, focus=self.index))

    def replace_entries(self, label: str, entries: Iterable[Entry], focus: int) -> bool:
        """Insert, delete or reorder sentences as one step, and show sentence `focus`."""
        return self._attempt(lambda session: session.replace_entries(label, entries, focus))

    def type_text(self, block: Block, text: str) -> None:
        """Take a block's text after a keystroke.

        A run of typing is one step, always worked out from where the run began. So a subgraph
        that is cut and then pasted keeps its alignments and document relations.
        """
        if not self.session:
            return
        run = self._typing if self._typing and self._typing[0] == block else None
        _, base, last = run or (block, self.sentence, None)
        if last:
            self.stepped.emit(self.session.retract())
        step = None
        try:
            result = retype(base, block, text)
            if result.sentence != base:
                step = self.session.edit("Typing", {self.index: result})
        except TriptychError as error:
            self.said.emit(str(error), True)
        self._typing = block, base, step
        self._show(step)

    def end_typing(self) -> None:
        self._typing = None

    def undo(self) -> None:
        if self.session and self.session.done:
            self.said.emit(f"Undid: {self.session.done[-1].label}", False)
            self._attempt(Session.undo)

    def redo(self) -> None:
        if self.session and self.session.undone:
            self.said.emit(f"Redid: {self.session.undone[-1].label}", False)
            self._attempt(Session.redo)

    def attach(self, document: Document) -> None:
        """Take the trees that `load.attach` paired with this document."""
        self._attempt(lambda session: session.attach(document, self.index))

    def _attempt(self, change: Callable[[Session], Step | None]) -> bool:
        if not self.session:
            return False
        self._typing = None
        try:
            step = change(self.session)
        except TriptychError as error:
            self.said.emit(str(error), True)
            return False
        self._show(step)
        return True

    def _show(self, step: Step | None) -> None:
        moved = False
        if step:
            index = max(0, min(step.focus, len(self.document) - 1))
            moved, self.index = index != self.index or not step.keeps_order, index
            self.stepped.emit(step)
        self.refresh(moved=moved)
