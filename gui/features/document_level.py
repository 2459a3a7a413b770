"""Temporal, modal and coreference relations: the Document tab and its actions."""

from typing import TYPE_CHECKING

from gui.discourse.relating import Relating

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from gui.window import Window

ORDER = 60


def install(window: "Window") -> None:
    desk, panels = window.desk, window.workspace.panels
    relating = Relating(desk, window.workspace.own.anchor)

    def build() -> "QWidget":
        from gui.discourse.panel import DocumentPanel

        return DocumentPanel(desk, relating)

    panels.add("Document", build, 40)
    add, menu = desk.actions.add, "Graph"
    desk.actions.separate(menu)
    add("document.relate", "Relate at document level…", menu, relating.relate, "D", icon="add")
    add(
        "document.modals",
        "Add the modal triples that follow",
        menu,
        relating.add_implied,
        "Shift+M",
    )
    add(
        "document.show",
        "Document-level relations",
        "View",
        lambda: panels.open("Document").setFocus(),
        "Ctrl+D",
    )
