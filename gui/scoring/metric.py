"""The one metric that all scores in the window use."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from core.compare.wording import METRIC_TITLES
from gui.desk import Desk

_MENU = "Tools/Metric"


class Metric(QObject):
    """It is remembered.

    Signals:
        changed: `name` is different.
    """

    changed = Signal()

    def __init__(self, desk: Desk):
        super().__init__(desk.window)
        self._desk, stored = desk, desk.settings.get("metric", "")
        self.name = stored if stored in METRIC_TITLES else "smatch"
        self._choices = QActionGroup(self)
        for name, (title, about) in METRIC_TITLES.items():
            choose, chosen = partial(self._choose, name), name == self.name
            text = f"Score by {title}"
            action = desk.actions.add(
                f"metric.{name}", text, _MENU, choose, always=True, checked=chosen
            )
            action.setToolTip(about)
            self._choices.addAction(action)

    @property
    def title(self) -> str:
        return METRIC_TITLES[self.name][0]

    def fill_menu(self, menu: QMenu) -> None:
        menu.addActions(self._choices.actions())

    def _choose(self, name: str) -> None:
        self.name = name
        self._desk.settings.set("metric", name)
        self.changed.emit()
