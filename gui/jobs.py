"""Slow work off the window's thread, with progress and cancel. Results arrive on that thread."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal

from core.errors import Cancelled, TriptychError
from core.progress import Progress
from core.worker import Worker

R = TypeVar("R")


class Job:
    """A running piece of work. After `cancel`, neither of its callbacks is called."""

    def __init__(self, label: str, worker: Worker | None):
        self.label, self.worker = label, worker
        self.done, self.total, self.what = 0, 0, label
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True
        if self.worker:
            self.worker.stop()


class Jobs(QObject):
    """Runs functions on threads. Work that holds the GIL for long belongs in `run_apart`.

    Signals:
        changed: a job started, advanced or ended. Those with a label show in the status bar.
        failed: a TriptychError that its job had no callback for.
    """

    changed = Signal()
    failed = Signal(object)
    _ended = Signal(object)
    _advanced = Signal()

    def __init__(self, parent: QObject):
        super().__init__(parent)
        self.running: list[Job] = []
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self._advanced.connect(self.changed, Qt.ConnectionType.QueuedConnection)
        self._closed = False
        self._awaited: Job | None = None
        self._held: list[object] = []
        self._window_busy_until = 0.0

    def give_way(self) -> None:
        """Pause the jobs at their next report, for as long as the window takes to redraw.

        Qt lets go of the GIL hundreds of times in a redraw, and would wait for it each time.
        """
        self._window_busy_until = time.monotonic() + 0.03

    def run(
        self,
        label: str,
        work: Callable[[Progress], R],
        done: Callable[[R], object],
        failed: Callable[[TriptychError], object] | None = None,
        *,
        worker: Worker | None = None,
    ) -> Job:
        """Start `work(progress)`. Cancelling the job stops `worker`, if the work waits for one."""
        job, told = Job(label, worker), 0.0

        def progress(count: int, total: int, what: str) -> None:
            nonlocal told
            if job.cancelled:
                raise Cancelled("Cancelled.")
            time.sleep(max(0, self._window_busy_until - time.monotonic()))
            job.done, job.total, job.what = count, total, what
            if label and time.monotonic() - told > 0.1:
                told = time.monotonic()
                self._advanced.emit()

        def thread() -> None:
            outcome: tuple[Any, Exception | None]
            try:
                outcome = work(progress), None
            except Exception as error:
                outcome = None, error
            if not self._closed:
                self._ended.emit((job, done, failed, *outcome))

        if self._closed:
            return job
        self.running.append(job)
        threading.Thread(target=thread, daemon=True).start()
        self.changed.emit()
        return job

    def run_apart(
        self,
        label: str,
        function: Callable[..., R],
        args: tuple[Any, ...],
        done: Callable[[R], object],
        failed: Callable[[TriptychError], object] | None = None,
    ) -> Job:
        """Start the module-level `function(*args, progress=…)` in a process of its own."""
        worker = Worker()

        def work(progress: Progress) -> R:
            try:
                return worker.call(function, *args, progress=progress)
            finally:
                worker.stop()

        return self.run(label, work, done, failed, worker=worker)

    def wait_for(self, label: str, work: Callable[[], R]) -> R:
        """The result of work that must end before the next edit. The window repaints meanwhile.

        Other jobs' results wait too, since they may edit the document that is being saved.
        """
        loop = QEventLoop()
        outcome: list[Any] = []

        def guarded(_: Progress) -> tuple[R | None, Exception | None]:
            try:
                return work(), None
            except Exception as error:
                return None, error

        job = self._awaited = self.run(label, guarded, outcome.extend)
        self.changed.connect(loop.quit)
        while job in self.running:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self.changed.disconnect(loop.quit)
        self._awaited = None
        while self._held:
            self._ended.emit(self._held.pop(0))
        if outcome[1]:
            raise outcome[1]
        return outcome[0]

    def _finish(self, ended: tuple[Job, Any, Any, Any, Exception | None]) -> None:
        job, done, failed, result, error = ended
        if self._awaited not in (None, job):
            self._held.append(ended)
            return
        self.running.remove(job)
        try:
            if job.cancelled or isinstance(error, Cancelled):
                return
            if error is None:
                done(result)
            elif isinstance(error, TriptychError):
                (failed or self.failed.emit)(error)
            else:
                raise error
        finally:
            self.changed.emit()

    def close(self) -> None:
        self._closed = True
        for job in self.running:
            job.cancel()
