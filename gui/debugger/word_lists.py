"""Opening the user's word lists, and converting anew when any list is saved."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from core.convert.ud import word_list_files
from core.errors import TriptychError
from gui.desk import Desk


class WordLists(QObject):
    """Looks at the files' times twice a second. Unlike a file system watcher, that also notices
    a file whose folder is new, one that an editor replaces, and one on a network drive.

    Signals:
        reloaded: a list has changed, and the drafts are new.
    """

    reloaded = Signal()

    def __init__(self, desk: Desk):
        super().__init__(desk.window)
        self.desk = desk
        self._languages: set[str | None] = set()
        self._versions: dict[Path, tuple[int, int] | None] = {}
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._look)
        desk.editor.changed.connect(self._follow_language)

    def _follow_language(self) -> None:
        if (
            self.desk.editor.document
            and (lang := self.desk.editor.options.lang) not in self._languages
        ):
            self._languages.add(lang)
            self._versions = {
                path: _version(path) for path in word_list_files(lang)
            } | self._versions
            self._timer.start()

    def _look(self) -> None:
        old, self._versions = self._versions, {path: _version(path) for path in self._versions}
        changed = [path.name for path, version in self._versions.items() if version != old[path]]
        if changed and self.desk.editor.session:
            self.desk.drafts.reconvert()
            self.desk.say(f"Read the word lists in {changed[0]} again.")
            self.reloaded.emit()

    def open_own(self) -> None:
        from core.convert.debug.own_lists import own_list

        try:
            path = own_list(self.desk.editor.options.lang)
        except TriptychError as error:
            self.desk.notices.post("word-lists", str(error))
            return
        if QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self.desk.say(f"Opened {path}. The conversion follows when you save it.")
        else:
            text = f"Open {path} in a text editor. The conversion follows when you save it."
            self.desk.notices.post("word-lists", text)


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
