"""The arrangement of the panes, which is remembered, and the maximising of one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from gui.desk import Desk
from gui.document_list import DocumentList
from gui.drafts import Source
from gui.drawing.canvas import Canvas
from gui.panes.draft_pane import ConvertedPane, DraftPane
from gui.panes.own_pane import OwnPane
from gui.panes.pane import Pane
from gui.panes.penman_pane import PenmanPane
from gui.panes.side_panels import SidePanels
from gui.panes.tree_pane import TreePane
from gui.panes.words_pane import WordsPane
from gui.sentence_list import SentenceList
from gui.widgets import card, column

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_SHARES = {
    "sidebar": (135, 865),
    "lists": (1, 3),
    "rows": (51, 49),
    "drafts": (31, 35, 34),
    "work": (50, 26, 24),
}


class Workspace(QWidget):
    """Attributes:
    between: the layout between the drafts and the annotator's graph, for a feature's strip.
    """

    def __init__(self, desk: Desk, documents: DocumentList):
        super().__init__()
        self.desk, actions = desk, desk.actions
        self.sentences, self.words, self.tree = SentenceList(desk), WordsPane(desk), TreePane(desk)
        self.converted = ConvertedPane(desk, actions["graph.start-converted"])
        self.predicted = DraftPane(
            desk, "Prediction", Source.PREDICTED, actions["graph.start-predicted"]
        )
        self.own, self.penman, self.panels = OwnPane(desk), PenmanPane(desk), SidePanels()
        desk.editor.neighbour = self.sentences.neighbour
        self._splitters: dict[str, QSplitter] = {}
        self.between = column(gap=0)
        lower, main = QWidget(), QWidget()
        lower.setLayout(column(self.between, gap=0))
        self.between.addWidget(self._split("work", _ACROSS, self.own, self.penman, self.panels), 1)
        self.drafts = self._split("drafts", _ACROSS, self.tree, self.converted, self.predicted)
        main.setLayout(column(self.words, self._split("rows", _DOWN, self.drafts, lower)))
        self.sidebar = card(
            column(self._split("lists", _DOWN, documents, self.sentences), margin=3)
        )
        self.setLayout(column(self._split("sidebar", _ACROSS, self.sidebar, main)))
        self._panes: list[QWidget] = [
            self.tree,
            self.converted,
            self.predicted,
            self.own,
            self.penman,
            self.panels,
        ]
        self._hidden: list[QWidget] = []
        for pane in self._panes:
            if isinstance(pane, Pane):
                pane.maximise.connect(self.maximise)
        self.reset_layout(desk.settings.get("splitters", dict[str, list[int]]()))

    @property
    def canvases(self) -> list[Canvas]:
        return [p.canvas for p in (self.words, self.tree, self.converted, self.predicted, self.own)]

    def _split(self, name: str, orientation: Qt.Orientation, *widgets: QWidget) -> QSplitter:
        splitter = self._splitters[name] = QSplitter(orientation)
        splitter.setHandleWidth(6)
        splitter.setChildrenCollapsible(False)
        for widget in widgets:
            splitter.addWidget(widget)
        return splitter

    def reset_layout(self, stored: dict[str, list[int]] | None = None) -> None:
        for name, splitter in self._splitters.items():
            sizes = (stored or {}).get(name)
            usable = isinstance(sizes, list) and all(
                isinstance(n, int) and 0 < n < 10**5 for n in sizes
            )
            shares = sizes if sizes and usable and len(sizes) == splitter.count() else _SHARES[name]
            splitter.setSizes([10**4 * share // sum(shares) for share in shares])

    def store_layout(self) -> None:
        if self.isVisible() and not self._hidden:
            stored = self.desk.settings.get("splitters", dict[str, list[int]]())
            shown = {name: s.sizes() for name, s in self._splitters.items() if all(s.sizes())}
            self.desk.settings.set("splitters", stored | shown)

    def current_pane(self) -> QWidget:
        """The pane under the pointer, else the one with the keyboard, else the own graph."""
        focused = QApplication.focusWidget()
        pointed = (pane for pane in self._panes if pane.underMouse())
        typed_in = (pane for pane in self._panes if focused and pane.isAncestorOf(focused))
        return next(pointed, None) or next(typed_in, self.own)

    def maximise(self, pane: QWidget | None = None) -> None:
        """Give one pane all the room under the words, or give it back."""
        if self._hidden:
            while self._hidden:
                self._hidden.pop().show()
            return
        pane = pane or self.current_pane()
        for name in ("work", "drafts", "rows", "sidebar"):
            splitter = self._splitters[name]
            for other in map(splitter.widget, range(splitter.count())):
                if (
                    other
                    and splitter.isAncestorOf(pane)
                    and not other.isAncestorOf(pane)
                    and other.isVisible()
                ):
                    other.hide()
                    self._hidden.append(other)
        pane.setFocus()
