"""How far each two annotators agree."""

from core.compare.adjudication import Agreement
from core.compare.annotators import agreement_of
from core.compare.wording import count_text, counts_text, f1_text
from gui.row_list import Lines, RowList, Text
from gui.scoring.annotator_panes import AnnotatorPanes
from gui.scoring.metric import Metric
from gui.scoring.side_view import SideView
from gui.widgets import column
from gui.window import Window


class AgreementView(SideView):
    """A click on a pair puts them in the panes."""

    def __init__(self, window: Window, metric: Metric, panes: AnnotatorPanes):
        super().__init__(window, metric, "Agreement")
        self._panes = panes
        self._table: list[Agreement] = []
        self.pairs = RowList(self.desk.theme, 2, self._lines)
        self.pairs.describe = lambda row: counts_text(self._table[row].counts)
        self.results.setLayout(column(self.pairs))
        self.pairs.clicked.connect(lambda: self._open(self.pairs.row))
        self.pairs.entered_row.connect(self._open)

    def run(self) -> None:
        self.start(
            "Scoring", agreement_of, (self._panes.adjudication, self.measure.name), self._fill
        )

    def _fill(self, table: list[Agreement]) -> str:
        self._table = sorted(table, key=lambda pair: not pair.sentences)
        self.pairs.set_count(len(table))
        return "F1 of each two annotators, over the sentences that both have annotated."

    def _lines(self, row: int) -> Lines:
        first, second, sentences, identical, counts = self._table[row]
        one, other = (Text(self._panes.names[side], "strong") for side in (first, second))
        score = Text(f1_text(counts), "strong", "accent", right=True)
        about = f"{count_text(sentences, 'sentence')}, {identical:,} with the same graph"
        about = about if sentences else "No sentence has a readable graph by both."
        return (one, Text("and", "text", "muted"), other, score), (Text(about, "small", "muted"),)

    def _open(self, row: int) -> None:
        self._panes.show_pair(*self._table[row][:2])
