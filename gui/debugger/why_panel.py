"""The Why tab: the reason for what is selected, or else the rules that act on the sentence."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QTextBrowser, QToolButton, QWidget

from core.compare.summary import part_text
from core.convert.debug import readings
from core.errors import TriptychError
from core.model import Draft, Part
from gui.debugger.bench import Bench
from gui.debugger.pages import CURRENT, Pages
from gui.debugger.tree_tags import TreeTags
from gui.drafts import Source
from gui.drawing.canvas import Canvas
from gui.widgets import column, row, tool


class WhyPanel(QWidget):
    """While it is visible, the tree pane lights exactly what the selected part's rule read."""

    def __init__(self, bench: Bench, tree: Canvas):
        super().__init__()
        self._bench, self._tree = bench, tree
        desk = self.desk = bench.desk
        self.tags, self.page = TreeTags(tree), QTextBrowser()
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setOpenLinks(False)
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page.document().setDocumentMargin(5)
        self.page.anchorClicked.connect(self._follow)
        self.all_rules = QToolButton()
        self.all_rules.setText("Rules")
        self.all_rules.setToolTip("The rules that act on this sentence")
        self.all_rules.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.all_rules.clicked.connect(desk.selection.clear)
        back, on, gold, lists = (
            tool(desk.actions[f"debug.{id}"]) for id in ("back", "on", "gold", "lists")
        )
        self.setLayout(
            column(self.page, row(self.all_rules, back, on, None, gold, lists, gap=0), gap=0)
        )
        self._links: list[Callable[[], object]] = []
        self._shown = ""
        self._soon = QTimer(self, singleShot=True, interval=20)  # after the canvases have painted
        self._soon.timeout.connect(self.refresh)
        for signal in (
            desk.editor.changed,
            desk.selection.changed,
            desk.theme.changed,
            bench.traced,
        ):
            signal.connect(self._soon.start)
        desk.selection.changed.connect(self._light)

    def showEvent(self, event: QShowEvent) -> None:
        self._light()
        self.desk.selection.relit.emit()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.tags.show_tags({})

    def _follow(self, url: QUrl) -> None:
        if self._soon.isActive():  # The page is about to be replaced, and its links are stale.
            self.refresh()
        else:
            self._links[int(url.fragment())]()

    def _subject(self, draft: Draft) -> Part | int | None:
        """The part of the conversion, or the tree word, that answers to the selection."""
        selection, source = self.desk.selection, self._bench.source
        if not selection.focus:
            return None
        if isinstance(selection.focus.key, int):
            return min(self._tree_words(), default=None)
        lit = selection.lit.get(source, ())
        return next((part for part in draft.evidence if part in lit), None)

    def _tree_words(self) -> list[int]:
        lit = self.desk.selection.lit.get(Source.TREE, ())
        return sorted(id for id in lit if isinstance(id, int))

    def _light(self) -> None:
        draft = self._bench.draft if self.isVisible() else None
        subject = self._subject(draft) if draft else None
        tree, read = self.desk.drafts.parsed.tree, {}
        if draft and tree and isinstance(subject, Part):
            read = readings.reading(tree, draft.evidence[subject]).words
            self.desk.selection.lit[Source.TREE] = set(read)
            for id in sorted(read, key=lambda id: bool(read[id])):
                self._tree.reveal(id)
        elif draft and tree and isinstance(subject, int) and subject in draft.fates:
            read = readings.reading(tree, draft.fates[subject]).words
        self.tags.show_tags(read)

    def refresh(self) -> None:
        self._soon.stop()
        if not self.isVisible():
            return
        if not (draft := self._bench.draft):
            self._shown = ""
            self.page.setPlainText(self._why_none())
            return
        pages = Pages(self._bench, draft)
        page, self._links = self._write(pages, draft), pages.links
        if page != self._shown:
            self._shown = page
            self.page.setHtml(page)
            self.page.scrollToAnchor(CURRENT)

    def _write(self, pages: Pages, draft: Draft) -> str:
        subject, focus = self._subject(draft), self.desk.selection.focus
        if isinstance(subject, Part):
            return pages.part(subject)
        if subject:
            return pages.word(subject)
        if focus and isinstance(focus.key, Part):
            text = part_text(self.desk.drafts.graph(focus.source), focus.key)
            return pages.lacking(text, self._tree_words()[:4])
        return pages.rules()

    def _why_none(self) -> str:
        if self._bench.withheld:
            return "The conversion is not shown at present."
        outcome = self.desk.drafts.outcome(self._bench.source)
        if isinstance(outcome, TriptychError):
            return str(outcome)
        return "Reasons appear when the sentence has a UD tree."
