"""Opening files, folders, pasted text, trees and work that a crash left behind."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMenu

from core.editing.journal import Recovery, recoveries
from core.editing.session import Session
from core.errors import TriptychError
from core.formats.document import Document
from core.formats.files import stamp_of
from core.formats.load import SUFFIXES, attach, expand, load, read, sibling_of
from core.progress import Progress
from gui import dialogs
from gui.desk import Desk
from gui.document_list import DocumentList
from gui.language_choice import ask_language
from gui.saving import Saving
from gui.widgets import Button, literal

_KINDS = "Sentences (" + " ".join(f"*{s} *{s.upper()}" for s in SUFFIXES) + ")"


class Opening(QObject):
    """Reads in the background, and remembers each file's place, trees and language.

    Signals:
        recent_changed: the list of recent files is different.
    """

    recent_changed = Signal()

    def __init__(self, desk: Desk, saving: Saving, documents: DocumentList):
        super().__init__(desk.window)
        self.desk, self._saving, self._documents = desk, saving, documents
        self._recoveries: list[Recovery] = []
        self._wanted: object = None
        add = desk.actions.add
        add(
            "file.open",
            "Open a file…",
            "File",
            self._choose_file,
            "Ctrl+O",
            icon="file",
            always=True,
        )
        add(
            "file.open-folder",
            "Open a folder…",
            "File",
            self._choose_folder,
            "Ctrl+Shift+O",
            icon="open",
            always=True,
        )
        add(
            "file.paste",
            "Open the clipboard's text",
            "File",
            self._paste,
            "Ctrl+Shift+V",
            icon="paste",
            always=True,
        )
        recent = desk.actions.menu("File/Open recent")
        recent.aboutToShow.connect(lambda: self._fill_recent(recent))
        add("file.attach", "Attach trees…", "File", self.choose_trees)
        add("file.close", "Close", "File", self.close, "Ctrl+W")
        desk.actions.separate("File")
        documents.chosen.connect(self.open)
        saving.saved.connect(self.remember)

    def _memory(self) -> dict[str, dict[str, object]]:
        files = self.desk.settings.get("files", dict[str, dict[str, object]]())
        return {path: facts for path, facts in files.items() if isinstance(facts, dict)}

    @property
    def recent(self) -> list[Path]:
        return [path for path in map(Path, [*self._memory()][:12]) if stamp_of(path)]

    def remember(self) -> None:
        editor = self.desk.editor
        path = editor.session and (editor.session.path or editor.document.path)
        if path:
            trees = editor.document.tree_path
            attached = trees and trees.with_suffix("") != path.with_suffix("")
            facts = {
                "index": editor.index,
                "lang": editor.lang or "",
                "trees": str(trees) if attached else "",
            }
            others = [item for item in self._memory().items() if item[0] != str(path)]
            self.desk.settings.set("files", dict([(str(path), facts), *others[:200]]))
            self.recent_changed.emit()

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self.recent:
            menu.addAction(literal(str(path)), partial(self.open_all, [path]))

    def _folder(self) -> Path:
        return next((path.parent for path in self.recent), Path.cwd())

    def _choose_file(self) -> None:
        if path := dialogs.file_to_open(self.desk.window, "Open", self._folder(), _KINDS):
            self.open_all([path])

    def _choose_folder(self) -> None:
        if path := dialogs.folder_to_open(self.desk.window, "Open a folder", self._folder()):
            self.open_all([path])

    def open_all(
        self, paths: list[Path], trees: Path | None = None, lang: str | None = None
    ) -> None:
        """List files and the documents in folders, and open the first."""

        def listed(found: list[Path]) -> None:
            self._documents.show_paths(found)
            self.open(next((p for p in self.recent if p in found), found[0]), trees, lang)

        absolute = [path.absolute() for path in paths]
        if any(path.is_dir() for path in absolute):
            self.desk.jobs.run(
                "Listing the folder", lambda _: expand(absolute), listed, self._refuse
            )
        else:
            listed(absolute)

    def open(
        self,
        path: Path,
        trees: Path | None = None,
        lang: str | None = None,
        index: int | None = None,
    ) -> None:
        """Open one document, by default at the sentence where it was left."""
        editor = self.desk.editor
        if editor.session and path == (editor.session.path or editor.document.path) and not trees:
            editor.go_to(editor.index if index is None else index)
            return
        facts = self._memory().get(str(path), {})
        lang = lang or str(facts.get("lang") or "") or None
        if not trees and facts.get("trees") and stamp_of(Path(str(facts["trees"]))):
            trees = Path(str(facts["trees"]))
        left_at = facts.get("index")
        place = index if index is not None else left_at if isinstance(left_at, int) else 0
        wanted = self._wanted = object()

        def loaded(document: Document) -> None:
            if wanted is not self._wanted:
                return
            if document.format == "text" and not (lang or document.lang):
                ask_language(
                    self.desk, lambda code: self.open(path, trees, code), "Language of this text"
                )
            elif not self._saving.settle():
                self._documents.point_at(editor.document.path)
            elif editor.session and document.outdated:  # Settling may have saved this very file.
                self.show(None)
                self.open(path, trees, lang, index)
            else:
                self.show(Session(document, lang), place, lang)

        self.desk.jobs.run(
            f"Opening {path.name}",
            lambda progress: load(path, trees, lang=lang, progress=progress),
            loaded,
            self._refuse,
        )

    def _refuse(self, error: TriptychError) -> None:
        self.desk.notices.post("file", str(error))

    def _paste(self) -> None:
        self.open_text(QApplication.clipboard().text())

    def open_text(self, text: str, lang: str | None = None) -> None:
        """A new document from text in any format that a file may have."""

        def loaded(document: Document) -> None:
            if not document:
                self.desk.notices.post(
                    "file", "There is no text to open. Copy some sentences first."
                )
            elif document.format == "text" and not lang:
                ask_language(
                    self.desk, lambda code: self.open_text(text, code), "Language of this text"
                )
            elif self._saving.settle():
                self.show(Session(document, lang), 0, lang)

        self.desk.jobs.run(
            "Reading the text", lambda _: read(text, lang=lang), loaded, self._refuse
        )

    def drop(self, data: QMimeData) -> None:
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        text = data.text()
        # Dialogs must wait until the program that the drag came from has been let go.
        QTimer.singleShot(0, self, lambda: self.open_all(paths) if paths else self.open_text(text))

    def choose_trees(self) -> None:
        kinds = "CoNLL-U (*.conllu *.conll *.CONLLU)"
        if path := dialogs.file_to_open(self.desk.window, "Attach trees", self._folder(), kinds):
            self.attach(path)

    def attach(self, path: Path) -> None:
        editor = self.desk.editor
        if not (editor.document and self._saving.settle_trees()):
            return
        session, document = editor.session, editor.document

        def paired(attached: Document) -> None:
            if editor.document is not document:
                if editor.session is session:  # edited meanwhile
                    self.attach(path)
                return
            editor.attach(attached)
            self._post_notes(attached.notes[len(document.notes) :])
            if editor.document.tree_path == path:
                self.desk.say(f"Attached the trees of {path.name}")
            self.remember()

        def work(progress: Progress) -> Document:
            return attach(document, path, progress)

        self.desk.jobs.run("Attaching trees", work, paired, self._refuse)

    def close(self) -> None:
        if self._saving.settle():
            self._documents.show_paths([])
            self.show(None)

    def show(self, session: Session | None, index: int = 0, lang: str | None = None) -> None:
        """Put a session in the window. The old one's unsaved work has been settled."""
        editor, notices = self.desk.editor, self.desk.notices
        self.remember()
        if editor.session:
            editor.session.close()
            if session:
                session.claim()
        for key in ("file", "notes", "sibling", "elsewhere"):
            notices.remove(key)
        editor.open(session, index, lang)
        self.remember()
        path = editor.document.path
        self._documents.point_at(path)
        if not session:
            return
        self._post_notes(editor.document.notes)
        if not editor.document:
            notices.post("file", f"{path.name if path else 'The text'} has no sentences.")
        if session.open_elsewhere:
            notices.post(
                "elsewhere", "This file is open in another window too. Saving here will ask first."
            )
        if path and not session.path and (annotated := sibling_of(path, ".umr")):
            offer: Button = (f"Open {annotated.name}", lambda: self.open(annotated))
            notices.post(
                "sibling", f"{annotated.name} beside this file has annotations already.", [offer]
            )

    def _post_notes(self, notes: tuple[str, ...]) -> None:
        if notes:
            self.desk.notices.post("notes", "\n".join(notes))

    def offer_recoveries(self) -> None:
        """Look for the journals of sessions that did not end well."""
        self.desk.jobs.run("", lambda _: recoveries(), self._offer)

    def _offer(self, found: list[Recovery]) -> None:
        self._recoveries = found
        for recovery in found:
            name = recovery.path or "pasted text"
            buttons: list[Button] = [
                ("Restore", partial(self._restore, recovery)),
                ("Discard…", partial(self._discard, recovery)),
            ]
            self.desk.notices.post(
                recovery.file.name, f"Unsaved work on {name} was kept.", buttons, "Later"
            )

    def _restore(self, recovery: Recovery) -> None:
        if self._saving.settle():
            self._wanted = None
            self.show(None)
            session = self.desk.jobs.wait_for("Restoring", lambda: Session.recover(recovery))
            self._recoveries.remove(recovery)
            self.show(session, recovery.edits[-1][0].index, recovery.lang)
        else:
            self._offer(self._recoveries)

    def _discard(self, recovery: Recovery) -> None:
        if dialogs.ask(self.desk.window, "Discard the unsaved work for good?", "Discard"):
            self._recoveries.remove(recovery)
            recovery.close(keep=False)
        else:
            self._offer(self._recoveries)

    def release_recoveries(self) -> None:
        """Leave what was not answered for the next start."""
        while self._recoveries:
            self._recoveries.pop().close(keep=True)
