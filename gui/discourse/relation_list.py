"""The current sentence's relations by their words, with those that are on offer."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from core.discourse.mentions import Mention, Sort, in_context, mentions_in
from core.discourse.modality import implied_modals
from core.discourse.proposals import proposals
from core.discourse.structure import Link, link_of, links_in
from core.editing.relation_edits import remove_relation
from core.formats.document import Document
from core.model import Block, Relation
from gui.desk import Desk
from gui.discourse.relating import Relating
from gui.places import go_to_node
from gui.row_list import Lines, RowList, Text
from gui.widgets import literal

TITLES = {":temporal": "Time", ":modal": "Modality", ":coref": "Coreference"}
_BUTTON = 26  # the width at a row's end in which a click removes it


class Row(NamedTuple):
    """A heading, or a relation. A click adds the relations that a row `offers`."""

    heading: str = ""
    link: Link | None = None
    offers: tuple[Relation, ...] = ()


def rows_for(document: Document, index: int, var: str | None) -> list[Row]:
    """The relations by group, then the offers for the selected node and for the modal group."""
    sentence, rows = document[index], []
    links = links_in(document, index)
    for group in dict.fromkeys(link.relation.group for link in links):
        rows.append(Row(TITLES.get(group, group or "In no group")))
        rows += [Row(link=link) for link in links if link.relation.group == group]
    if Block.DOCUMENT in (*sentence.typed, *sentence.unreadable):
        return rows

    def offers(relations: list[Relation]) -> list[Row]:
        return [Row(link=link_of(document, index, r), offers=(r,)) for r in relations]

    implied, offered = implied_modals(sentence), []
    if var in sentence.graph.concepts and var:
        likely = [p.relation for p in proposals(document, index, var) if p.score >= 1]
        if likely := [relation for relation in likely if relation not in implied][:3]:
            offered += [
                Row(f"Likely for “{mentions_in(document, index)[var].text}”"),
                *offers(likely),
            ]
    if implied:
        offered += [Row("Follows from the graph", offers=tuple(implied)), *offers(implied)]
    return rows + offered


class RelationList(RowList):
    """A click takes an offer, Enter or a double click changes a role, Delete or × removes."""

    def __init__(self, desk: Desk, relating: Relating):
        super().__init__(desk.theme, 1, self._lines)
        self.desk, self._relating = desk, relating
        self.rows: list[Row] = []
        self.stale = False
        self._pressed: Link | None = None
        self.describe = self._tooltip
        self.setAccessibleName("document-level relations")
        self.entered_row.connect(self._activate)

    def show_rows(self, rows: list[Row]) -> None:
        self.stale = False
        if rows != self.rows:
            current, scrolled = self.row, self.verticalScrollBar().value()
            self.rows = rows
            self.set_count(len(rows))
            self.verticalScrollBar().setValue(scrolled)
            if self.hasFocus():
                self.set_row(min(current, len(rows) - 1))

    def _lines(self, number: int) -> Lines:
        heading, link, offers = self.rows[number]
        if not link:
            return [
                [
                    Text(heading, "small", "muted"),
                    Text("add all" * bool(offers), "small", "accent", True),
                ]
            ]
        button = Text("+", "strong", "accent", True) if offers else Text("×", "text", "muted", True)
        role = Text(link.relation.role.removeprefix(":"), "small", "role")
        first, second = (self._end(end, bool(offers)) for end in link.spoken)
        return [[*first, role, *second, button]]

    def _end(self, mention: Mention, offered: bool) -> list[Text]:
        colour = "error" if mention.sort is Sort.UNKNOWN else "muted" if offered else "text"
        style = "text" if offered or mention.place < 0 else "strong"
        elsewhere = mention.place not in (-1, self.desk.editor.index)
        return [
            Text(mention.short, style, colour),
            Text(f"snt{mention.number}" * elsewhere, "tiny", "muted"),
        ]

    def _tooltip(self, number: int) -> str:
        _, link, offers = self.rows[number]
        if not link or self.stale:
            return ""
        document, index = self.desk.editor.document, self.desk.editor.index
        lines = [
            f"({' '.join(link.relation[1:])})",
            f"{link.source.caption} → {link.target.caption}",
        ]
        lines += [in_context(document, end) for end in link[1:] if end.place != index]
        lines.append("Click to add it." if offers else "Double-click to change the role.")
        return "\n".join(filter(None, lines))

    def _own_end(self, link: Link) -> Mention | None:
        return next(
            (e for e in (link.target, link.source) if e.place == self.desk.editor.index), None
        )

    def _stored(self, number: int) -> Link | None:
        usable = not self.stale and number >= 0 and not self.rows[number].offers
        return self.rows[number].link if usable else None

    def _activate(self, number: int) -> None:
        if link := self._stored(number):
            rect = self.rect_of(number)
            at = QRect(self.viewport().mapTo(self.window(), rect.topLeft()), rect.size())
            self._relating.change_role(link, at)
        elif not self.stale and self.rows[number].offers:
            self._relating.add(*self.rows[number].offers)

    def _remove(self, number: int) -> None:
        if link := self._stored(number):
            self.desk.editor.edit("Remove a document relation", remove_relation, link.relation)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        number = self.rowAt(point.y())
        self._pressed = None
        if number < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        if not (link := self._stored(number)):
            self._activate(number)
        elif point.x() > self.viewport().width() - _BUTTON:
            self._remove(number)
        else:
            self._pressed = link
            if node := self._own_end(link):
                self.desk.selection.select_node(node.var)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Only if the first click did nothing: otherwise another row is under the pointer now."""
        number = self.rowAt(event.position().toPoint().y())
        if self._pressed and self._stored(number) == self._pressed:
            self._activate(number)

    def event(self, event: QEvent) -> bool:
        """Delete is about the row here, and not about the selected node."""
        keys = (
            Qt.Key.Key_Delete,
            Qt.Key.Key_Backspace,
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
            Qt.Key.Key_Up,
            Qt.Key.Key_Down,
        )
        if isinstance(event, QKeyEvent) and event.key() in keys and not event.modifiers():
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress and event.key() in keys[:2]:
                self._remove(self.row)
                return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        number = self.row
        if not (link := self._stored(number)):
            return
        old, menu = link.relation, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Change the role…\tEnter", lambda: self._activate(number))
        if node := self._own_end(link):
            text = literal(f"Relate “{node.text}” to something else…")
            menu.addAction(text, lambda: self._relating.change_partner(link, node))
        swapped = old._replace(source=old.target, target=old.source)
        menu.addAction("Swap the ends", lambda: self._relating.change(old, swapped))
        menu.addAction("Remove\tDel", lambda: self._remove(number))
        for end in link[1:]:
            if end.place not in (-1, self.desk.editor.index):
                menu.addAction(
                    f"Go to snt{end.number}", partial(go_to_node, self.desk, end.place, end.var)
                )
        menu.popup(event.globalPos())
