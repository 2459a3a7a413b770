"""The tabs beside the annotator's graph. A panel is built when it is first shown."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from gui.widgets import column


class SidePanels(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setDrawBase(False)
        self.setLayout(column(self.tabs, margin=3))
        self.setMinimumSize(200, 70)
        self._pages: dict[str, _Page] = {}

    def add(self, name: str, build: Callable[[], QWidget], order: int) -> None:
        """Add a tab; those with a lower `order` stand further left."""
        place = sum(page.order <= order for page in self._pages.values())
        page = self._pages[name] = _Page(build, order)
        self.tabs.insertTab(place, page, name)
        self.tabs.setCurrentIndex(0)

    def open(self, name: str) -> QWidget:
        """Bring a panel to the front."""
        self.tabs.setCurrentWidget(self._pages[name])
        return self._pages[name].built()

    def set_count(self, name: str, count: int) -> None:
        index, text = self.tabs.indexOf(self._pages[name]), f"{name} {count}" if count else name
        if self.tabs.tabText(index) != text:
            self.tabs.setTabText(index, text)


class _Page(QWidget):
    def __init__(self, build: Callable[[], QWidget], order: int):
        super().__init__()
        self._build, self.order = build, order
        self._panel: QWidget | None = None

    def built(self) -> QWidget:
        if self._panel is None:
            self._panel = self._build()
            self.setLayout(layout := column(self._panel))
            self._panel.show()
            layout.invalidate()
            layout.activate()
        return self._panel

    def showEvent(self, event: QShowEvent) -> None:
        self.built()
