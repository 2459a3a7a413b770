"""Scores in the drafts' headers, and the corpus view."""

from functools import cache

from gui.drafts import Source
from gui.scoring.live_score import LiveScore
from gui.scoring.metric import Metric
from gui.scoring.side_view import SideView
from gui.window import Window

ORDER = 70


def install(window: Window) -> None:
    desk, workspace = window.desk, window.workspace

    @cache
    def corpus_view() -> SideView:
        from gui.scoring.corpus_view import CorpusView

        return CorpusView(window, metric)

    def score_corpus() -> None:
        if desk.drafts.hidden:
            desk.say("Drafts are hidden in blind mode, and so are their scores.", refusal=True)
        elif Source.CONVERTED in desk.drafts.stand_ins:
            desk.actions["adjudicate.agreement"].trigger()
        else:
            corpus_view().present()

    text = "Score the drafts against the gold"
    desk.actions.add("scores.corpus", text, "Tools", score_corpus, "Ctrl+Shift+M")
    metric = Metric(desk)
    workspace.converted.tabs.currentChanged.connect(LiveScore(workspace.converted, metric).refresh)
    LiveScore(workspace.predicted, metric)
