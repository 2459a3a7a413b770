"""Showing a node of any sentence."""

from gui.desk import Desk


def go_to_node(desk: Desk, index: int, var: str) -> None:
    desk.editor.go_to(index)
    if var in desk.editor.sentence.graph.concepts:
        desk.selection.select_node(var)
