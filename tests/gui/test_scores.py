"""Live scores, the corpus view and blind mode."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from core.compare.smatch import smatch
from core.convert import ud
from core.formats.load import load
from core.formats.umr_writer import write_sentence
from core.model import Draft, Edge, Kind, Options
from core.predict.proposals import Proposal
from gui.drafts import Source
from gui.features.review import ReviewBar
from gui.scoring.corpus_view import CorpusView
from gui.scoring.live_score import LiveScore


@pytest.fixture
def gold(english):
    """Three conversions as gold, but the second has a role changed and no aspect."""
    text = ""
    for index, sentence in enumerate(load(english)):
        graph = ud.convert(sentence, Options("en")).graph
        if index == 1:
            edges = [e for e in graph.edges if e.role != ":aspect"]
            first = next(e for e in edges if e.kind is Kind.CHILD)
            edges[edges.index(first)] = Edge(first.source, ":beneficiary", first.target)
            graph = graph.changed(edges=edges)
        done = replace(sentence, graph=replace(graph, guessed=frozenset()))
        text += write_sentence((done if index < 3 else sentence).with_meta(status=""))
    (path := english.with_suffix(".umr")).write_bytes(text.encode())
    return path


def live(d):
    score = d.workspace.converted.findChild(LiveScore)
    d.qtbot.waitUntil(lambda: not score.job.busy, timeout=30_000)
    return score.button.text() if score.button.isVisible() else None


def test_a_score_follows_edits_and_the_metric(launch, english):
    d = launch(english)
    assert d.editor.provisional and live(d) is None
    d.click(d.node(list(d.graph.concepts.values())[-1]))
    d.press("Del")
    expected = smatch(d.desk.drafts.graph(Source.CONVERTED), d.graph).f1
    assert 0 < expected < 100 and live(d) == f"Smatch {expected:.1f}"
    d.desk.actions["metric.negation"].trigger()
    assert live(d).startswith("Negation ")
    d.press("Shift+D")
    assert live(d) is None
    d.press("Shift+D", "Ctrl+Z")
    assert live(d) is None


def corpus(d):
    d.press("Ctrl+Shift+M")
    d.settle()
    return d.window.findChild(CorpusView)


def click_row(d, rows, row):
    d.click_widget(rows.viewport(), rows.rect_of(row).center())


def test_the_corpus_view_opens_the_worst_sentence_and_a_confusions_part(launch, gold):
    d = launch(gold)
    view = corpus(d)
    assert "3 gold sentences" in view.status.text() and "left out: 2" in view.status.text()
    assert 80 < float(view.figure.text()) < 100 and sum(view.histogram.counts) == 3
    click_row(d, view.sentences, 0)
    assert d.editor.index == 1
    d.press("Down")
    assert d.editor.index == 0
    d.click_widget(view.histogram, view.histogram.column_of(9).center())
    assert view.sentences.count == view.histogram.counts[9]
    d.click_widget(view.tabs, view.tabs.tabRect(1).center())
    assert view.confusions.text_of(0).endswith("→ :beneficiary 1")
    click_row(d, view.confusions, 0)
    assert d.editor.index == 1 and d.desk.selection.part.role == ":beneficiary"
    d.click_widget(view.tabs, view.tabs.tabRect(3).center())
    click_row(d, view.confusions, 0)
    source, part = d.desk.selection.focus
    assert (source, part.role) == (Source.CONVERTED, ":aspect")
    d.desk.actions["sentence.flag"].trigger()
    assert "has changed" in view.status.text() and view.again.isVisible()
    d.click_widget(view.leave)
    assert view.isHidden() and d.workspace.sidebar.isVisible()


def test_the_corpus_view_can_be_cancelled_and_scores_a_file(launch, gold, answers):
    d = launch(gold)
    d.press("Ctrl+Shift+M")
    view = d.window.findChild(CorpusView)
    d.click_widget(view.cancel)
    d.settle()
    assert view.status.text() == "Cancelled." and view.results.isHidden()
    answers.append(gold)
    (menu := view.source_button.menu()).aboutToShow.emit()
    menu.actions()[-1].trigger()
    d.settle()
    assert view.figure.text() == "100.0"


def test_without_gold_the_corpus_view_says_so(launch, english):
    assert "no gold" in corpus(launch(english)).status.text()


def go_blind(d):
    """With a prediction at hand that must not show."""
    graph = Draft(ud.convert(d.editor.stored, Options("en")).graph)
    d.desk.predictions.of = lambda sentence: Proposal(None, graph, graph)
    d.desk.actions["view.blind"].trigger()
    d.settle()


def test_blind_mode_shows_no_draft_score_or_review_of_one(launch, gold, answers, tmp_path):
    d = launch(gold)
    d.editor.go_to(1)
    view = corpus(d)
    assert live(d) and view.isVisible()
    go_blind(d)
    assert live(d) is None and not d.workspace.predicted.isVisible()
    d.press("Space")
    versions = [v for doubt in d.window.findChild(ReviewBar).doubts for v in doubt.versions]
    assert not {"Converter", "Model"} & {version.side.value for version in versions}
    d.press("Ctrl+Shift+M")
    assert view.isHidden()
    d.editor.go_to(3)
    d.press("Ctrl+1", "Ctrl+2", "Ctrl+3", "Alt+1")
    assert not d.graph
    answers.append(tmp_path / "page.html")
    d.desk.actions["export.picture-converted"].trigger()
    d.desk.actions["export.html"].trigger()
    d.settle()
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "Annotation" in page and "Conversion" not in page


def test_in_blind_mode_a_dropped_word_brings_no_attributes(launch, english):
    d = launch(english)
    d.press("Ctrl+4")
    d.double_click(d.word("wants"))
    assert d.graph.edges
    go_blind(d)
    d.press("Ctrl+4")
    d.double_click(d.word("wants"))
    assert d.penman == "(s1w / want-01)"


def test_blind_mode_is_remembered_and_left_on_purpose(launch, english, answers):
    first = launch(english)
    go_blind(first)
    first.window.opening.close()
    d = launch(english)
    (badge,) = (b for b in d.window.status.findChildren(QPushButton) if "Blind" in b.text())
    assert badge.isVisible() and not d.graph
    answers.extend([None, "Show them"])
    d.click_widget(badge)
    assert not d.graph and d.desk.actions["view.blind"].isChecked()
    d.click_widget(badge)
    assert d.editor.provisional and badge.isHidden() and d.workspace.converted.isVisible()
