"""A draft, marked with how it differs from the annotator's graph."""

from collections.abc import Callable, Hashable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabBar

from core.compare.diff import Diff, Verdict
from core.compare.summary import lacking, part_text, tally
from core.errors import TriptychError
from core.model import Draft, Graph, Part
from gui.desk import Desk
from gui.drafts import Source, remembered_diff
from gui.drawing.canvas import Canvas
from gui.drawing.painting import Marks
from gui.panes.graph_pane import GraphPane
from gui.theme import font
from gui.widgets import Button, Line, tool, without_options

LEGEND = (
    "Against your graph: plain parts agree; orange with ≠ differs; dashed blue with + is only in "
    "the draft; − is only in your graph. A purple underline marks a guess, or shows a low "
    "confidence by its length.\nDouble-click a part to take it; with Shift, all under it too."
)
_SURE = 0.8


def marks_of(draft: Draft, found: Diff | None) -> Marks:
    """The outline of a node that only the draft has speaks for its role and attributes too."""
    sure = ((part, evidence.confidence) for part, evidence in draft.evidence.items())
    verdicts = {p: v for p, v in found.left.items() if v is not Verdict.SAME} if found else {}
    extra = {part.var for part, v in verdicts.items() if v is Verdict.EXTRA and not part.role}
    shown = (p for p in verdicts if not p.role or extra.isdisjoint((p.var, p.target)))
    return Marks(
        verdicts={part: verdicts[part].value for part in shown},
        confidence={part: p for part, p in sure if p is not None and p < _SURE},
    )


class DraftPane(GraphPane):
    """Shows the draft of one Source.

    Attributes:
        remedies: gives the buttons to offer when the draft is missing for this reason.
        baseline: gives a graph to mark differences from, in place of the annotator's.
    """

    def __init__(self, desk: Desk, title: str, source: Source, start: QAction):
        super().__init__(desk, title, Canvas(source, desk.selection, desk.theme))
        self.remedies: Callable[[TriptychError], list[Button]] = lambda error: []
        self.baseline: Callable[[], Graph | None] = lambda: None
        self.while_no_tree: list[Button] = []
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
        summary, footer, found = "", [*draft.notes], None
        baseline = self.baseline()
        other = baseline or self.desk.editor.sentence.graph
        if baseline or (other and source is not Source.DEEP):
            found = remembered_diff(draft.graph, other)
            summary = tally(found) or ("no change" if baseline else "= yours")
            if names := lacking(found, other):
                footer.append("− Lacks: " + ", ".join(names))
        self.summary.show_text(summary, LEGEND)
        self.footer.show_text("\n".join(footer))
        self.draw(draft.graph, marks_of(draft, found))

    def _explain(self, outcome: Draft | TriptychError | None) -> None:
        if isinstance(outcome, TriptychError):
            self.canvas.show_message(without_options(str(outcome)), self.remedies(outcome))
        elif outcome:
            self.canvas.show_message(
                "\n".join(outcome.notes) or "There is nothing to annotate here."
            )
        elif self.canvas.source is Source.PREDICTED:
            self.canvas.show_message("Predicting…")
        else:
            self.canvas.show_message(
                "The conversion appears when the sentence has a UD tree.", self.while_no_tree
            )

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
        if key in self.canvas.marks.verdicts and not self.baseline():
            yours, own = drafts.diff(source).to_right.get(key), drafts.graph(Source.OWN)
            if not yours:
                lines.append("Your graph lacks this. Double-click to take it.")
            else:
                lines.append(f"Yours: {part_text(own, yours)}. Double-click to take this one.")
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
