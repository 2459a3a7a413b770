"""Copying and pasting subgraphs, reifying, dereifying and renumbering."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QMenu

from core.editing import clipboard, restructure
from core.editing.naming import node_text
from core.errors import TriptychError
from core.model import Part, Sentence
from gui.desk import Desk
from gui.drafts import DRAFTS, Source
from gui.selection import Focus

if TYPE_CHECKING:
    from gui.window import Window

ORDER = 53
_MENU = "Graph/Reify and renumber"
_ORIGIN = "application/x-triptych-subgraph"
_ON_NODES, _ON_ROLES = ["edit.copy", "edit.paste", "graph.dereify"], ["graph.reify"]


def install(window: Window) -> None:
    desk = window.desk
    add, edits = desk.actions.add, _Edits(desk)
    add("edit.copy", "Copy the subgraph", "Edit", edits.copy, "Ctrl+C")
    add("edit.paste", "Paste under the selected node", "Edit", edits.paste, "Ctrl+V")
    add("graph.reify", "Reify the role", _MENU, edits.reify)
    add("graph.dereify", "Dereify the node", _MENU, edits.dereify)
    add("graph.renumber-operands", "Renumber :opN", _MENU, edits.renumber_operands)
    add("graph.renumber-variables", "Renumber variables", _MENU, edits.renumber_variables)

    def fill_menu(menu: QMenu, focus: Focus | None) -> None:
        if focus and isinstance(focus.key, Part) and focus.source in (Source.OWN, *DRAFTS):
            ids = _ON_ROLES if focus.key.role else _ON_NODES
            menu.addSeparator()
            menu.addActions(
                [desk.actions[id] for id in (ids if focus.source is Source.OWN else ["edit.copy"])]
            )

    window.gestures.filling_menu.connect(fill_menu)


class _Edits:
    def __init__(self, desk: Desk):
        self.desk, self.editor, self.selection = desk, desk.editor, desk.selection

    def copy(self) -> None:
        """The selected node, also of a draft; with nothing selected, the whole graph."""
        focus, graph = self.selection.focus, self.desk.drafts.graph(Source.OWN)
        var = self.selection.node or graph.top
        if focus and focus.source in DRAFTS and isinstance(focus.key, Part):
            graph, var = self.desk.drafts.graph(focus.source), focus.key.var
        if not graph:
            self.desk.say("There is no graph to copy.", refusal=True)
            return
        clip, data = (
            clipboard.copy(Sentence(self.editor.sentence.words, graph=graph), var),
            QMimeData(),
        )
        data.setText(clip.text)
        data.setData(_ORIGIN, clip.origin.encode())
        QApplication.clipboard().setMimeData(data)
        self.desk.say(f"Copied {node_text(graph, var)} with all that is under it.")

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        origin = bytes(data.data(_ORIGIN).data()).decode(errors="replace") if data else ""
        clip = clipboard.Clip(data.text() if data else "", origin)
        try:
            pasted = clipboard.paste(self.editor.sentence, self.selection.node, clip)
        except TriptychError as error:
            self.desk.say(str(error), refusal=True)
            return
        if self.editor.edit("Paste", lambda _: pasted.sentence):
            self.selection.select_node(pasted.top)
            self.desk.say(pasted.summary)

    def reify(self) -> None:
        """The selected edge or attribute, or the edge above the selected node."""
        part = self.selection.part
        if part and not part.target:
            above = self.editor.sentence.graph.parent_edge(part.var)
            part = above.part if above else None
        if part:
            self.editor.edit("Reify", restructure.reify, part, self.editor.lexicon.labels)
        else:
            self.desk.say("Select the role to reify.", refusal=True)

    def dereify(self) -> None:
        if var := self.selection.node:
            self.editor.edit("Dereify", restructure.dereify, var, self.editor.lexicon.labels)
        else:
            self.desk.say("Select a node such as have-place-91.", refusal=True)

    def renumber_operands(self) -> None:
        if self.editor.edit("Renumber :opN", restructure.renumber_operands):
            self.desk.say("Every node's :opN now count from 1.")

    def renumber_variables(self) -> None:
        if self.editor.edit("Renumber variables", restructure.renumber_variables):
            self.desk.say("Every variable is now named after its concept.")
