"""An open document: its edits, their undo, their journal and its saving."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import compress, count
from operator import attrgetter, is_not
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock

from core.editing.following import fates_of, follow, followers
from core.editing.graph_edits import Renamed
from core.editing.history import Splice, Step, spliced
from core.editing.journal import Journal, Recovery, digest, try_lock
from core.errors import EditError, InputError
from core.formats.conllu import Treebank
from core.formats.document import Document, Entry
from core.formats.files import stamp_of, write_atomically
from core.formats.load import sibling_of
from core.model import Sentence
from core.paths import user_folder

Edited = Sentence | Renamed
"""What an edit function returns."""

_ATTACH = "Attach trees"


class _Trees(NamedTuple):
    """A CoNLL-U file, and the edited trees that have been saved to it."""

    bank: Treebank | None
    path: Path | None
    saved: Counter[tuple[str, str]]


class SaveConflict(InputError):
    """Saving would overwrite what this session has not seen. Ask, then pass `force`."""


class Session:
    """Each change goes through `apply`, which makes it undoable and journals it.

    Attributes:
        path: the `.umr` file that a save writes; None until a document in another format is saved.
        protected: files that are never written, such as those under adjudication.
        open_elsewhere: another window had this file first.
        journal_error: why the last edit could not be journalled, if it could not.
    """

    def __init__(self, document: Document, lang: str | None = None):
        self.document = document
        self.path = document.path if document.format == "umr" else None
        self.protected: tuple[Path, ...] = ()
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.journal_error: str | None = None
        self.open_elsewhere = False
        self._lang = lang
        self._saved = document.entries
        self._edited_trees = _edited_trees(document.entries)
        self._saved_trees: Counter[tuple[str, str]] = Counter()
        self._stamps = dict(document.stamps)
        self._other_trees: dict[int, _Trees] = {}  # for undo and redo, by an attaching step's id
        self._journal = Journal(document.path, document.tree_path, lang)
        self._claim: BaseFileLock | None = None
        self.claim()
        if document.path is None and document:  # Pasted text exists nowhere else.
            self._saved = ()
            self._record([Splice(0, (), document.entries)])

    @staticmethod
    def recover(recovery: Recovery) -> "Session":
        """A session with the lost edits made again, as one step that can be undone."""
        document, entries = recovery.replay()
        session = Session(document, recovery.lang)
        session.replace_entries("Restore unsaved work", entries)
        recovery.close(keep=session.journal_error is not None)
        return session

    def edit(
        self, label: str, changes: Mapping[int, Edited], *, focus: int | None = None
    ) -> Step | None:
        """Replace sentences, and mend the relations to their nodes everywhere, as one step."""
        entries = self.document.entries
        results = {n: e if isinstance(e, Renamed) else Renamed(e, {}) for n, e in changes.items()}
        sentences = {index: result.sentence for index, result in results.items()}
        for index, (new, names) in results.items():
            if fates := fates_of(entries[index].sentence.graph, new.graph, names):
                sentences[index] = follow(sentences[index], fates)
                for other, share in followers(entries, index, fates):
                    sentences[other] = follow(
                        sentences.get(other) or entries[other].sentence, share
                    )
        splices = []
        for index, new in sentences.items():
            if new != entries[index].sentence:
                entry = entries[index].changed(new)
                if entry.sentence.unreadable.keys() - new.unreadable.keys():
                    raise EditError(f"That would make {new.label} unreadable, so nothing changed.")
                if excess := entry.excess:
                    raise EditError(f"Nothing changed, since {excess}.")
                splices.append(Splice(index, (entries[index],), (entry,)))
        return self.apply(
            Step(label, min(changes, default=0) if focus is None else focus, tuple(splices))
        )

    def replace_entries(
        self, label: str, entries: Iterable[Entry], focus: int | None = None
    ) -> Step | None:
        """Make the document hold these entries, as one step that may insert and delete."""
        old, new = self.document.entries, tuple(entries)
        if len(old) == len(new):
            splices = [
                Splice(n, (a,), (b,))
                for n, (a, b) in enumerate(zip(old, new, strict=True))
                if a != b
            ]
        else:
            start, end, shorter = 0, 0, min(len(old), len(new))
            while start < shorter and old[start] == new[start]:
                start += 1
            while end < shorter - start and old[-1 - end] == new[-1 - end]:
                end += 1
            splices = [Splice(start, old[start : len(old) - end], new[start : len(new) - end])]
        first = splices[0].index if splices else 0
        return self.apply(Step(label, first if focus is None else focus, tuple(splices)))

    def attach(self, attached: Document, focus: int) -> Step | None:
        """Take over the trees that `load.attach` paired with this session's document."""
        assert attached.tree_path and attached.treebank
        if {entry.origin for entry in attached.entries}.isdisjoint(attached.treebank.trees):
            return None  # Nothing paired, so edited trees still belong in their own file.
        self._stamps[attached.tree_path] = attached.stamps[attached.tree_path]
        before = self._use_trees(_Trees(attached.treebank, attached.tree_path, Counter()))
        step = self.replace_entries(_ATTACH, attached.entries, focus)
        if step:
            self._other_trees[id(step)] = before
        return step

    def _use_trees(self, trees: _Trees) -> _Trees:
        """Write trees to another CoNLL-U file from now on. Returns the one so far."""
        before = _Trees(self.document.treebank, self.document.tree_path, self._saved_trees)
        self.document = replace(self.document, treebank=trees.bank, tree_path=trees.path)
        self._saved_trees = trees.saved
        return before

    def _swap_trees(self, step: Step) -> Step:
        if step.label == _ATTACH:
            self._other_trees[id(step)] = self._use_trees(self._other_trees[id(step)])
        return step

    def apply(self, step: Step) -> Step | None:
        """Make a change undoable and safe. None if it changes nothing."""
        if not step.splices:
            return None
        self.done.append(step)
        self.undone.clear()
        return self._perform(step)

    def undo(self) -> Step | None:
        if not self.done:
            return None
        self.undone.append(self.done.pop())
        return self._perform(self._swap_trees(self.undone[-1]).reversed())

    def redo(self) -> Step | None:
        if not self.undone:
            return None
        self.done.append(self.undone.pop())
        return self._perform(self._swap_trees(self.done[-1]))

    def retract(self) -> Step:
        """Take the last step back for good, so that a run of typing stays one step.

        The journal hears of it with the step that replaces it: a crash in between keeps the text.
        """
        return self._perform(self.done.pop().reversed(), now=False)

    def _perform(self, step: Step, *, now: bool = True) -> Step:
        self.document = replace(self.document, entries=spliced(self.document.entries, step.splices))
        for _, old, new in step.splices:
            self._edited_trees.update(_edited_trees(new))
            self._edited_trees.subtract(_edited_trees(old))
        self._edited_trees = +self._edited_trees
        self._record(step.splices, now=now)
        return step

    def _record(self, splices: Iterable[Splice], *, now: bool = True) -> None:
        try:
            self._journal.record(splices, self.document.tree_path)
            if now:
                self._journal.write()
                self.journal_error = None
        except OSError as error:
            self.journal_error = (
                f"Edits cannot be kept safe in {self._journal.file.parent}: {error.strerror}. "
                "Save often until this is mended."
            )

    @property
    def modified(self) -> bool:
        """Whether the `.umr` text differs from what was last opened or saved."""
        now, saved = self.document.entries, self._saved
        if now is saved or len(now) != len(saved):
            return now is not saved
        # Until there is a `.umr` file, what exists only as a tree is saved with the trees.
        content = attrgetter("text" if self.path else "source")
        touched = compress(count(), map(is_not, now, saved))
        return any(content(now[n]) != content(saved[n]) for n in touched)

    @property
    def trees_modified(self) -> bool:
        return self._edited_trees != self._saved_trees

    def save(self, path: Path | None = None, *, force: bool = False) -> None:
        """Write the `.umr` file, and beside it the trees if they would not be found otherwise."""
        path, document = path or self.path, self.document
        assert path
        self.require_writable(path)
        if not force:
            self._check(path)
        if not all(map(attrgetter("source"), document.entries)):  # Write them out once for all.
            entries = tuple(entry._replace(source=entry.text) for entry in document.entries)
            document = replace(document, entries=entries)
        content = document.umr_bytes()
        self._journal.record_save(path, content)
        write_atomically(path, content)
        moved, self.document = path != self.path, document
        self.path, self._saved, self._stamps[path] = path, document.entries, stamp_of(path)
        if moved:
            self.claim()
        self._restart_journal()
        homeless = (moved or not document.tree_path) and any(e.tree for e in document.entries)
        if homeless and not sibling_of(path, ".conllu") and path.suffix.lower() != ".conllu":
            self.save_trees(path.with_suffix(".conllu"))

    def save_trees(self, path: Path | None = None, *, force: bool = False) -> None:
        """Write the CoNLL-U file, with the lines that were not edited intact."""
        path = path or self.document.tree_path
        assert path
        self.require_writable(path)
        if not force:
            self._check(path)
        write_atomically(path, self.document.conllu_text())
        self.document = replace(self.document, tree_path=path)
        self._saved_trees, self._stamps[path] = self._edited_trees.copy(), stamp_of(path)
        if not self.modified:
            self._restart_journal()

    def require_writable(self, path: Path) -> None:
        if path.exists() and any(p.exists() and p.samefile(path) for p in self.protected):
            raise InputError("is an annotator's file, never overwritten; choose another name", path)

    def _check(self, path: Path) -> None:
        now = stamp_of(path)
        if path not in self._stamps:
            if now:
                raise SaveConflict("exists already.", path)
        elif now != self._stamps[path]:
            what = "was changed by another program or window" if now else "was moved or deleted"
            raise SaveConflict(f"{what} since it was opened here.", path)
        elif self.open_elsewhere and path == self.path:
            self.claim()
            if self.open_elsewhere:
                raise SaveConflict("is open in another window.", path)

    def _restart_journal(self) -> None:
        old = self._journal
        self._journal = Journal(
            self.path or self.document.path, self.document.tree_path, self._lang
        )
        if self.trees_modified:
            replaced = {origin for origin, _ in self._saved_trees if origin}
            self._record(
                Splice(n, (entry._replace(tree=""),), (entry,))
                for n, entry in enumerate(self.document.entries)
                if entry.tree != entry.origin or entry.origin in replaced
            )
        old.close()

    def claim(self) -> None:
        """Mark the file as open here, and find out whether it is `open_elsewhere`."""
        self._release_claim()
        path = self.path or self.document.path
        with contextlib.suppress(OSError):  # Without a data folder, the stamps still guard saves.
            if path:
                self._claim = try_lock(
                    user_folder("locks") / f"{digest([bytes(path.resolve())])[:32]}.lock"
                )
                self.open_elsewhere = self._claim is None

    def _release_claim(self) -> None:
        if self._claim:
            self._claim.release()
        self._claim = None

    def close(self, *, keep_journal: bool = False) -> None:
        """End the session. With `keep_journal`, unsaved work is offered at the next start."""
        self._journal.close(keep=keep_journal and (self.modified or self.trees_modified))
        self._release_claim()


def _edited_trees(entries: Iterable[Entry]) -> Counter[tuple[str, str]]:
    return Counter((entry.origin, entry.tree) for entry in entries if entry.tree != entry.origin)
