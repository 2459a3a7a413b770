"""The annotator's graph as PENMAN text, linked to the selection."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from core.editing.text_edits import discard_text
from core.formats.penman import Fault, Reading, scan
from core.model import Block
from gui.block_editor import BlockEditor, utf16
from gui.desk import Desk
from gui.drafts import Source
from gui.panes.pane import Pane
from gui.selection import Focus
from gui.widgets import button, label, row


class PenmanPane(Pane):
    def __init__(self, desk: Desk):
        super().__init__(desk, "PENMAN")
        self.text = BlockEditor(desk, Block.GRAPH)
        self.text.setPlaceholderText("Type a graph, such as\n(s1b / bark-01 :ARG0 (s1d / dog))")
        self.fault = label(style="error", wrap=True)
        self.discard = button("Discard", self._discard)
        self._trouble = QWidget()
        self._trouble.setLayout(layout := row(self.fault, self.discard, margin=6))
        layout.setStretch(0, 1)
        self._trouble.hide()
        self.body.addWidget(self.text, 1)
        self.body.addWidget(self._trouble)
        self.setFocusProxy(self.text)
        self._scanned: tuple[str, Reading] = "", Reading()
        self.text.replaced.connect(self._read)
        self.text.cursorPositionChanged.connect(self._select_at_cursor)
        self.text.viewport().setMouseTracking(True)
        self.text.viewport().installEventFilter(self)
        desk.selection.relit.connect(self._light)
        desk.selection.changed.connect(self._reveal)
        desk.theme.changed.connect(self._light)

    def refresh(self) -> None:
        self.text.refresh()

    def _discard(self) -> None:
        self.desk.editor.edit("Discard text", discard_text, Block.GRAPH)

    @property
    def _reading(self) -> Reading:
        """Scanned only when a place in the text is needed."""
        if self._scanned[0] != self.text.text:
            self._scanned = self.text.text, scan(self.text.text)
        return self._scanned[1]

    @property
    def _faults(self) -> list[Fault]:
        sentence = self.desk.editor.sentence
        return (
            self._reading.faults if Block.GRAPH in (*sentence.typed, *sentence.unreadable) else []
        )

    def _read(self) -> None:
        faults = self._faults
        self._trouble.setVisible(bool(faults))
        if faults:
            line = self.text.text.count("\n", 0, faults[0].start) + 1
            typed = Block.GRAPH in self.desk.editor.sentence.typed
            self.fault.setText(f"Line {line}: {faults[0].message}\nThe text is kept.")
            self._scroll_to(faults[0].start)
            self.discard.setText("Discard" if typed else "Use the drawing")
        self._light()

    def _light(self) -> None:
        if not self.isVisible():
            return
        selection, faults = self.desk.selection, self._faults
        lit = selection.lit.get(Source.OWN, set()) | selection.hovered.get(Source.OWN, set())
        spans = [
            (span.start, span.end, "selected" if span.part == selection.part else "lit")
            for span in (self._reading.spans if lit or selection.part else ())
            if span.part in lit or span.part == selection.part
        ]
        self.text.mark(faults[0] if faults else None, spans)

    def _reveal(self) -> None:
        part = self.desk.selection.part
        span = next((s for s in self._reading.spans if s.part == part), None) if part else None
        if span:
            self._scroll_to(span.start)

    def _scroll_to(self, offset: int) -> None:
        if not self.text.hasFocus() and not self.text.busy:
            cursor = QTextCursor(self.text.document())
            cursor.setPosition(utf16(self.text.text, offset))
            self.text.setTextCursor(cursor)

    def _focus_at(self, position: int) -> Focus | None:
        if self._reading.faults:
            return None
        for span in self._reading.spans:
            if utf16(self.text.text, span.start) <= position <= utf16(self.text.text, span.end):
                return Focus(Source.OWN, span.part)
        return None

    def _select_at_cursor(self) -> None:
        in_step = not self.text.busy and self.text.text == self.text.toPlainText()
        if (
            in_step
            and self.text.hasFocus()
            and (focus := self._focus_at(self.text.textCursor().position()))
        ):
            self.desk.selection.select(focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.desk.selection.hover(None)
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            point = event.position().toPoint()
            cursor = self.text.cursorForPosition(point)
            near = (self.text.cursorRect(cursor).center() - point).manhattanLength() < 16
            self.desk.selection.hover(self._focus_at(cursor.position()) if near else None)
        return False
