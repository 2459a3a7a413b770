"""Which rules the converted pane applies: all, all but some, or those up to a step."""

from PySide6.QtCore import QObject, Signal

from core.convert.debug import tracing
from core.convert.debug.rulesets import DEEP, UMR, RuleSet
from core.model import Draft, Graph
from gui.desk import Desk
from gui.drafts import Source
from gui.latest_job import LatestJob
from gui.panes.draft_pane import ConvertedPane

_RULES = {Source.CONVERTED: UMR, Source.DEEP: DEEP}


class Bench(QObject):
    """Rules stay off until another document is opened; stepping ends with the sentence.

    Neither touches the draft that a new sentence starts from.

    Signals:
        traced: `trace` is ready.
    """

    traced = Signal()

    def __init__(self, desk: Desk, pane: ConvertedPane):
        super().__init__(desk.window)
        self.desk, self._pane = desk, pane
        self._stop: dict[Source, str | None] = {}
        self._off = dict.fromkeys(_RULES, frozenset[str]())
        self._job = LatestJob(self, desk.jobs, delay=60)
        self._trace: list[tracing.Step] = []
        self._trace_of: Draft | None = None
        self._owed: list[int] = []  # steps that were asked for before the trace was ready
        pane.baseline = self._baseline_graph
        pane.tabs.currentChanged.connect(lambda: self.stop_at(None))
        desk.editor.moved.connect(self._leave_sentence)
        desk.editor.opened.connect(self._leave_document)

    @property
    def source(self) -> Source:
        return self._pane.canvas.source

    @property
    def rules(self) -> RuleSet:
        return _RULES[self.source]

    @property
    def off(self) -> frozenset[str]:
        return self._off[self.source]

    @property
    def stop(self) -> str | None:
        """The rule that the pane has stepped to, if it is stepping."""
        return self._stop.get(self.source)

    @property
    def withheld(self) -> bool:
        """Blind mode hides the conversion, and an adjudication shows something else there."""
        return self.desk.drafts.hidden or self.source in self.desk.drafts.stand_ins

    @property
    def draft(self) -> Draft | None:
        """The conversion in the pane."""
        return None if self.withheld else self.desk.drafts.draft(self.source)

    @property
    def altered(self) -> bool:
        return bool(self.stop or self.off) and not self.withheld

    @property
    def baseline(self) -> Draft | None:
        """What an altered conversion is compared with: the step before, or else the usual one."""
        if not self.altered:
            return None
        if not self.stop:
            return self._without(frozenset())
        is_first = self.stop == next(iter(self.rules.rules))
        return self.draft if is_first else self._without(self._disabled | {self.stop})

    def _baseline_graph(self) -> Graph | None:
        return baseline.graph if (baseline := self.baseline) else None

    @property
    def _disabled(self) -> frozenset[str]:
        return self.off | self.rules.after(self.stop) if self.stop else self.off

    def _without(self, disabled: frozenset[str]) -> Draft | None:
        outcome = None if self.withheld else self.desk.drafts.conversion(self.source, disabled)
        return outcome if isinstance(outcome, Draft) else None

    @property
    def trace(self) -> list[tracing.Step]:
        """This sentence's steps. Asking starts the work; until it ends there are none."""
        whole = self._without(self.off)
        if whole is not self._trace_of:
            self._trace_of, self._trace = whole, []
            self._job.cancel()
            if whole:
                args = self.rules, self.desk.drafts.parsed, self.desk.editor.options, self.off
                self._job.run("", lambda progress: tracing.steps(*args, progress), self._take)
        return self._trace

    def _take(self, trace: list[tracing.Step]) -> None:
        self._trace = trace
        owed, self._owed = self._owed, []
        for direction in owed:
            self.step(direction)
        self.traced.emit()

    def step(self, direction: int) -> None:
        """One rule on or back. On from the last step is the whole conversion again."""
        if not self.draft:
            self.desk.say("There is no conversion to step through.", refusal=True)
            return
        if not self.trace:
            self._owed.append(direction)
            return
        acting, order = {step.rule for step in self.trace}, list(self.rules.rules)[::direction]
        ahead = order[order.index(self.stop) + 1 :] if self.stop else order
        name = next((name for name in ahead if name in acting), None)
        if name or direction > 0:
            self.desk.selection.clear()
            self.stop_at(name)

    def stop_at(self, name: str | None) -> None:
        self._stop = {self.source: name}
        self._apply()
        self.desk.editor.refresh()
        canvas = self._pane.canvas
        if self.altered and (changed := next(iter(canvas.marks.verdicts), None)):
            canvas.reveal(changed)

    def can_switch(self, name: str) -> bool:
        """The first rule only reads the tree, and the default is what is left without rules."""
        return name not in (next(iter(self.rules.rules)), self.rules.default)

    def switch(self, name: str) -> None:
        """Turn a rule off, or on again."""
        if name not in self.rules.rules or not self.can_switch(name):
            self.desk.say(f"There is no rule “{name}” to switch off.", refusal=True)
            return
        self._off[self.source] ^= {name}
        self.desk.selection.clear()
        self.stop_at(None)

    def restore(self) -> None:
        self._leave_document()
        self.desk.editor.refresh()

    def _leave_document(self) -> None:
        self._off = dict.fromkeys(_RULES, frozenset[str]())
        self._leave_sentence()

    def _leave_sentence(self) -> None:
        self._stop, self._owed, self._trace_of, self._trace = {}, [], None, []
        self._job.cancel()
        self._apply()

    def _apply(self) -> None:
        """The tab that is out of view has no strip to warn of it, so it is never altered."""
        for source in _RULES:
            shown = source is self.source
            self.desk.drafts.disabled[source] = self._disabled if shown else frozenset()
