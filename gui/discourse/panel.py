"""The Document tab: one sentence's relations as a list or as text, and the structures around it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QToolButton, QWidget

from core.discourse.structure import Branch, chains, links_around, outline
from core.editing.text_edits import discard_text, text_of
from core.formats.relations import scan_relations
from core.model import Block
from gui.block_editor import BlockEditor
from gui.desk import Desk
from gui.discourse.relating import Relating, shown_document
from gui.discourse.relation_list import TITLES, RelationList, Row, rows_for
from gui.discourse.structure_view import StructureView, draw_chains, draw_outline
from gui.latest_job import LatestJob
from gui.theme import font
from gui.widgets import EmptyState, button, column, label, row, tool

LIST, TEXT = "list", "text"
REACH = 20
"""How many sentences before and after the current one are drawn."""

_VIEWS = {
    LIST: ("List", "This sentence's relations"),
    ":coref": ("Chains", "The coreference chains around this sentence"),
    ":temporal": ("Time", "The temporal structure around this sentence"),
    ":modal": ("Modal", "The modal structure around this sentence"),
    TEXT: ("Text", "The document-level block as the file has it"),
}


class DocumentPanel(QWidget):
    """Works only while it is visible, and off the window's thread."""

    def __init__(self, desk: Desk, relating: Relating):
        super().__init__()
        self.desk, self.view = desk, LIST
        self.job = LatestJob(self, desk.jobs)
        self.list, self.structure = RelationList(desk, relating), StructureView(desk)
        self.text, self.nothing = BlockEditor(desk, Block.DOCUMENT), EmptyState()
        self.text.setPlaceholderText(
            "(s1s0 / sentence\n    :modal ((author :full-affirmative s1x)))"
        )
        self._pages = QStackedWidget()
        for page in (self.list, self.structure, self.text, self.nothing):
            self._pages.addWidget(page)
        self.buttons = {view: self._view_button(view) for view in _VIEWS}
        group = QButtonGroup(self)
        for each in self.buttons.values():
            group.addButton(each)
        self.buttons[LIST].setChecked(True)
        self.fault = label(style="error", wrap=True)
        self.fault.setFont(font("small"))
        self.mend = button("Mend", lambda: self.show_view(TEXT))
        self.discard = button("Discard", self._discard)
        self.trouble = QWidget()
        self.trouble.setLayout(trouble := row(self.fault, self.mend, self.discard, margin=4))
        trouble.setStretch(0, 1)
        add = tool(desk.actions["document.relate"])
        header = row(*self.buttons.values(), None, add, margin=2, gap=0)
        self.setLayout(column(header, self._pages, self.trouble, gap=0))
        self.setFocusProxy(self.list)
        desk.editor.changed.connect(self.refresh)
        desk.selection.changed.connect(self._selected)
        self.structure.room_changed.connect(self.refresh)
        self.text.replaced.connect(self._show_fault)

    def _view_button(self, view: str) -> QToolButton:
        result = QToolButton()
        result.setText(_VIEWS[view][0])
        result.setToolTip(_VIEWS[view][1])
        result.setFont(font("small"))
        result.setCheckable(True)
        result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        result.clicked.connect(lambda: self.show_view(view))
        return result

    def show_view(self, view: str) -> None:
        self.view = view
        self.buttons[view].setChecked(True)
        self._pages.setCurrentWidget({LIST: self.list, TEXT: self.text}.get(view, self.structure))
        self.refresh()
        if view == TEXT:
            self.text.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _selected(self) -> None:
        if self.view == LIST and self.isVisible() and self.desk.editor.document:
            self._ask_for_rows()

    def refresh(self) -> None:
        editor, view = self.desk.editor, self.view
        self.list.stale = True
        self.job.cancel()
        if not self.isVisible() or not editor.document:
            return
        self._show_fault()
        if view == TEXT:
            self.text.refresh()
        elif view == LIST:
            self._ask_for_rows()
        else:
            document, index = editor.document, editor.index

            def work(_: object) -> list[list[Branch]]:
                links = links_around(document, index, REACH)
                return chains(links, index) if view == ":coref" else [outline(links, view)]

            self.job.run("", work, self._draw)

    def _ask_for_rows(self) -> None:
        editor = self.desk.editor
        document, index, var = shown_document(editor), editor.index, self.desk.selection.node
        self.job.run("", lambda _: rows_for(document, index, var), self._show_rows)

    def _show_rows(self, rows: list[Row]) -> None:
        self.list.show_rows(rows)
        key = self.desk.actions.keys("document.relate")
        self.nothing.say(
            "No temporal, modal or coreference relations yet.\n"
            f"Select a node to see likely ones, or press {key} to choose."
        )
        self._pages.setCurrentWidget(self.list if rows else self.nothing)

    def _draw(self, found: list[list[Branch]]) -> None:
        index = self.desk.editor.index
        if not any(found):
            self.structure.show_message(
                f"{TITLES[self.view]} is not annotated within {REACH} sentences."
            )
        elif self.view == ":coref":
            self.structure.show_structure(draw_chains(found, index, self.structure.room.width - 10))
        else:
            self.structure.show_structure(draw_outline(found[0], index))

    def _show_fault(self) -> None:
        sentence = self.desk.editor.sentence
        broken = Block.DOCUMENT in (*sentence.typed, *sentence.unreadable)
        faults = scan_relations(text_of(sentence, Block.DOCUMENT)).faults if broken else []
        self.fault.setText(faults[0].message if faults else "")
        self.mend.setVisible(self.view != TEXT)
        self.discard.setVisible(self.view == TEXT)
        typed = Block.DOCUMENT in sentence.typed
        self.discard.setText("Revert" if typed else "Tidy")
        self.discard.setToolTip(
            "Go back to the last text that parsed" if typed else "Keep only the triples in the list"
        )
        self.trouble.setVisible(broken)
        if self.view == TEXT:
            shown = scan_relations(self.text.text).faults if broken else []
            self.text.mark(shown[0] if shown else None)

    def _discard(self) -> None:
        self.desk.editor.edit_stored("Discard text", discard_text, Block.DOCUMENT)
