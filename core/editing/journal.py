"""The journal that keeps unsaved edits safe, in the user's data folder.

It is JSON lines. The first names the file that was opened. Each later one holds an edit, as the
text of its sentences before and after, or the digest of a save that is about to be made. A running
session holds its journal's lock, so a journal without one was left by a crash.
"""

import contextlib
import hashlib
import json
import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from core.editing.history import Splice
from core.errors import InputError
from core.formats.document import Document, Entry
from core.formats.load import attach, load
from core.paths import user_folder

FORMAT = 1


def digest(pieces: Iterable[bytes]) -> str:
    hashed = hashlib.sha256()
    for piece in pieces:
        hashed.update(piece)
    return hashed.hexdigest()


def try_lock(path: Path) -> BaseFileLock | None:
    """The lock, or None if another session has it. The system frees it when its holder dies."""
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        return None
    return lock


class Journal:
    """One session's journal. Its file appears with the first edit."""

    def __init__(self, path: Path | None, trees: Path | None, lang: str | None):
        self.file = user_folder("journal") / f"{os.urandom(16).hex()}.jsonl"
        self._lock: BaseFileLock | None = None
        self._size = 0
        self._unwritten = _line({"format": FORMAT, "path": path, "trees": trees, "lang": lang})
        self._syncing: threading.Timer | None = None

    def record(self, splices: Iterable[Splice], trees: Path | None) -> None:
        """Note an edit, for the next `write`."""
        self._unwritten += _line({"splices": list(splices), "trees": trees})

    def record_save(self, path: Path, content: list[bytes]) -> None:
        """Note what a save will write, so that a crash right after it replays nothing twice."""
        if self._size:
            self._unwritten += _line({"saving": path, "digest": digest(content)})
            with contextlib.suppress(OSError):
                self.write()

    def write(self) -> None:
        """Write what was recorded. After an OSError it is kept, and written the next time."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or try_lock(self.file.with_suffix(".lock"))
        with self.file.open("ab") as stream:
            stream.truncate(self._size)  # what a full disk tore
            stream.write(self._unwritten)
        self._size += len(self._unwritten)
        self._unwritten = b""
        if not (self._syncing and self._syncing.is_alive()):
            # A killed process loses nothing from here on; against a power cut, sync soon.
            self._syncing = threading.Timer(1, self._sync)
            self._syncing.daemon = True
            self._syncing.start()

    def _sync(self) -> None:
        with contextlib.suppress(OSError), self.file.open("r+b") as stream:
            os.fsync(stream.fileno())

    def close(self, *, keep: bool = False) -> None:
        """Delete the journal, or with `keep` leave it for the next start to offer."""
        if self._syncing:
            self._syncing.cancel()
            self._syncing.join()  # Windows cannot delete a file that is open.
        _finish(self.file, self._lock, keep=keep)


def _line(record: dict[str, Any]) -> bytes:
    return json.dumps(record, default=lambda path: str(path.absolute())).encode() + b"\n"


def _finish(file: Path, lock: BaseFileLock | None, *, keep: bool) -> None:
    with contextlib.suppress(OSError):
        if not keep:
            file.unlink(missing_ok=True)
        if lock:
            lock.release()
        file.with_suffix(".lock").unlink(missing_ok=True)


@dataclass
class Recovery:
    """Unsaved work that a session left behind. It stays locked until it is closed."""

    file: Path
    lock: BaseFileLock
    path: Path | None
    trees: Path | None
    lang: str | None
    edits: list[list[Splice]]
    damaged: int

    def close(self, *, keep: bool) -> None:
        _finish(self.file, self.lock, keep=keep)

    def replay(self) -> tuple[Document, tuple[Entry, ...]]:
        """The document as it is on disk now, and its entries with the edits made again.

        If the file has changed meanwhile, an edit goes where its sentence now is. Where that
        sentence is gone or different, the edited one is added at the end, so both survive.
        """
        notes = [f"{self.damaged} damaged journal entries were skipped."] if self.damaged else []
        document = self._load(notes)
        entries, added = list(document.entries), 0
        on_disk = set(document.treebank.trees if document.treebank else ())
        for index, old, new in (splice for edit in self.edits for splice in edit):
            place = _find(entries, index, old)
            if place is None:
                entries += _rehomed(new, (), (), on_disk)
                added += len(new)
            else:
                span = slice(place, place + len(old))
                entries[span] = _rehomed(new, old, entries[span], on_disk)
        if added and document:
            notes.append(
                f"The file has changed since. Your version of {added} sentence(s) is at the end."
            )
        return replace(document, notes=(*document.notes, *notes)), tuple(entries)

    def _load(self, notes: list[str]) -> Document:
        try:
            document = load(self.path, lang=self.lang) if self.path else Document(format="text")
        except InputError as error:
            notes.append(f"Only the edited sentences could be restored. {error}")
            return Document(format="text")
        try:
            if self.trees and self.trees != document.tree_path:
                return attach(document, self.trees)
        except InputError as error:
            notes.append(f"No trees were attached. {error}")
        return document


def _rehomed(
    new: Sequence[Entry], old: Sequence[Entry], now: Sequence[Entry], on_disk: set[str]
) -> Iterator[Entry]:
    """An edit's entries, each with the place that its tree has in the CoNLL-U file by now.

    That file may have been saved since the entries `old`, which stand as `now`, were read.
    """
    before = [*zip(old, now, strict=True)]
    by_tree = {was.origin or was.tree: (was, current) for was, current in before if was.tree}
    for n, entry in enumerate(new):
        pair = before[n] if len(new) == len(old) else by_tree.get(entry.origin or entry.tree)
        if pair and entry.tree == pair[0].tree == entry.origin and (pair[1].tree or not entry.tree):
            yield entry._replace(tree=pair[1].tree, origin=pair[1].origin)
        elif entry.tree in on_disk:
            yield entry._replace(origin=entry.tree)
        elif entry.origin in on_disk or not entry.tree:
            yield entry
        else:
            yield entry._replace(origin=pair[1].origin if pair else "")


def _find(entries: list[Entry], index: int, wanted: tuple[Entry, ...]) -> int | None:
    texts = [entry.text.strip() for entry in wanted]

    def stands_at(place: int) -> bool:
        return not texts or (
            place + len(texts) <= len(entries)
            and all(entries[place + n].text.strip() == text for n, text in enumerate(texts))
        )

    if stands_at(index):
        return min(index, len(entries))
    return next(filter(stands_at, range(len(entries))), None)


def recoveries() -> list[Recovery]:
    """The journals that no running session holds, newest first."""
    found = []
    for file in user_folder("journal").glob("*.jsonl"):
        with contextlib.suppress(OSError):
            if lock := try_lock(file.with_suffix(".lock")):
                changed, recovery = file.stat().st_mtime, _read(file, lock)
                if recovery and recovery.edits:
                    found.append((changed, recovery))
                else:  # Nothing is left to restore, or a later release wrote it.
                    _finish(file, lock, keep=recovery is None or recovery.damaged > 1)
    return [recovery for _, recovery in sorted(found, key=lambda item: -item[0])]


def _read(file: Path, lock: BaseFileLock) -> Recovery | None:
    recovery = Recovery(file, lock, None, None, None, [], 0)
    for line in file.read_bytes().splitlines():
        try:
            record = json.loads(line)
            if record.get("format", FORMAT) != FORMAT:
                return None
            if "format" in record:
                recovery.path = record["path"] and Path(record["path"])
                recovery.lang = record["lang"]
            elif "splices" in record:
                recovery.edits.append([_splice(*splice) for splice in record["splices"]])
            elif _was_saved(Path(record["saving"]), record["digest"]):
                recovery.path = Path(record["saving"])
                recovery.edits = _tree_edits(recovery.edits)
            if "trees" in record:
                recovery.trees = record["trees"] and Path(record["trees"])
        except (ValueError, KeyError, TypeError, AttributeError):
            recovery.damaged += 1
    return recovery


def _splice(index: int, old: list[list[Any]], new: list[list[Any]]) -> Splice:
    return Splice(int(index), tuple(Entry(*e) for e in old), tuple(Entry(*e) for e in new))


def _was_saved(path: Path, expected: str) -> bool:
    try:
        return digest([path.read_bytes()]) == expected
    except OSError:
        return False


def _tree_edits(edits: list[list[Splice]]) -> list[list[Splice]]:
    """What is left of edits once the `.umr` file has them: the trees, which are saved apart."""
    latest: dict[Entry, int] = {}
    for index, old, new in (splice for edit in edits for splice in edit):
        for entry in old:
            latest.pop(entry, None)
        latest.update({entry: index + n for n, entry in enumerate(new)})
    return [[Splice(n, (e,), (e,))] for e, n in latest.items() if e.tree != e.origin]
