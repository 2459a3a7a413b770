"""The converter's debugger: its actions and its tab. The rest is built when it is first used."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from core.editing.suggestions import Suggestion
from gui.debugger.word_lists import WordLists
from gui.drafts import Source
from gui.selection import Focus
from gui.window import Window

if TYPE_CHECKING:
    from gui.debugger.bench import Bench
    from gui.debugger.rule_table import RuleTable

ORDER = 60
_MENU = "Tools/Debug the conversion"


def install(window: Window) -> None:
    Debugger(window)


class Debugger(QObject):
    def __init__(self, window: Window):
        super().__init__(window)
        self._workspace, self.desk = window.workspace, window.desk
        self.lists, actions = WordLists(self.desk), self.desk.actions
        actions.separate("Tools")
        for id, text, slot, keys, icon in (
            ("why", "Why is this so?", self.explain, "X", ""),
            ("on", "Step to the next rule", lambda: self._step(1), "]", "next"),
            ("back", "Step to the previous rule", lambda: self._step(-1), "[", "previous"),
            ("switch", "Switch a rule off or on…", self._ask_rule, "Shift+X", ""),
            ("restore", "Restore the usual conversion", lambda: self.bench.restore(), "\\", ""),
            ("gold", "Check the rules against gold…", self._check, "", ""),
            ("lists", "Edit your word lists…", self.lists.open_own, "", ""),
        ):
            actions.add(f"debug.{id}", text, _MENU, slot, keys, icon=icon)
        actions["debug.gold"].setIconText("Gold…")
        actions["debug.lists"].setIconText("Word lists…")
        window.workspace.panels.add("Why", self._build_panel, 20)
        window.gestures.filling_menu.connect(self._offer)
        window.workspace.converted.filling_menu.connect(self._fill_pane_menu)

    @cached_property
    def bench(self) -> Bench:
        from gui.debugger.bench import Bench
        from gui.debugger.strip import AlteredStrip

        bench = Bench(self.desk, self._workspace.converted)
        self._workspace.converted.body.insertWidget(1, AlteredStrip(bench))
        return bench

    @cached_property
    def table(self) -> RuleTable:
        from gui.debugger.rule_table import RuleTable

        table = RuleTable(self.bench, self.explain)
        self.lists.reloaded.connect(table.outdate)
        return table

    def _build_panel(self) -> QWidget:
        from gui.debugger.why_panel import WhyPanel

        return WhyPanel(self.bench, self._workspace.tree.canvas)

    def explain(self) -> None:
        self._workspace.panels.open("Why")

    def _step(self, direction: int) -> None:
        self.explain()
        self.bench.step(direction)

    def _check(self) -> None:
        if self.bench.withheld:
            self.desk.say("The conversion is not shown at present.", refusal=True)
        else:
            self.table.present()

    def _ask_rule(self) -> None:
        """The selected part's rule comes first, then those that are off, then this sentence's."""
        bench, draft = self.bench, self.bench.draft
        if not draft:
            self.desk.say("There is no conversion to switch a rule off in.", refusal=True)
            return
        lit = self.desk.selection.lit.get(bench.source, ())
        selected = [why.rule for part, why in draft.evidence.items() if part in lit]
        acting = [why.rule for why in (*draft.evidence.values(), *draft.fates.values())]
        names = dict.fromkeys([*selected, *sorted(bench.off), *acting, *bench.rules.rules])

        def suggest(text: str) -> list[Suggestion]:
            key = text.strip().lower()
            found = sorted(filter(bench.can_switch, names), key=lambda name: name != key)
            return [
                Suggestion(name, "off" if name in bench.off else "", bench.rules.rules[name])
                for name in found
                if key in name
            ]

        def chosen(name: str) -> None:
            self.explain()
            bench.switch(name)

        self.desk.picker.ask("Switch a rule off, or on again", chosen, suggest)

    def _offer(self, menu: QMenu, focus: Focus | None) -> None:
        if focus and focus.source is not Source.PREDICTED:
            menu.addSeparator()
            menu.addAction(self.desk.actions["debug.why"])

    def _fill_pane_menu(self, menu: QMenu) -> None:
        menu.addSeparator()
        menu.addActions(self.desk.actions.menu(_MENU).actions())
        menu.addSeparator()
