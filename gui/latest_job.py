"""Background work of which only the newest request matters."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from core.errors import TriptychError
from core.progress import Progress
from gui.jobs import Job, Jobs

R = TypeVar("R")


class LatestJob(QObject):
    """Starts after `delay` milliseconds without a newer request, and cancels the one before."""

    def __init__(self, parent: QObject, jobs: Jobs, delay: int = 0):
        super().__init__(parent)
        self._jobs = jobs
        self._job: Job | None = None
        self._request: tuple[Any, ...] = ()
        self._timer = QTimer(self, singleShot=True, interval=delay)
        self._timer.timeout.connect(self._start)

    @property
    def busy(self) -> bool:
        job = self._job
        return self._timer.isActive() or bool(
            job and job in self._jobs.running and not job.cancelled
        )

    def run(
        self,
        label: str,
        work: Callable[[Progress], R],
        done: Callable[[R], object],
        failed: Callable[[TriptychError], object] | None = None,
    ) -> None:
        self.cancel()
        self._request = label, work, done, failed
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
        self._job = None

    def _start(self) -> None:
        self._job = self._jobs.run(*self._request)
        self._request = ()
