"""A field with suggestions that opens where the annotator is working."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.editing.suggestions import Suggestion
from gui.drawing.picture import line_height, text_width
from gui.theme import Theme, font
from gui.widgets import Line, column, label

Suggest = Callable[[str], Sequence[Suggestion]]
_ROWS, _WIDTH, _LINE_LENGTH = 9, 440, 60


class Picker(QFrame):
    """Enter takes the highlighted suggestion, Tab completes it, and Escape or a click elsewhere
    gives up. With no suggestions, Enter takes the text as it is."""

    def __init__(self, window: QWidget, theme: Theme):
        super().__init__(window)
        self.setObjectName("popup")
        self.prompt, self.field, self.list = Line(), QLineEdit(), QListWidget()
        self.detail = label(style="muted", wrap=True)
        self.detail.setFont(font("small"))
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.prompt, self.field, self.list, self.detail, margin=7, gap=4))
        self.suggestions: Sequence[Suggestion] = ()
        self.list.setItemDelegate(_Row(self, theme))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(self._accept)
        self.list.currentRowChanged.connect(self._show_detail)
        self.field.textEdited.connect(self._typed)
        self.field.installEventFilter(self)
        self._suggest: Suggest = lambda text: ()
        self._done: Callable[[str], object] = lambda value: None
        self._anchor = QRect()
        self._digit_decides = False
        self._came_from: QWidget | None = None
        self.hide()

    def ask(
        self,
        prompt: str,
        done: Callable[[str], object],
        suggest: Suggest = lambda text: (),
        *,
        text: str = "",
        at: QRect | None = None,
        digit_decides: bool = False,
    ) -> None:
        """Open beside `at`, in window coordinates. `text` starts selected, and counts as untyped.

        With `digit_decides`, one digit takes the first suggestion for it, as `1` does `:ARG1`.
        """
        window = self.window()
        self._suggest, self._done, self._digit_decides = suggest, done, digit_decides
        self._anchor = at or QRect(
            QPoint((window.width() - _WIDTH) // 2, window.height() // 4), QSize(1, 1)
        )
        if not self.isVisible():
            self._came_from = window.focusWidget()
        self.prompt.show_text(prompt)
        self.field.setText(text)
        self.field.selectAll()
        self._fill("")
        self.show()
        self.raise_()
        self.field.setFocus()

    def dismiss(self) -> None:
        if self.isVisible():
            had_focus = self.field.hasFocus()
            self.hide()
            if had_focus and not self._came_from and (stray := QApplication.focusWidget()):
                stray.clearFocus()  # Qt gave it to some button, which Space would then press.
            if had_focus and self._came_from:
                self._came_from.setFocus()

    def _typed(self, text: str) -> None:
        self._fill(text)
        if (
            self._digit_decides
            and len(text) == 1
            and text.isdecimal()
            and len(self.suggestions) > 1
        ):
            self._accept()

    def _fill(self, text: str) -> None:
        self.suggestions = self._suggest(text)
        self.list.clear()
        self.list.addItems([suggestion.value for suggestion in self.suggestions])
        self.list.setVisible(bool(self.suggestions))
        self.list.setFixedHeight(min(len(self.suggestions), _ROWS) * _row_height() + 2)
        lines = max((_lines(suggestion.detail) for suggestion in self.suggestions), default=0)
        self.detail.setFixedHeight(round(min(lines, 7) * line_height("small")) + 2)
        self.detail.setVisible(any(suggestion.detail for suggestion in self.suggestions))
        self.list.setCurrentRow(0)
        self._place()

    def _show_detail(self, row: int) -> None:
        self.detail.setText(
            self.suggestions[row].detail if 0 <= row < len(self.suggestions) else ""
        )

    def _place(self) -> None:
        window, anchor = self.window().rect(), self._anchor
        if layout := self.layout():
            layout.activate()
        self.setFixedWidth(_WIDTH)
        self.resize(_WIDTH, self.sizeHint().height())
        # The field stays put while the list under it grows and shrinks.
        tallest = 100 + _ROWS * _row_height() + round(7 * line_height("small"))
        below = anchor.bottom() + 4
        x, y = anchor.left() - 8, min(below, window.height() - tallest)
        if y < below:  # no room below: stand beside the anchor instead of on it
            fits_right = anchor.right() + 12 + _WIDTH < window.width()
            x = anchor.right() + 12 if fits_right else anchor.left() - 12 - _WIDTH
        self.move(max(4, min(x, window.width() - _WIDTH - 4)), max(4, y))

    def _accept(self) -> None:
        row = self.list.currentRow()
        value = self.suggestions[row].value if self.suggestions and row >= 0 else self.field.text()
        self.dismiss()
        self._done(value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and QApplication.focusWidget():
            self.dismiss()
        elif isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            steps = {
                Qt.Key.Key_Up: -1,
                Qt.Key.Key_Down: 1,
                Qt.Key.Key_PageUp: -_ROWS,
                Qt.Key.Key_PageDown: _ROWS,
            }
            key = Qt.Key(event.key())
            if key not in (
                *steps,
                Qt.Key.Key_Return,
                Qt.Key.Key_Enter,
                Qt.Key.Key_Escape,
                Qt.Key.Key_Tab,
            ):
                return False
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self._press(key, steps.get(key, 0))
            return True
        return False

    def _press(self, key: Qt.Key, step: int) -> None:
        if step:
            self.list.setCurrentRow(
                max(0, min(self.list.currentRow() + step, self.list.count() - 1))
            )
        elif key == Qt.Key.Key_Escape:
            self.dismiss()
        elif key != Qt.Key.Key_Tab:
            self._accept()
        elif self.suggestions:
            self.field.setText(self.suggestions[self.list.currentRow()].value)
            self._fill(self.field.text())


def _lines(detail: str) -> int:
    """About how many lines a text takes when it is wrapped."""
    return sum(1 + len(line) // _LINE_LENGTH for line in detail.split("\n"))


def _row_height() -> int:
    return round(line_height("text")) + 4


class _Row(QStyledItemDelegate):
    def __init__(self, picker: Picker, theme: Theme):
        super().__init__(picker)
        self._picker, self._theme = picker, theme

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(100, _row_height())

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        value, help, _ = self._picker.suggestions[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, self._theme["selected"])
        rect = option.rect.adjusted(6, 0, -4, 0)
        for text, name, colour in ((value, "strong", "text"), (help, "small", "muted")):
            painter.setFont(font(name))
            painter.setPen(self._theme[colour])
            shown = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, rect.width()
            )
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, shown)
            rect.adjust(max(110, round(text_width(value, "strong")) + 12), 0, 0, 0)
