"""An unexpected exception: keep the work, then show a report that can be copied."""

import platform
import sys
import traceback
from datetime import datetime
from types import TracebackType

from PySide6 import __version__ as qt_version
from PySide6.QtWidgets import QApplication

from core.errors import TriptychError
from core.formats.files import write_atomically
from core.paths import user_folder
from gui.window import Window


def report_exceptions(window: Window) -> None:
    """Qt hands an exception in any slot to `sys.excepthook`, and goes on."""

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, TriptychError):
            window.desk.say(str(error), refusal=True)
            return
        versions = f"Python {platform.python_version()}, PySide {qt_version}, {platform.platform()}"
        report = "".join(traceback.format_exception(kind, error, trace)) + versions
        print(report, file=sys.stderr)
        if "crash" not in window.desk.notices.texts:
            window.desk.notices.post(
                "crash",
                f"Something went wrong in Triptych ({kind.__name__}: {error}). {_rescue(window)}",
                [("Copy the report", lambda: QApplication.clipboard().setText(report))],
            )

    sys.excepthook = hook


def _rescue(window: Window) -> str:
    """Write a copy of unsaved work, which does not depend on the journal being sound."""
    session = window.desk.editor.session
    if not session or not (session.modified or session.trees_modified):
        return "There were no unsaved edits."
    path = user_folder("rescued") / f"{datetime.now():%Y-%m-%d-%H%M%S}.umr"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, session.document.umr_text())
        if session.trees_modified:
            write_atomically(path.with_suffix(".conllu"), session.document.conllu_text())
    except Exception:
        return "Your edits are in the journal. Save them, then start Triptych again."
    return f"Your edits are safe, with a copy in {path}."
