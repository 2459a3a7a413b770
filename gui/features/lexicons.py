"""Installing lexicons, and adding to the project's own."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QUrl
from PySide6.QtGui import QDesktopServices

from core.errors import TriptychError
from core.lexicon import install as lexicons
from core.lexicon.defining import roleset_from
from core.lexicon.project import add_roleset, project_file
from gui import dialogs
from gui.window import Window

ORDER = 56
_MENU = "Tools/Lexicon"


def install(window: Window) -> None:
    desk, editor, add = window.desk, window.desk.editor, window.desk.actions.add
    watcher = QFileSystemWatcher(window)

    def installed(count: int) -> None:
        desk.say(f"Installed {count:,} rolesets.")
        editor.reload_lexicon()

    def download() -> None:
        if dialogs.ask(window, lexicons.PROPBANK_OFFER, "Download"):
            desk.jobs.run_apart("Downloading PropBank", lexicons.download_propbank, (), installed)

    def add_from(source: Path | None) -> None:
        lang = editor.options.lang
        if source and lang:
            desk.jobs.run_apart("Indexing the lexicon", lexicons.install, (source, lang), installed)
        elif source:
            desk.say("Choose the document's language first: the lexicon is for it.", refusal=True)

    def from_file() -> None:
        add_from(
            dialogs.file_to_open(
                window, "A lexicon", Path.home(), "PropBank or UMR-Writer (*.zip *.json)"
            )
        )

    def from_folder() -> None:
        add_from(dialogs.folder_to_open(window, "A folder of PropBank frames", Path.home()))

    def define() -> None:
        folder, node = editor.lexicon.folder, desk.selection.node
        if not folder or not node:
            desk.say(
                "Save the document, and select the node whose concept to define.", refusal=True
            )
            return
        graph = editor.sentence.graph

        def done(definition: str) -> None:
            try:
                desk.say(f"Added to {add_roleset(folder, roleset_from(graph, node, definition))}")
            except TriptychError as error:
                desk.say(str(error), refusal=True)
            reload()

        desk.picker.ask(
            f"What {graph.concepts[node]} means; its roles are taken from this node", done
        )

    def edit() -> None:
        folder = editor.lexicon.folder
        if folder and project_file(folder).is_file():
            QDesktopServices.openUrl(QUrl.fromLocalFile(project_file(folder)))
        else:
            desk.say(
                "This project has no lexicon file yet. Adding a concept makes one.", refusal=True
            )

    def watch() -> None:
        lexicon = editor.lexicon
        path = lexicon.folder and project_file(lexicon.folder)
        if path and path.is_file() and str(path) not in watcher.files():
            watcher.addPath(str(path))
        desk.notices.remove("lexicon")
        if lexicon.errors:
            desk.notices.post("lexicon", "\n".join(map(str, lexicon.errors)))

    def reload() -> None:
        editor.reload_lexicon()
        watch()

    add("lexicon.download", "Download English PropBank…", _MENU, download, always=True)
    add("lexicon.file", "Add a PropBank zip or UMR-Writer lexicon…", _MENU, from_file)
    add("lexicon.folder", "Add a folder of PropBank frames…", _MENU, from_folder)
    desk.actions.separate(_MENU)
    add("lexicon.define", "Add this concept to the project's lexicon…", _MENU, define)
    add("lexicon.edit", "Edit the project's lexicon", _MENU, edit)
    watcher.fileChanged.connect(lambda: reload())
    editor.opened.connect(lambda: watch() if editor.document else None)
