"""What double clicks, right clicks and drags between the panes mean."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu

from core.editing.naming import node_text, words_text
from core.model import Part
from gui.desk import Desk
from gui.drafts import DRAFTS, Source
from gui.graph_actions import GraphActions
from gui.selection import Focus
from gui.widgets import label
from gui.workspace import Workspace

Modifiers = Qt.KeyboardModifier
_ON_NODES = (
    "add change role invert attribute - reentrancy move top variable - align unalign - "
    "delete dissolve"
)
_ON_PARTS = "change role invert - delete"
_ON_NOTHING = "add - start-merged start-converted start-predicted clear"


class Drop(NamedTuple):
    """What letting go here would do, in words that follow the pointer, and the doing of it."""

    text: str
    perform: Callable[[], object]


DropRule = Callable[[Focus, Source, Focus | None, Modifiers], Drop | None]
"""From what is dragged, the pane and the thing that it is over, and the keys that are held."""


class Gestures(QObject):
    """Attributes:
        rules: the first that gives a Drop decides. Features may add their own.

    Signals:
        filling_menu: a context QMenu and the Focus that it is for, or None; others may add to it.
    """

    filling_menu = Signal(object, object)

    def __init__(self, desk: Desk, workspace: Workspace, graph_actions: GraphActions):
        super().__init__(desk.window)
        self.desk, self._workspace, self._do = desk, workspace, graph_actions
        self.rules: list[DropRule] = [self._drop_own, self._drop_words, self._drop_draft]
        self.hint = label()
        self.hint.setParent(desk.window)
        self.hint.setObjectName("popup")
        self.hint.setMargin(4)
        self.hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hint.hide()
        for canvas in workspace.canvases:
            canvas.activated.connect(self._activate)
            canvas.menu_wanted.connect(self._show_menu)
            canvas.dragged.connect(self._drag)
            canvas.dropped.connect(self._drop)
        workspace.own.own_canvas.handle_clicked.connect(graph_actions.add_child)

    def _activate(self, focus: Focus | None, modifiers: Modifiers) -> None:
        if not focus:
            # What is typed after a near miss must not be taken for shortcuts, such as A.
            if self.sender() is self._workspace.own.canvas:
                self._do.add_child()
            return
        source, key = focus
        if source is Source.OWN:
            self.desk.actions["graph.change"].trigger()
        elif source in DRAFTS and isinstance(key, Part):
            self._do.take(source, key, whole=bool(modifiers & Modifiers.ShiftModifier))
        elif source is Source.WORDS:
            self._do.add_words(self.desk.selection.words, self._parent())

    def _parent(self) -> str | None:
        return self.desk.selection.node or self._do.graph.top or None

    def _show_menu(self, focus: Focus | None, at: QPoint) -> None:
        menu, actions = QMenu(self.desk.window), self.desk.actions
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        source, key = focus or (None, None)
        ids = ""
        if source in DRAFTS and source and isinstance(key, Part):
            menu.addAction("Take this\tDouble click", lambda: self._do.take(source, key))
            if not key.role:
                menu.addAction(
                    "Take this and all under it\tShift+Double click",
                    lambda: self._do.take(source, key, whole=True),
                )
            ids = f"- start-{source.value}"
        elif source is Source.OWN and isinstance(key, Part):
            ids = _ON_PARTS if key.role else _ON_NODES
        elif source is Source.WORDS:
            ids = "add align"
        elif self.sender() is self._workspace.own.canvas:
            ids = _ON_NOTHING
        for id in ids.split():
            if id == "-":
                menu.addSeparator()
            else:
                menu.addAction(actions[f"graph.{id}"])
        self.filling_menu.emit(menu, focus)
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(at)

    def _resolve(
        self, dragged: Focus, at: QPoint, modifiers: Modifiers
    ) -> tuple[Focus | None, Drop | None]:
        for canvas in self._workspace.canvases:
            point = canvas.viewport().mapFromGlobal(at)
            if canvas.isVisible() and canvas.viewport().rect().contains(point):
                over = canvas.focus_at(point)
                drops = (rule(dragged, canvas.source, over, modifiers) for rule in self.rules)
                return over, next(filter(None, drops), None)
        return None, None

    def _drag(self, dragged: Focus, at: QPoint) -> None:
        over, drop = self._resolve(dragged, at, QApplication.keyboardModifiers())
        self.desk.selection.hover(over if drop else None)
        self.hint.setText(drop.text if drop else self._name(dragged))
        self.hint.adjustSize()
        self.hint.move(self.desk.window.mapFromGlobal(at) + QPoint(16, 16))
        self.hint.show()
        self.hint.raise_()

    def _drop(self, dragged: Focus, at: QPoint, modifiers: Modifiers) -> None:
        self.hint.hide()
        if drop := self._resolve(dragged, at, modifiers)[1]:
            if dragged.source is not Source.TREE:
                self._workspace.own.setFocus()
            drop.perform()

    def _name(self, focus: Focus) -> str:
        if isinstance(focus.key, Part):
            return focus.key.role or node_text(self.desk.drafts.graph(focus.source), focus.key.var)
        return f"“{words_text(self.desk.editor.sentence, self.desk.selection.words)}”"

    def _node(self, focus: Focus | None) -> str | None:
        """The node of the annotator's graph that something is drawn on."""
        if not focus or focus.source is not Source.OWN or not isinstance(focus.key, Part):
            return None
        return self.desk.selection.node_of(focus.key)

    def _drop_own(
        self, dragged: Focus, pane: Source, over: Focus | None, modifiers: Modifiers
    ) -> Drop | None:
        node, target, graph = self._node(dragged), self._node(over), self._do.graph
        part, shift = dragged.key, modifiers & (Modifiers.ShiftModifier | Modifiers.ControlModifier)
        if not node or not isinstance(part, Part) or not over:
            return None
        if target and target != node:
            if shift or self._workspace.own.own_canvas.by_handle:
                return Drop(
                    f"New edge to {graph.concepts[target]}", lambda: self._do.relate(node, target)
                )
            return Drop(
                f"Move under {graph.concepts[target]}  (Shift: new edge)",
                lambda: self._do.move(part, target),
            )
        if isinstance(over.key, int):
            words = (
                self.desk.drafts.parsed.positions.get(over.key, ())
                if pane is Source.TREE
                else (over.key,)
            )
            if shift:
                words = tuple({*graph.words(node)} ^ {*words})
            text = words_text(self.desk.editor.sentence, sorted(words))
            return Drop(
                f"Align to “{text}”" + ("" if shift else "  (Shift: add the word)"),
                lambda: self._do.align_to(node, words),
            )
        return None

    def _drop_words(
        self, dragged: Focus, pane: Source, over: Focus | None, modifiers: Modifiers
    ) -> Drop | None:
        words, target, graph = self.desk.selection.words, self._node(over), self._do.graph
        if not isinstance(dragged.key, int) or pane is not Source.OWN or not words:
            return None
        ask = bool(modifiers & Modifiers.ControlModifier)
        if not graph:
            return Drop(
                f"Start with {self._name(dragged)}",
                lambda: self._do.add_words(words, None, ask=ask),
            )
        if not target:
            return None
        if modifiers & Modifiers.ShiftModifier:
            return Drop(
                f"Align {graph.concepts[target]} to {self._name(dragged)}",
                lambda: self._do.align_to(target, words),
            )
        text = f"Add {self._name(dragged)} under {graph.concepts[target]}  (Shift: align)"
        return Drop(text, lambda: self._do.add_words(words, target, ask=ask))

    def _drop_draft(
        self, dragged: Focus, pane: Source, over: Focus | None, modifiers: Modifiers
    ) -> Drop | None:
        source, part = dragged
        if source not in DRAFTS or pane is not Source.OWN or not isinstance(part, Part):
            return None
        text = f"Take {self._name(dragged)}" + ("" if part.role else " and all under it")
        return Drop(text, lambda: self._do.take(source, part, whole=True))
