"""A column of figures that takes the sentence list's place, and the job that fills it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QProgressBar, QWidget

from core.errors import TriptychError
from gui.jobs import Job
from gui.scoring.metric import Metric
from gui.widgets import button, card, column, label, menu_button, row, without_options
from gui.window import Window


class SideView(QDockWidget):
    """It covers none of the panes, since its rows open in them. One is shown at a time.

    Attributes:
        choosers, body: the layouts above and under the job's state.
        results: all that is hidden while there is no result.
    """

    def __init__(self, window: Window, metric: Metric, title: str):
        super().__init__(title, window)
        self.desk, self.measure, self._main = window.desk, metric, window
        self.status, self.progress = label(style="muted", wrap=True), QProgressBar()
        self.progress.setTextVisible(False)
        self.cancel, self.again = button("Cancel", self.stop), button("Run again", self.run)
        self.leave = button("Close", self.dismiss)
        self.metric_button, self.results = menu_button("", metric.fill_menu), QWidget()
        self.choosers = row(self.metric_button, None, gap=2)
        header = row(label(title, "title"), None, self.cancel, self.again, self.leave)
        inner = column(header, self.choosers, self.status, self.progress, self.results, gap=4)
        inner.setContentsMargins(8, 6, 6, 4)
        inner.setStretchFactor(self.results, 1000)
        inner.addStretch(1)
        self.setWidget(frame := QWidget())
        frame.setLayout(outer := column(card(inner)))
        outer.setContentsMargins(6, 2, 0, 4)
        self.setTitleBarWidget(QWidget())
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.toggleViewAction().setVisible(False)
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self)
        self.hide()
        self._job: Job | None = None
        self._summary, self._outdated, self._had_list = "", False, False
        self.desk.jobs.changed.connect(self._show_state)
        self.desk.editor.opened.connect(self.dismiss)
        metric.changed.connect(lambda: None if self.isHidden() else self.run())

    def run(self) -> None:
        raise NotImplementedError

    def present(self) -> None:
        if self.isHidden():
            for other in self._main.findChildren(SideView):
                other.dismiss()
            sidebar = self._main.workspace.sidebar
            self._had_list = not sidebar.isHidden()
            sidebar.hide()
            self.show()
            width = max(310, self._main.width() // 5)
            self._main.resizeDocks([self], [width], Qt.Orientation.Horizontal)
        self.run()

    def dismiss(self) -> None:
        if not self.isHidden():
            self.clear("")
            self.hide()
            if self._had_list:
                self._main.workspace.sidebar.show()
            self._main.workspace.own.setFocus()

    def start(
        self,
        what: str,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        done: Callable[..., str],
    ) -> None:
        """Run `function` in a process of its own. `done` shows its result, and sums it up."""

        def finished(result: object) -> None:
            self._job = None
            self.results.show()
            self._summary = done(result)

        self.clear("")
        self.metric_button.setText(f"{self.measure.title} ▾")
        self._job = self.desk.jobs.run_apart(what, function, args, finished, self._refuse)
        self._show_state()

    def stop(self) -> None:
        self.clear("Cancelled.")

    def outdate(self) -> None:
        self._outdated = True
        self._show_state()

    def clear(self, summary: str) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._summary, self._outdated = None, summary, False
        self.results.hide()
        self._show_state()

    def _refuse(self, error: TriptychError) -> None:
        self.clear(without_options(str(error)))

    def _show_state(self) -> None:
        job, text = self._job, self._summary
        if self.isHidden():
            return
        if job and job.cancelled:  # in the status bar
            self.stop()
            return
        if job:
            text = f"{job.what}…"
            self.progress.setRange(0, job.total)
            self.progress.setValue(job.done)
        elif self._outdated:
            text += " The document has changed since."
        self.status.setText(text)
        for widget in (self.progress, self.cancel):
            widget.setVisible(bool(job))
        self.again.setVisible(not job and (self._outdated or self.results.isHidden()))
