"""A draft, marked with how it differs from the annotator's graph."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabBar

from core.compare.diff import Verdict
from core.editing.naming import node_text
from core.errors import TriptychError
from core.model import Draft, Part
from gui.desk import Desk
from gui.drafts import Source
from gui.drawing.canvas import Canvas
from gui.drawing.painting import Marks
from gui.panes.graph_pane import GraphPane
from gui.theme import font
from gui.widgets import Button, Line, tool

LEGEND = (
    "Against your graph: plain parts agree; orange with ≠ differs; dashed blue with + is only in "
    "the draft; − is only in your graph. A purple underline marks a guess, or shows a low "
    "confidence by its length.\nDouble-click a part to take it; with Shift, all under it too."
)
_SURE = 0.8


class DraftPane(GraphPane):
    """Attributes:
    remedies: gives the buttons to offer when the draft is missing for this reason.
    """

    def __init__(self, desk: Desk, title: str, source: Source, start: QAction):
        super().__init__(desk, title, Canvas(source, desk.selection, desk.theme))
        self.remedies: Callable[[TriptychError], list[Button]] = lambda error: []
        self.footer = Line()
        self.footer.setFont(font("small"))
        self.body.addWidget(self.footer)
        self.footer.setContentsMargins(8, 0, 8, 0)
        self.start = tool(start, text=True)
        self.add_to_header(self.start, right=True)

    def refresh(self) -> None:
        drafts, source = self.desk.drafts, self.canvas.source
        draft = drafts.outcome(source)
        if not isinstance(draft, Draft) or not draft.graph:
            self.summary.show_text("")
            self.footer.show_text("")
            self._explain(draft)
            return
        evidence = draft.evidence.items()
        marks = Marks(
            confidence={
                p: e.confidence
                for p, e in evidence
                if e.confidence is not None and e.confidence < _SURE
            }
        )
        own, summary, footer = self.desk.editor.sentence.graph, "", [*draft.notes]
        if own and source is not Source.DEEP:
            diff = drafts.diff(source)
            verdicts: dict[Hashable, str] = {
                p: v.value for p, v in diff.left.items() if v is not Verdict.SAME
            }
            marks = replace(marks, verdicts=verdicts)
            lacks = [part for part, verdict in diff.right.items() if verdict is Verdict.EXTRA]
            counts = [*verdicts.values()]
            signs = (
                ("≠", counts.count("different")),
                ("+", counts.count("extra")),
                ("−", len(lacks)),
            )
            summary = (
                "  ".join(f"{sign}{count}" for sign, count in signs if count) or "same as yours"
            )
            nodes = {part.var for part in lacks if not part.role}
            names = [
                node_text(own, p.var) for p in lacks if not p.role and own.concepts[p.var] != "name"
            ]
            names += [
                f"{own.concepts[p.var]} {p.role} {own.concepts.get(p.target, p.target)}"
                for p in lacks
                if p.role and nodes.isdisjoint((p.var, p.target))
            ]
            footer += ["− Lacks: " + ", ".join(names)] if names else []
        self.summary.show_text(summary, LEGEND)
        self.footer.show_text("\n".join(footer))
        self.draw(draft.graph, marks)

    def _explain(self, outcome: Draft | TriptychError | None) -> None:
        if isinstance(outcome, TriptychError):
            self.canvas.show_message(str(outcome), self.remedies(outcome))
        elif outcome:
            self.canvas.show_message(
                "\n".join(outcome.notes) or "There is nothing to annotate here."
            )
        elif self.canvas.source is Source.PREDICTED:
            self.canvas.show_message("Predicting…")
        else:
            self.canvas.show_message("The conversion appears when the sentence has a UD tree.")

    def describe(self, key: Hashable) -> str:
        assert isinstance(key, Part)
        drafts, source = self.desk.drafts, self.canvas.source
        draft, lines = drafts.draft(source), [super().describe(key)]
        if draft and (evidence := draft.evidence.get(key)):
            lines.append(evidence.reason)
            if evidence.confidence is not None:
                lines.append(f"Confidence {evidence.confidence:.0%}")
            if evidence.alternatives:
                lines.append("Or: " + ", ".join(evidence.alternatives))
        if key in self.canvas.marks.verdicts:
            yours, own = drafts.diff(source).to_right.get(key), drafts.graph(Source.OWN)
            if not yours:
                lines.append("Your graph lacks this. Double-click to take it.")
            else:
                target = own.concepts.get(yours.target, yours.target)
                text = f"{own.concepts[yours.var]} {yours.role} {target}".strip()
                lines.append(f"Yours: {text}. Double-click to take this one.")
        return "\n".join(filter(None, lines))


class ConvertedPane(DraftPane):
    """The converter's UMR, with a tab for the deep graph."""

    def __init__(self, desk: Desk, start: QAction):
        super().__init__(desk, "Converted", Source.CONVERTED, start)
        self.tabs = QTabBar()
        self.tabs.setDrawBase(False)
        self.tabs.setFocusPolicy(self.start.focusPolicy())
        for name in ("UMR", "Deep"):
            self.tabs.addTab(name)
        self.tabs.currentChanged.connect(self._switch)
        self.add_to_header(self.tabs)

    def _switch(self, index: int) -> None:
        self.canvas.source = Source.DEEP if index else Source.CONVERTED
        self.start.setVisible(not index)
        self.canvas.scroll_home()
        self.invalidate()
