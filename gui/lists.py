"""Lists that are read and clicked while the keyboard stays elsewhere."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget


def plain_tree(columns: int) -> QTreeWidget:
    """Without a header or handles for folding. The last column takes the room that is left."""
    tree = QTreeWidget()
    tree.setColumnCount(columns)
    tree.setHeaderHidden(True)
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return tree
