"""While the annotator reads one sentence, the next is converted, laid out and painted."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QTimer

from core.model import EMPTY
from gui.drafts import Source, remembered_diff
from gui.drawing.painting import Marks
from gui.panes.draft_pane import marks_of
from gui.window import Window

ORDER = 100
_PAUSE_MS = 100
_LONGEST = 100
"""A sentence with more words would hold up the window for longer than it saves."""


def install(window: Window) -> None:
    timer = QTimer(window, singleShot=True)
    steps: Iterator[None] = iter(())

    def restart() -> None:
        nonlocal steps
        steps = _steps(window)
        timer.start(_PAUSE_MS)

    def advance() -> None:
        for _ in steps:  # One pane at a time, so that input never waits long.
            timer.start(0)
            return

    timer.timeout.connect(advance)
    window.desk.editor.moved.connect(restart)


def _steps(window: Window) -> Iterator[None]:
    editor, workspace = window.desk.editor, window.workspace
    index = editor.neighbour(1) if editor.document else None
    if index is None or len((sentence := editor.document[index]).words) > _LONGEST:
        return
    tree, drafts = window.desk.drafts.preview(sentence)
    own = drafts[Source.OWN].graph if Source.OWN in drafts else EMPTY
    yield
    workspace.words.canvas.prepare(*workspace.words.view_of(replace(sentence, graph=own)))
    if own:
        workspace.own.prepare(own, Marks())
    yield
    if tree:
        workspace.tree.canvas.prepare(workspace.tree.picture_of(tree), Marks())
    for pane in (workspace.converted, workspace.predicted):
        yield
        if draft := drafts.get(pane.canvas.source):
            found = remembered_diff(draft.graph, own) if own else None
            pane.prepare(draft.graph, marks_of(draft, found))
