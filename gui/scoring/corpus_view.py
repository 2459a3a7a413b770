"""A source of drafts against the document's gold: the worst sentences and commonest confusions."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QTabBar

from core.compare.evaluation import CONVERSION, Evaluation, evaluate, title_of
from core.compare.report import Confusion, Example, SentenceScore, bin_of
from core.compare.summary import part_text
from core.compare.wording import count_text, counts_text, f1_text
from core.editing.history import Step
from core.formats.document import Document
from core.model import Part
from gui import dialogs
from gui.drafts import Source
from gui.drawing.picture import shortened
from gui.row_list import Lines, RowList, Text
from gui.scoring.histogram import Histogram
from gui.scoring.metric import Metric
from gui.scoring.side_view import SideView
from gui.selection import Focus
from gui.theme import font
from gui.widgets import Line, column, label, literal, menu_button, row
from gui.window import Window

_TABS = {"": "Sentences", "role": "Roles", "concept": "Concepts", "attribute": "Attributes"}


class CorpusView(SideView):
    """Attributes:
    model: whose drafts are scored: CONVERSION, or what the Prediction pane can show.
    """

    def __init__(self, window: Window, metric: Metric):
        super().__init__(window, metric, "Scores")
        theme, editor = self.desk.theme, self.desk.editor
        self.model = CONVERSION
        self.source_button = menu_button("", self._fill_sources)
        self.choosers.insertWidget(0, self.source_button)
        self.figure, self.detail, self.histogram = label(), Line(), Histogram(theme)
        self.figure.setFont(font("heading"))
        self.tabs, self.caption = QTabBar(drawBase=False, usesScrollButtons=False), Line()
        for title in _TABS.values():
            self.tabs.addTab(title)
        self.sentences = RowList(theme, 2, self._sentence_lines)
        self.confusions = RowList(theme, 1, self._confusion_lines)
        self.examples = RowList(theme, 2, self._example_lines)
        self.sentences.describe = lambda n: self._scored[self._scores[n].sentence].text
        self.examples.describe = lambda n: self._scored[self._examples[n].sentence].text
        lists = self.sentences, self.confusions, self.caption, self.examples
        top = row(self.figure, self.detail, gap=10)
        self.results.setLayout(column(top, self.histogram, self.tabs, *lists, gap=2))
        self._result: Evaluation | None = None
        self._scored, self._inputs = Document(), self._present_inputs()
        self._scores: Sequence[SentenceScore] = ()
        self._confusions: Sequence[Confusion] = ()
        self._examples: Sequence[Example] = ()
        self._awaited: Example | None = None
        self.tabs.currentChanged.connect(self._list)
        self.histogram.picked.connect(self._narrow)
        _on_row(self.sentences, lambda n: self._open(Example(self._scores[n].sentence, None, None)))
        _on_row(self.confusions, self._list_examples)
        _on_row(self.examples, lambda n: self._open(self._examples[n]))
        editor.opened.connect(self._leave_document)
        editor.stepped.connect(self._stepped)
        editor.changed.connect(self._follow)

    def _fill_sources(self, menu: QMenu) -> None:
        known = CONVERSION, self.desk.predictions.model, "merged", self.model
        for model in dict.fromkeys(known):
            action = menu.addAction(literal(title_of(model)), partial(self._choose, model))
            action.setCheckable(True)
            action.setChecked(model == self.model)
        menu.addAction("A parser's file…", self._choose_file)

    def _choose_file(self) -> None:
        start = (self.desk.editor.document.path or Path.home() / "x").parent
        kinds = "Graphs (*.umr *.amr *.penman *.txt)"
        if path := dialogs.file_to_open(self, "Choose a parser's output", start, kinds):
            self._choose(str(path))

    def _choose(self, model: str) -> None:
        self.model, self._result = model, None
        self.run()

    def _present_inputs(self) -> tuple[object, ...]:
        desk = self.desk
        return desk.editor.document.entries, desk.editor.lang, {**desk.drafts.disabled}

    def present(self) -> None:
        self._result = None  # A model or a word list may have changed.
        super().present()

    def run(self) -> None:
        """For another metric, the drafts are not made again."""
        desk, document, inputs = self.desk, self.desk.editor.document, self._present_inputs()
        known = self._result.drafts if self._result and inputs == self._inputs else None
        self._scored, self._inputs, self._result, self._awaited = document, inputs, None, None
        self.source_button.setText(f"{literal(shortened(title_of(self.model), 22))} ▾")
        how = desk.editor.options, desk.predictions.setup, desk.drafts.disabled[Source.CONVERTED]
        args = document, self.model, self.measure.name, *how, known
        self.start("Scoring", evaluate, args, self._fill)

    def _leave_document(self) -> None:
        self.model, self._result, self._scored = CONVERSION, None, Document()

    def _stepped(self, step: Step) -> None:
        if step.keeps_order:
            self.outdate()
        else:
            self.clear("The sentences have moved.")

    def _fill(self, result: Evaluation) -> str:
        self._result, report = result, result.report
        self.figure.setText(f1_text(report.total))
        self.detail.show_text(counts_text(report.total))
        self.histogram.show_counts(report.histogram)
        self._list()
        (self.confusions if self.tabs.currentIndex() else self.sentences).setFocus()
        gold = count_text(len(result.drafts), "gold sentence")
        return " ".join((f"F1 over {gold}, with {result.options.roles} roles.", *result.notes))

    def _narrow(self) -> None:
        self.tabs.setCurrentIndex(0)
        self._list()

    def _list(self) -> None:
        if not self._result:
            return
        report, bar = self._result.report, self.histogram.chosen
        kind = [*_TABS][self.tabs.currentIndex()]
        self._scores = [s for s in report.sentences if bar in (None, bin_of(s.counts))]
        self._confusions = [each for each in report.confusions if each.kind == kind]
        self._examples = ()
        self.sentences.set_count(len(self._scores))
        self.confusions.set_count(len(self._confusions))
        self.examples.set_count(0)
        self.caption.show_text("Draft → gold. Click for examples." if self._confusions else "None.")
        self.sentences.setVisible(not kind)
        for widget in (self.confusions, self.caption, self.examples):
            widget.setVisible(bool(kind))

    def _list_examples(self, index: int) -> None:
        self._examples = self._confusions[index].examples
        self.caption.show_text(count_text(len(self._examples), "example"))
        self.examples.set_count(len(self._examples))
        self.examples.set_row(0)

    def _sentence_lines(self, index: int) -> Lines:
        at, counts, problem = self._scores[index]
        sentence = self._scored[at]
        name = (
            Text(problem, "small", "error") if problem else Text(sentence.sent_id, "small", "muted")
        )
        return (
            (Text(sentence.text), Text(f1_text(counts), "strong", "accent", right=True)),
            (Text(str(at + 1), "small", "role"), name),
        )

    def _confusion_lines(self, index: int) -> Lines:
        _, predicted, gold, examples = self._confusions[index]
        ours = Text(predicted, "text", "different" if gold else "extra")
        theirs = Text(gold, "strong")
        nothing, arrow = Text("nothing", "text", "muted"), Text("→", "text", "muted")
        count = Text(f"{len(examples):,}", "strong", "accent", right=True)
        return ((ours if predicted else nothing, arrow, theirs if gold else nothing, count),)

    def _example_lines(self, index: int) -> Lines:
        at, ours, theirs = self._examples[index]
        sentence, text = self._scored[at], ""
        if theirs:
            text = part_text(sentence.graph, theirs)
        elif ours and self._result:
            text = part_text(self._result.drafts[at].graph, ours)
        return (
            (Text(text, "strong", "text" if theirs else "extra"),),
            (Text(str(at + 1), "small", "role"), Text(sentence.text, "small", "muted")),
        )

    def _open(self, example: Example) -> None:
        """Show the sentence beside the very draft that was scored."""
        if not self._result:
            return
        desk, editor, wanted = self.desk, self.desk.editor, self._result.options
        if (editor.options.roles, editor.style) != (wanted.roles, wanted.style):
            editor.roles, editor.style = wanted.roles, wanted.style
            desk.actions[f"drafts.roles-{wanted.roles}"].setChecked(True)
            desk.actions["drafts.partial"].setChecked(wanted.style == "partial")
            desk.say(
                f"The drafts are now {wanted.style}, with {wanted.roles} roles, as the gold is."
            )
            editor.refresh()
        if self.model not in (CONVERSION, desk.predictions.model):
            desk.predictions.choose(self.model)
            desk.say(f"The Prediction pane now shows: {title_of(self.model)}.")
        self._main.workspace.converted.tabs.setCurrentIndex(0)
        editor.go_to(example.sentence)
        self._awaited = example
        self._follow()

    def _follow(self) -> None:
        """A part that only the draft has can be selected once the draft has come."""
        desk, example = self.desk, self._awaited
        if desk.drafts.hidden or desk.drafts.stand_ins:
            self.dismiss()
        if not example or self.isHidden() or example.sentence != desk.editor.index:
            self._awaited = None
            return
        drafted = Source.CONVERTED if self.model == CONVERSION else Source.PREDICTED
        source, part = (Source.OWN, example.gold) if example.gold else (drafted, example.predicted)
        if graph := desk.drafts.graph(source):
            self._awaited = None
            if part in (*map(Part, graph.concepts), *(edge.part for edge in graph.edges)):
                desk.selection.select(Focus(source, part))


def _on_row(rows: RowList, slot: Callable[[int], object]) -> None:
    """A click on the current row counts too, to come back to it."""

    def call() -> None:
        if rows.row >= 0:
            slot(rows.row)

    rows.selectionModel().currentChanged.connect(call)
    rows.clicked.connect(call)
    rows.entered_row.connect(call)
