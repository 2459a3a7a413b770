"""File > Export > Web page: what the panes show, for the whole document."""

from collections.abc import Callable
from pathlib import Path

from core.compare.html_page import Predictor, export_page
from core.formats.export import Export
from gui.scoring.annotator_panes import AnnotatorPanes
from gui.scoring.metric import Metric
from gui.window import Window


def export_web_page(
    window: Window, path: Path, include_drafts: bool, done: Callable[[Export], object]
) -> None:
    """The annotators' graphs during an adjudication, and no drafts at all in blind mode."""
    desk, editor = window.desk, window.desk.editor
    metric, panes = window.findChild(Metric), window.findChild(AnnotatorPanes)
    assert metric and editor.session
    predictor = Predictor(desk.predictions.model, editor.options, desk.predictions.setup)
    beside = None if desk.drafts.hidden else (panes and panes.adjudication) or predictor
    name = (editor.session.path or editor.document.path or path).name
    args = path, name, editor.document, beside, metric.name, include_drafts
    desk.jobs.run_apart("Exporting", export_page, args, done)
