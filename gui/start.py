"""Starts the application."""

import gc
import signal
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from core.language import code_of
from gui.system_packages import require_display

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from gui.window import Window


def start(files: list[Path], trees: Path | None, lang: str | None) -> int:
    app, _window = launch(files, trees, lang)
    return app.exec()


def launch(
    files: list[Path], trees: Path | None, lang: str | None
) -> tuple["QApplication", "Window"]:
    """Show the window. Qt is imported only once it is known that it can be."""
    require_display()
    # A collection on another thread could destroy Qt objects there, so only a timer collects.
    gc.disable()
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from gui.crash import report_exceptions
    from gui.window import Window

    sys.setswitchinterval(0.0005)  # Background threads give way to the window's quickly.
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The journal has every edit.
    app = QApplication(["Triptych"])
    window = Window()
    report_exceptions(window)
    if files:
        window.opening.open_all(files, trees and trees.absolute(), lang and code_of(lang))
    window.show()
    window.opening.offer_recoveries()
    gc.freeze()
    collector = QTimer(window, interval=200)
    collector.timeout.connect(_collect)
    collector.start()
    return app, window


def _collect() -> None:
    young, middle, old = gc.get_count()
    if young > 2000:
        started = time.perf_counter()
        gc.collect(2 if old > 10 else 1 if middle > 5 else 0)
        if time.perf_counter() - started > 0.025:  # A large document: do not search it again.
            gc.freeze()
