"""The documents of an opened folder."""

import os
from pathlib import Path

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QListView, QWidget

from gui.widgets import Line, column


class DocumentList(QWidget):
    """Hidden unless there are several.

    Signals:
        chosen: the Path that was clicked.
    """

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self.title, self.view, self._model = Line("title"), QListView(), QStringListModel(self)
        self.title.setContentsMargins(6, 0, 0, 0)
        self.view.setModel(self._model)
        self.view.setUniformItemSizes(True)
        self.view.setLayoutMode(QListView.LayoutMode.Batched)
        self.view.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.clicked.connect(lambda index: self.chosen.emit(self.paths[index.row()]))
        self.setLayout(column(self.title, self.view, margin=2, gap=2))
        self.hide()

    def show_paths(self, paths: list[Path]) -> None:
        self.paths = paths
        names = [str(path) for path in paths]
        shared = len(os.path.commonprefix(names).rpartition(os.sep)[0])  # noqa: RUF071
        self._model.setStringList([name[shared:].lstrip(os.sep) for name in names])
        self.title.show_text(f"{len(paths):,} documents")
        self.setVisible(len(paths) > 1)

    def point_at(self, path: Path | None) -> None:
        if path in self.paths:
            self.view.setCurrentIndex(self._model.index(self.paths.index(path)))
        else:
            self.view.clearSelection()
