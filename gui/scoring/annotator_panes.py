"""The two draft panes, showing annotators' graphs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from core.compare.adjudication import Adjudication, Choice
from core.compare.annotators import names_of, paths_of, version_of
from core.model import Draft
from gui.drafts import DRAFTS, Source
from gui.drawing.picture import shortened
from gui.widgets import literal, menu_button, tip
from gui.window import Window


class AnnotatorPanes(QObject):
    """Each pane's title becomes a menu of the annotators.

    Attributes:
        names: the annotators', by number.
        sides: who is in which pane.
    """

    def __init__(self, window: Window):
        super().__init__(window)
        self.desk, self._workspace = window.desk, window.workspace
        workspace = window.workspace
        self._panes = dict(zip(DRAFTS, (workspace.converted, workspace.predicted), strict=True))
        self.titles = {s: menu_button("", partial(self._fill_menu, s)) for s in DRAFTS}
        for source, title in self.titles.items():
            title.setStyleSheet("QToolButton { font-weight: 600; }")
            self._panes[source].header.insertWidget(0, title)
        self.adjudication: Adjudication | None = None
        self.names: list[str] = []
        self.sides: dict[Source, int] = {}

    def show(self, adjudication: Adjudication | None) -> None:
        """With None, the panes are the machines' again. The caller refreshes the editor."""
        self.adjudication, on = adjudication, adjudication is not None
        self.names = names_of(paths_of(adjudication)) if adjudication else []
        if on:
            self._place(0, 1)
        self.desk.drafts.stand_ins = {s: partial(self._draft, s) for s in DRAFTS if on}
        tabs = self._workspace.converted.tabs
        tabs.setCurrentIndex(0)
        tabs.setVisible(not on)
        self.desk.actions["view.deep"].setEnabled(not on)
        self._workspace.own.title.setText("Merged graph" if on else "Your graph")
        self.show_tree()
        for source, pane in self._panes.items():
            pane.title.setVisible(not on)
            self.titles[source].setVisible(on)
        if on:
            self._workspace.drafts.show()

    def show_tree(self) -> None:
        """Where there are no trees, the annotators have that pane's room."""
        trees = (entry.tree for entry in self.desk.editor.document.entries)
        self._workspace.tree.setVisible(not self.adjudication or any(trees))

    def _draft(self, source: Source) -> Draft:
        assert self.adjudication
        editor = self.desk.editor
        return version_of(self.adjudication, self.sides[source], editor.index, editor.stored)

    def _place(self, *sides: int) -> None:
        assert self.adjudication
        self.sides = dict(zip(DRAFTS, sides, strict=True))
        for source, side in self.sides.items():
            self.titles[source].setText(f"{literal(shortened(self.names[side], 20))} ▾")
            self.titles[source].setToolTip(tip(str(paths_of(self.adjudication)[side])))

    def show_pair(self, first: int, second: int) -> None:
        if [first, second] != [*self.sides.values()]:
            self._place(first, second)
            self.desk.editor.refresh()

    def show_dispute(self, choices: Sequence[Choice]) -> None:
        """Of three or more annotators, bring two who disagree into view."""
        shown = set(self.sides.values())
        involved = [choice for choice in choices if shown.intersection(choice.sides)]
        if len(involved) < 2:
            one, other = [*involved, *(choice for choice in choices if choice not in involved)][:2]
            kept = min(shown.intersection(one.sides) or one.sides)
            self.show_pair(*sorted((kept, other.sides[0])))

    def _fill_menu(self, source: Source, menu: QMenu) -> None:
        for side, name in enumerate(self.names):
            action = menu.addAction(literal(name), partial(self._choose, source, side))
            action.setCheckable(True)
            action.setChecked(side == self.sides[source])

    def _choose(self, source: Source, side: int) -> None:
        """One who is in the other pane changes places."""
        swapped = {s: self.sides[source] if old == side else old for s, old in self.sides.items()}
        self.show_pair(*(swapped | {source: side}).values())
