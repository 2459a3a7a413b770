"""A draft's score against the annotator's graph, in its pane's header."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy

from core.compare.counts import Counts
from core.compare.wording import counts_text, f1_text
from core.model import Block, Graph, Sentence
from gui.drafts import DRAFTS
from gui.latest_job import LatestJob
from gui.panes.draft_pane import DraftPane
from gui.scoring.metric import Metric
from gui.widgets import menu_button, tip

_PAUSE_MS = 40
_WIDE = 28  # in line heights


class LiveScore(QObject):
    """It is worked out on another thread, once the window has been painted."""

    def __init__(self, pane: DraftPane, metric: Metric):
        super().__init__(pane)
        self._pane, self._metric, self.desk = pane, metric, pane.desk
        self.button = menu_button("", self._fill_menu)
        self.button.setObjectName("score")
        self.button.setStyleSheet("#score { font-weight: 600; }")
        self.button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.button.hide()
        pane.add_to_header(self.button)
        self.job = LatestJob(pane, self.desk.jobs, _PAUSE_MS)
        self._scored: tuple[Graph, Graph, str] | None = None
        self.desk.editor.moved.connect(self._forget)
        self.desk.editor.changed.connect(self.refresh)
        self._figure = ""
        pane.canvas.room_changed.connect(lambda: self._write(self._figure))
        metric.changed.connect(self.refresh)

    def _fill_menu(self, menu: QMenu) -> None:
        self._metric.fill_menu(menu)
        menu.addSeparator()
        menu.addAction(self.desk.actions["scores.corpus"])

    def _forget(self) -> None:
        self._scored = None
        self._write("…")

    def _write(self, figure: str) -> None:
        """A narrow header has no room for the metric's name, nor for the word on Use."""
        self._figure, is_wide = (
            figure,
            self._pane.width() >= _WIDE * self._pane.fontMetrics().height(),
        )
        self.button.setText(f"{self._metric.title} {figure}" if is_wide else figure)
        style = Qt.ToolButtonStyle
        wordy = is_wide or self.button.isHidden()
        self._pane.start.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if wordy else style.ToolButtonIconOnly
        )

    def refresh(self) -> None:
        editor, source, metric = self.desk.editor, self._pane.canvas.source, self._metric.name
        own = editor.sentence
        wanted = own.graph and not editor.provisional and Block.GRAPH not in own.unreadable
        draft = self.desk.drafts.graph(source) if wanted and source in DRAFTS else None
        if not draft:
            self.job.cancel()
            self.button.hide()
            self._forget()
        elif self._scored != (draft, own.graph, metric):
            self._scored = draft, own.graph, metric
            self.job.run("", lambda _: _score(draft, own, metric), self._show)

    def _show(self, counts: Counts) -> None:
        title = self._metric.title
        about = f"{title} F1 against your graph. {counts_text(counts)}"
        self.button.setToolTip(tip(f"{about}\nClick to choose another metric."))
        self.button.show()
        self._write(f1_text(counts))


def _score(draft: Graph, own: Sentence, metric: str) -> Counts:
    from core.compare.live import score_draft

    return score_draft(draft, own, metric)
