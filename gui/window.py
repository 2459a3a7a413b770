"""The main window: puts the parts together, and says what is open and whether it is saved."""

import importlib
import pkgutil

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from core.errors import TriptychError
from gui import features
from gui.desk import Desk
from gui.document_list import DocumentList
from gui.drafts import Source
from gui.gestures import Gestures
from gui.graph_actions import GraphActions
from gui.opening import Opening
from gui.saving import Saving
from gui.sentence_actions import add_sentence_actions
from gui.start_page import StartPage
from gui.status_bar import StatusBar
from gui.widgets import column
from gui.workspace import Workspace


class Window(QMainWindow):
    """Each module of `gui.features` then adds its own actions and panels."""

    def __init__(self) -> None:
        super().__init__()
        desk = self.desk = Desk(self)
        self.documents, self.saving = DocumentList(), Saving(desk)
        self.opening = Opening(desk, self.saving, self.documents)
        self.saving.add_actions()
        add_sentence_actions(desk)
        self.graph_actions = GraphActions(desk)
        self.workspace, self.start_page = Workspace(desk, self.documents), StartPage(desk)
        self.graph_actions.anchor = self.workspace.own.anchor
        self.gestures = Gestures(desk, self.workspace, self.graph_actions)
        self.status, self._pages = StatusBar(desk), QStackedWidget()
        self._pages.addWidget(self.start_page)
        self._pages.addWidget(self.workspace)
        self.setCentralWidget(central := QWidget())
        central.setLayout(layout := column(desk.notices, self._pages, self.status, gap=4))
        layout.setContentsMargins(6, 2, 6, 4)
        layout.setStretch(1, 1)
        found = (module.name for module in pkgutil.iter_modules(features.__path__))
        modules = [importlib.import_module(f"gui.features.{name}") for name in found]
        for module in sorted(modules, key=lambda module: module.ORDER):
            module.install(self)
        desk.actions.separate("File")
        desk.actions.add("file.quit", "Quit", "File", self.close, "Ctrl+Q", always=True)

        self.start_page.chosen.connect(lambda path: self.opening.open_all([path]))
        self.saving.saved.connect(self._show_state)
        desk.editor.opened.connect(self._show_page)
        desk.editor.stepped.connect(self._show_page)
        desk.editor.changed.connect(self._show_state)
        desk.jobs.failed.connect(self._report)
        self.setAcceptDrops(True)
        self.setWindowIcon(desk.theme.icon("triptych"))
        self._restore_geometry()
        self._show_page()
        self._show_state()
        if desk.settings.problem:
            desk.notices.post("settings", desk.settings.problem)

    def _restore_geometry(self) -> None:
        stored = QByteArray.fromBase64(self.desk.settings.get("geometry", "").encode())
        if not self.restoreGeometry(stored):
            self.resize(self.screen().availableSize())

    def _report(self, error: TriptychError) -> None:
        self.desk.notices.post("job", str(error))

    def _show_page(self) -> None:
        editor = self.desk.editor
        working = bool(editor.document) or len(self.documents.paths) > 1
        self.desk.actions.set_has_sentence(bool(editor.document))
        if not working:
            self.start_page.show_recent(self.opening.recent)
            self._pages.setCurrentWidget(self.start_page)
        elif self._pages.currentWidget() is not self.workspace:
            self._pages.setCurrentWidget(self.workspace)
            self.workspace.own.setFocus()

    def _show_state(self) -> None:
        editor, actions = self.desk.editor, self.desk.actions
        session = editor.session
        path = session and (session.path or editor.document.path)
        unsaved = bool(session and (session.modified or session.trees_modified))
        name = (path.name if path else "Pasted text").replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – Triptych" if session else "Triptych[*]")
        self.setWindowModified(unsaved)
        state = "Saved" if session and session.path else ""
        self.status.saved.setText("Unsaved edits" if unsaved else state)
        actions["edit.undo"].setEnabled(bool(session and session.done))
        actions["edit.redo"].setEnabled(bool(session and session.undone))
        for source in (Source.CONVERTED, Source.PREDICTED):
            actions[f"graph.start-{source.value}"].setEnabled(bool(self.desk.drafts.graph(source)))
        if session and session.journal_error:
            self.desk.notices.post("journal", session.journal_error)
        else:
            self.desk.notices.remove("journal")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opening.drop(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.saving.settle():
            event.ignore()
            return
        self.opening.remember()
        self.workspace.store_layout()
        self.desk.settings.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.shut_down(keep_journal=False)

    def shut_down(self, *, keep_journal: bool) -> None:
        """Stop all background work and let go of the files."""
        self.desk.jobs.close()
        self.desk.predictions.close()
        self.opening.release_recoveries()
        if session := self.desk.editor.session:
            session.close(keep_journal=keep_journal)
            self.desk.editor.open(None)
