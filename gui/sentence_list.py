"""The document's sentences. Only the rows in view are ever read."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from core.editing.history import Step
from gui.desk import Desk
from gui.widgets import column

Index = QModelIndex | QPersistentModelIndex


class SentenceList(QWidget):
    def __init__(self, desk: Desk):
        super().__init__()
        self.desk, self.model, self.view = desk, _Sentences(desk), QTableView()
        self.view.setModel(self.model)
        self.view.setShowGrid(False)
        self.view.setWordWrap(False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.horizontalHeader().hide()
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.view.pressed.connect(lambda index: desk.editor.go_to(index.row()))
        self.setLayout(column(self.view))
        desk.editor.opened.connect(self.model.reset)
        desk.editor.stepped.connect(self._stepped)
        desk.editor.moved.connect(self._follow)

    def _stepped(self, step: Step) -> None:
        if step.keeps_order:
            self.view.viewport().update()
        else:
            self.model.reset()

    def _follow(self) -> None:
        self.view.setCurrentIndex(self.model.index(self.desk.editor.index))


class _Sentences(QAbstractListModel):
    def __init__(self, desk: Desk):
        super().__init__(desk.window)
        self._editor = desk.editor

    def reset(self) -> None:
        self.beginResetModel()
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._editor.document)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{index.row() + 1}  {self._editor.document[index.row()].text}"
        return None
