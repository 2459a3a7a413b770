"""Messages that wait above the panes until they are answered, without stopping the annotator."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gui.widgets import Button, button, column, label, row


class Notices(QWidget):
    """At most one notice for each key."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column(gap=4)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._frames: dict[str, QFrame] = {}
        self.texts: dict[str, str] = {}
        self.hide()

    def post(
        self, key: str, text: str, buttons: Sequence[Button] = (), dismiss: str = "Dismiss"
    ) -> None:
        """Show a notice. Any of its buttons takes it away."""
        self.remove(key)
        frame, message = QFrame(), label(text, wrap=True)
        frame.setObjectName("notice")
        layout = row(message, margin=5)
        layout.setContentsMargins(10, 4, 5, 4)
        layout.setStretch(0, 1)
        for name, slot in (*buttons, (dismiss, lambda: None)):
            layout.addWidget(button(name, partial(self._answer, key, slot)))
        frame.setLayout(layout)
        self._frames[key], self.texts[key] = frame, text
        self._layout.addWidget(frame)
        self.show()

    def _answer(self, key: str, slot: Callable[[], object]) -> None:
        self.remove(key)
        slot()

    def remove(self, key: str) -> None:
        if frame := self._frames.pop(key, None):
            del self.texts[key]
            frame.hide()
            frame.deleteLater()
            self.setVisible(bool(self._frames))
