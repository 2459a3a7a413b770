"""Keeps the models' worker process a few sentences ahead of the annotator."""

from collections.abc import Hashable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from core.errors import Cancelled, TriptychError
from core.model import EMPTY, Sentence
from core.predict.proposals import Proposal, proposals
from core.predict.registry import USUAL, Setup
from core.worker import Worker
from gui.editor import Editor
from gui.jobs import Job, Jobs
from gui.settings import Settings

_AHEAD = (0, 1, 2, 3, 4, -1)
_REMEMBERED = 300


class Predictions(QObject):
    """Proposals by sentence. When the current sentence's arrives, the editor refreshes.

    Attributes:
        model: a name from the registry, a model's folder or hub name, or a file of graphs.
    """

    def __init__(self, editor: Editor, jobs: Jobs, settings: Settings):
        super().__init__(editor)
        self._editor, self._jobs, self._settings = editor, jobs, settings
        self.model = "builtin"
        self.worker = Worker()
        self._known: dict[Hashable, Proposal] = {}
        self._job: Job | None = None
        self._waiting_for: Hashable = None
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._ask)
        editor.changed.connect(self._ask_soon)
        jobs.changed.connect(self._notice_end)

    @property
    def setup(self) -> Setup:
        get = self._settings.get
        folder = get("stanza_models", "")
        return USUAL._replace(
            parser=get("parser", USUAL.parser),
            stanza_models=Path(folder) if folder else None,
            translator=get("translator", "") or None,
            english=get("english_model", USUAL.english),
        )

    def choose(self, model: str) -> None:
        self.model = model
        self.forget()

    def forget(self) -> None:
        """Predict everything anew, because a model or a word list has changed."""
        if self._job:
            self._job.cancel()
        self._job = None
        self._known.clear()
        self._editor.refresh()

    def of(self, sentence: Sentence) -> Proposal | None:
        return self._known.get(self._key(sentence))

    @property
    def pending(self) -> bool:
        """Whether the current sentence's proposal is still to come."""
        return bool(self._editor.document) and self.of(self._editor.stored) is None

    def _key(self, sentence: Sentence) -> Hashable:
        options = self._editor.options_for(sentence)
        return sentence.words, sentence.number, sentence.tiers, sentence.tree, options

    def _ask_soon(self) -> None:
        """Sentences that are not in view wait until the window has been drawn."""
        self._soon.start(0 if self.pending else 40)

    def _ask(self) -> None:
        editor = self._editor
        if self._job:
            return
        nearby = (editor.index + offset for offset in _AHEAD)
        sentences = (editor.document[n] for n in nearby if 0 <= n < len(editor.document))
        sentence = next((s for s in sentences if self.of(s) is None), None)
        if sentence is None:
            return
        key = self._waiting_for = self._key(sentence)
        args = self.model, [sentence.with_draft(EMPTY)], editor.options_for(sentence), self.setup
        self._job = self._jobs.run(
            "Predicting" if sentence is editor.stored else "",
            lambda progress: self.worker.call(proposals, *args, progress=progress)[0],
            lambda proposal: self._store(key, proposal),
            lambda error: self._store(key, _failure(error)),
            worker=self.worker,
        )

    def _notice_end(self) -> None:
        """A job that ended without an answer was cancelled by the user: do not start it again."""
        if self._job and self._job not in self._jobs.running:
            self._store(self._waiting_for, _failure(Cancelled("The prediction was cancelled.")))

    def _store(self, key: Hashable, proposal: Proposal) -> None:
        self._job = None
        self._known[key] = proposal
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        if self._editor.document and key == self._key(self._editor.stored):
            self._editor.refresh()
        self._ask_soon()

    def close(self) -> None:
        self._soon.stop()
        self._soon.blockSignals(True)
        self.worker.stop()


def _failure(error: TriptychError) -> Proposal:
    return Proposal(error, error, None)
