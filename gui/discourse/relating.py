"""Adding and changing document-level relations through the picker."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import QRect

from core.discourse.choices import node_choices, partner_choices, role_choices
from core.discourse.mentions import Mention, mentions_in
from core.discourse.modality import implied_modals
from core.discourse.proposals import Proposal
from core.discourse.structure import Link
from core.editing.graph_edits import require_parsed
from core.editing.relation_edits import add_relations, change_relation
from core.editing.suggestions import Suggestion
from core.errors import EditError
from core.formats.document import Document
from core.model import Block, Part, Relation
from gui.desk import Desk
from gui.editor import Editor

T = TypeVar("T")


def shown_document(editor: Editor) -> Document:
    """The document with the sentence in view, whose starting draft may not be stored yet."""
    if not editor.provisional:
        return editor.document
    entries = list(editor.document.entries)
    entries[editor.index] = entries[editor.index].changed(editor.sentence)
    return replace(editor.document, entries=tuple(entries))


class Relating:
    """`anchor` says where a node is drawn, so that the picker can open beside it."""

    def __init__(self, desk: Desk, anchor: Callable[[Part], QRect | None]):
        self.desk, self._anchor = desk, anchor

    def _choose(
        self,
        prompt: str,
        choices: Callable[[str], Mapping[Suggestion, T]],
        chosen: Callable[[T], object],
        at: QRect | None,
    ) -> None:
        offered: dict[str, T] = {}

        def suggest(text: str) -> list[Suggestion]:
            found = choices(text)
            offered.clear()
            offered.update({suggestion.value: item for suggestion, item in found.items()})
            return list(found)

        def done(value: str) -> None:
            if value in offered:
                chosen(offered[value])
            else:
                self.desk.say(f"Nothing here fits “{value}”.", refusal=True)

        self.desk.picker.ask(prompt, done, suggest, at=at)

    def relate(self) -> None:
        """Ask for the selected node's partner and role. Enter twice takes the likeliest."""
        editor = self.desk.editor
        try:
            require_parsed(editor.sentence, Block.DOCUMENT)
        except EditError as error:
            self.desk.say(str(error), refusal=True)
            return
        document, index = shown_document(editor), editor.index
        nodes = mentions_in(document, index)
        if node := nodes.get(self.desk.selection.node or ""):
            self._ask_partner(node, self.add)
        elif nodes:
            self._choose(
                "Relate which node?", lambda text: node_choices(document, index, text),
                lambda node: self._ask_partner(node, self.add), None,
            )  # fmt: skip
        else:
            self.desk.say("This sentence has no node to relate yet.", refusal=True)

    def _ask_partner(self, node: Mention, done: Callable[[Relation], object]) -> None:
        document, at = shown_document(self.desk.editor), self._anchor(Part(node.var))

        def ask_role(proposals: list[Proposal]) -> None:
            prompt = (
                f"A is “{proposals[0].partner.text}”, B is “{node.text}”. How are they related?"
            )
            self._ask_role(prompt, [proposal.relation for proposal in proposals], done, at)

        self._choose(
            f"Relate “{node.text}” to…  (or type an earlier word)",
            lambda text: partner_choices(document, node.place, node.var, text), ask_role, at,
        )  # fmt: skip

    def _ask_role(
        self,
        prompt: str,
        relations: list[Relation],
        done: Callable[[Relation], object],
        at: QRect | None,
    ) -> None:
        labels = self.desk.editor.lexicon.labels
        self._choose(prompt, lambda text: role_choices(relations, text, labels), done, at)

    def add(self, *relations: Relation) -> None:
        if self.desk.editor.edit("Add a document relation", add_relations, relations):
            self.desk.say("Added " + " ".join(f"({' '.join(r[1:])})" for r in relations))

    def add_implied(self) -> None:
        if implied := implied_modals(self.desk.editor.sentence):
            self.add(*implied)
        else:
            self.desk.say("No further modal triple follows from this graph.")

    def change(self, old: Relation, new: Relation) -> None:
        self.desk.editor.edit("Change a document relation", change_relation, old, new)

    def change_role(self, link: Link, at: QRect) -> None:
        prompt = f"A is “{link.source.text}”, B is “{link.target.text}”. How are they related?"
        self._ask_role(prompt, [link.relation], lambda new: self.change(link.relation, new), at)

    def change_partner(self, link: Link, node: Mention) -> None:
        self._ask_partner(node, lambda new: self.change(link.relation, new))
