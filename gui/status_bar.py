"""The bottom row: the command bar's place, passing messages, progress, and whether all is saved."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QWidget

from gui.desk import Desk
from gui.jobs import Job
from gui.widgets import Line, label, row, tool

_PATIENCE_MS = 400


class StatusBar(QWidget):
    def __init__(self, desk: Desk):
        super().__init__()
        self.desk = desk
        self.message, self.saved = Line(), label(style="muted")
        self.activity, self.progress = label(style="muted"), QProgressBar()
        self.progress.setFixedWidth(110)
        self.progress.setTextVisible(False)
        stop = QAction(desk.theme.icon("close"), "Cancel", self)
        stop.triggered.connect(self._cancel)
        self.cancel = tool(stop)
        self.saved.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.saved.setMinimumWidth(self.fontMetrics().horizontalAdvance("Unsaved edits"))
        self.row = row(self.message, self.activity, self.progress, self.cancel, self.saved, gap=8)
        self.row.setContentsMargins(0, 0, 4, 0)
        self.row.setStretch(0, 3)
        self.setLayout(self.row)
        self.setMinimumHeight(26)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(lambda: self.message.show_text(""))
        # Work that ends at once should not flash a progress bar.
        self._later = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._later.timeout.connect(self._show_job)
        desk.editor.said.connect(self._say)
        desk.jobs.changed.connect(self._job_changed)
        self._show_job()

    def _say(self, message: str, refusal: bool) -> None:
        self.message.setStyleSheet(f"color: {self.desk.theme['error'].name()}" if refusal else "")
        self.message.show_text(message)
        self._fade.start(12_000 if refusal else 6_000)

    def _job(self) -> Job | None:
        jobs = reversed(self.desk.jobs.running)
        return next((job for job in jobs if job.label and not job.cancelled), None)

    def _job_changed(self) -> None:
        if self.progress.isVisible():
            self._show_job()
        elif not self._job():
            self._later.stop()
        elif not self._later.isActive():
            self._later.start()

    def _show_job(self) -> None:
        job = self._job()
        for widget in (self.activity, self.progress, self.cancel):
            widget.setVisible(job is not None)
        if job:
            self.activity.setText(
                f"{job.what}: {job.done:,} of {job.total:,}" if job.total > 1 else f"{job.what}…"
            )
            self.progress.setRange(0, 1000 if job.total > 1 else 0)
            self.progress.setValue(1000 * job.done // max(job.total, 1))

    def _cancel(self) -> None:
        if job := self._job():
            job.cancel()
            self._show_job()
