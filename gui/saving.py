"""Saving, with a question before anything is overwritten or given up."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.editing.session import SaveConflict, Session
from core.errors import TriptychError
from gui import dialogs
from gui.desk import Desk


class Saving(QObject):
    """Signals:
    saved: a file was written.
    """

    saved = Signal()

    def __init__(self, desk: Desk):
        super().__init__(desk.window)
        self.desk = desk
        self._trees_agreed: tuple[Session, Path] | None = None

    def add_actions(self) -> None:
        self.desk.actions.add("file.save", "Save", "File", self.save, "Ctrl+S", icon="save")
        self.desk.actions.add("file.save-as", "Save as…", "File", self.save_as, "Ctrl+Shift+S")

    def settle(self) -> bool:
        """Whether the document may go: it is saved, or the annotator has given its edits up."""
        session = self.desk.editor.session
        if not session or not (session.modified or session.trees_modified):
            return True
        path = session.path or session.document.path
        answer = dialogs.ask(
            self.desk.window,
            f"Save your changes to {path.name if path else 'the pasted text'}?",
            "Save",
            "Discard",
        )
        return answer == "Discard" or (answer == "Save" and self.save())

    def settle_trees(self) -> bool:
        """Whether the trees may be replaced by others."""
        session = self.desk.editor.session
        if not session or not session.trees_modified:
            return True
        answer = dialogs.ask(
            self.desk.window, "Save the edited trees first?", "Save", "Replace them"
        )
        return answer == "Replace them" or (answer == "Save" and self._save_trees(session))

    def save(self) -> bool:
        session = self.desk.editor.session
        if not session:
            return False
        if not session.path and (session.modified or not session.trees_modified):
            return self.save_as()
        if session.path and not self._write(session.save, session.path):
            return False
        return self._save_trees(session)

    def save_as(self) -> bool:
        session = self.desk.editor.session
        assert session
        source = session.path or session.document.path or Path.home() / "untitled"
        return self._write_as(
            session.save, session.path or source.with_suffix(".umr")
        ) and self._save_trees(session)

    def _save_trees(self, session: Session) -> bool:
        path = session.document.tree_path
        if not session.trees_modified:
            return True
        if path and self._trees_agreed != (session, path):
            question = (
                f"Write the edited trees back to {path.name}? Its other lines stay as they are."
            )
            answer = dialogs.ask(self.desk.window, question, "Write back", "Save as…")
            if not answer:
                return False
            path = path if answer == "Write back" else None
        suggestion = (
            session.path or session.document.path or Path.home() / "untitled"
        ).with_suffix(".conllu")
        written = (
            self._write(session.save_trees, path)
            if path
            else self._write_as(session.save_trees, suggestion)
        )
        if written and session.document.tree_path:
            self._trees_agreed = session, session.document.tree_path
        return written

    def _write_as(self, write: Callable[..., None], suggestion: Path) -> bool:
        path = dialogs.file_to_save(self.desk.window, "Save as", suggestion)
        return bool(path and self._write(write, path, force=True))

    def _write(self, write: Callable[..., None], path: Path, *, force: bool = False) -> bool:
        try:
            self.desk.jobs.wait_for(f"Saving {path.name}", lambda: write(path, force=force))
        except TriptychError as error:
            conflict = isinstance(error, SaveConflict)
            answers = ("Save as…", "Write it anyway") if conflict else ("Save as…",)
            answer = dialogs.ask(
                self.desk.window, f"{error}\n\nYour edits are still here.", *answers
            )
            if answer == "Save as…":
                return self._write_as(write, path.with_stem(f"{path.stem}-copy"))
            return bool(answer) and self._write(write, path, force=True)
        self.desk.say(f"Saved {path}")
        self.saved.emit()
        return True
