"""A text editor for a sentence's graph or document-level block, always in step with the model."""

import os
import re
from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from core.editing.text_edits import text_of
from core.formats.penman import Fault
from core.model import Block
from gui.desk import Desk
from gui.theme import font

_SYNTAX = re.compile(
    r'(?P<string>"(?:[^"\\]|\\.)*")|\(\s*(?P<muted>[^\s()/]+)\s*/\s*(?P<text>[^\s()]+)?'
    r"|(?P<role>(?<!\w):[^\s()]+)|(?P<line>(?:^|(?<=\s))#(?:\s.*)?$|^#.*)"
)


def utf16(text: str, offset: int) -> int:
    """Qt's position for an offset into Python text."""
    return offset if text.isascii() else len(text[:offset].encode("utf-16-le", "replace")) // 2


class BlockEditor(QPlainTextEdit):
    """Every keystroke reaches the document, whether or not the text parses.

    Signals:
        replaced: the text is different, by typing or by `refresh`.
    """

    replaced = Signal()

    def __init__(self, desk: Desk, block: Block):
        super().__init__()
        self.desk, self.block = desk, block
        self.setFont(font("code"))
        self.setWordWrapMode(QTextOption.WrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self.setTabStopDistance(2 * self.fontMetrics().horizontalAdvance(" "))
        self.setAccessibleName(f"{block.value} text")
        self.busy = False  # while text is being set, or sent
        self.text = ""
        self._shown: tuple[object, int, str] = None, -1, ""
        self._highlighter = _Highlighter(self)
        self.textChanged.connect(self._typed)
        desk.theme.changed.connect(self._retheme)

    def _retheme(self) -> None:
        self.busy = True
        self._highlighter.rehighlight()
        self.busy = False

    def _model(self) -> tuple[object, int, str]:
        editor = self.desk.editor
        return editor.session, editor.index, text_of(editor.sentence, self.block)

    def refresh(self) -> None:
        """Show the model's text, unless it is what the typed text already means."""
        if self.busy or (model := self._model()) == self._shown:
            return
        same_sentence, old = model[:2] == self._shown[:2], self.text
        self._shown, self.text = model, model[2]
        self.busy = True
        if same_sentence:
            self._patch(old, self.text)
        else:
            self.setPlainText(self.text)
        self.busy = False
        self.replaced.emit()

    def _patch(self, old: str, new: str) -> None:
        """Replace only what differs, which is quicker and keeps the place."""
        start = len(os.path.commonprefix([old, new]))  # noqa: RUF071
        tail = len(os.path.commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
        cursor = QTextCursor(self.document())
        cursor.setPosition(utf16(old, start))
        cursor.setPosition(utf16(old, len(old) - tail), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(new[start : len(new) - tail])
        self.document().clearUndoRedoStacks()

    def _typed(self) -> None:
        if self.busy or self.toPlainText() == self.text:
            return
        self.busy, self.text = True, self.toPlainText()
        try:
            self.desk.editor.type_text(self.block, self.text)
        finally:
            self.busy = False
        self._shown = self._model()
        self.replaced.emit()

    def mark(self, fault: Fault | None, lit: Iterable[tuple[int, int, str]] = ()) -> None:
        """Underline a fault, and tint spans in colours of the theme."""
        marks = []
        for start, end, colour in [*lit, *([(fault.start, fault.end, "")] if fault else [])]:
            mark, style, cursor = (
                QTextEdit.ExtraSelection(),
                QTextCharFormat(),
                QTextCursor(self.document()),
            )
            if colour:
                style.setBackground(self.desk.theme[colour])
            else:
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                style.setUnderlineColor(self.desk.theme["error"])
                style.setForeground(self.desk.theme["error"])
            cursor.setPosition(utf16(self.text, start))
            cursor.setPosition(
                utf16(self.text, min(end, len(self.text))), QTextCursor.MoveMode.KeepAnchor
            )
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)

    def event(self, event: QEvent) -> bool:
        """Undo takes back keystrokes first, then the document's steps; paging changes sentence."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            document, keys = self.document(), QKeySequence.StandardKey
            if (event.matches(keys.Undo) and not document.isUndoAvailable()) or (
                event.matches(keys.Redo) and not document.isRedoAvailable()
            ):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            line = self.textCursor().block().text()[: self.textCursor().positionInBlock()]
            indent = len(line) - len(line.lstrip()) + 4 * (line.count("(") - line.count(")"))
            self.insertPlainText("\n" + " " * max(indent, 0))
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.desk.editor.end_typing()
        super().focusOutEvent(event)


class _Highlighter(QSyntaxHighlighter):
    def __init__(self, editor: BlockEditor):
        super().__init__(editor.document())
        self._theme = editor.desk.theme

    def highlightBlock(self, text: str) -> None:
        for match in _SYNTAX.finditer(text):
            for colour, piece in match.groupdict().items():
                if piece:
                    start, end = (utf16(text, offset) for offset in match.span(colour))
                    self.setFormat(
                        start, end - start, _style(self._theme[colour].rgb(), colour == "text")
                    )


@cache
def _style(rgb: int, bold: bool) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(QColor(rgb))
    if bold:
        style.setFontWeight(700)
    return style
