"""The few questions that must stop the annotator. Call them as `dialogs.ask(…)`."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask(parent: QWidget, question: str, *answers: str, details: str = "") -> str | None:
    """One of the answers, the first being the default, or None for Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question, details)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    chosen = next(
        (a for a, b in zip(answers, buttons, strict=True) if b is box.clickedButton()), None
    )
    box.deleteLater()
    return chosen


def tell(parent: QWidget, message: str, details: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Information, message, details)
    box.exec()
    box.deleteLater()


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, details: str) -> QMessageBox:
    box = QMessageBox(icon, "Triptych", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    box.setDetailedText(details)
    return box


def file_to_open(parent: QWidget, title: str, start: Path, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(start), f"{kinds};;All files (*)")
    return Path(name) if name else None


def files_to_open(parent: QWidget, title: str, start: Path, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(start), f"{kinds};;All files (*)")
    return [*map(Path, names)]


def file_to_save(parent: QWidget, title: str, suggestion: Path, kinds: str = "") -> Path | None:
    """The dialog itself asks before it returns a file that exists."""
    dialog = QFileDialog(parent, title, str(suggestion), kinds or f"*{suggestion.suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def folder_to_open(parent: QWidget, title: str, start: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(name) if name else None
