"""Corrections of the UD tree, by dragging a word onto its head and through the picker."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from core.editing import tree_edits, tree_suggestions
from core.editing.suggestions import Suggestion
from core.errors import EditError
from core.model import Sentence, Tree, Word
from gui.drafts import Source
from gui.gestures import Drop
from gui.selection import Focus
from gui.window import Window

ORDER = 58
_MENU = "Sentence/UD tree"
_TWINS = {
    "relation": "graph.role",
    "head": "graph.move",
    "root": "graph.top",
    "lemma": "graph.change",
    "features": "graph.attribute",
}
"""While the tree has the keyboard, the keys of the graph's actions do the like to its word."""
_EDGE = 12
"""How near the pane's top or bottom a drag makes it scroll."""


def install(window: Window) -> None:
    TreeEditing(window)


class TreeEditing(QObject):
    def __init__(self, window: Window):
        super().__init__(window)
        self.desk, self._pane = window.desk, window.workspace.tree
        self._ids: list[str] = []
        for id, text, slot, keys in (
            ("relation", "Change the word's relation…", self._relation, ""),
            ("head", "Change the word's head…", self._head, ""),
            ("root", "Make the word the root", lambda _, word: self._attach(word.id, 0), ""),
            ("lemma", "Change the lemma…", self._lemma, ""),
            ("upos", "Change the part of speech…", self._upos, "U"),
            ("features", "Set or remove a feature…", self._features, ""),
            ("split", "Split the word…", self._split, "S"),
            ("merge", "Merge with the next word", self._merge, "J"),
        ):
            self.desk.actions.add(f"tree.{id}", text, _MENU, partial(self._on_word, slot), keys)
            self._ids.append(id)
        window.gestures.rules.append(self._drop)
        window.gestures.filling_menu.connect(self._fill_menu)
        canvas = self._pane.canvas
        canvas.activated.connect(lambda focus: self._on_word(self._choose) if focus else None)
        canvas.dragged.connect(self._scroll_towards)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() != QEvent.Type.KeyRelease
            and self._selected()
        ):
            keys, actions = QKeySequence(event.keyCombination()), self.desk.actions
            for id, twin in _TWINS.items():
                if keys in actions[twin].shortcuts():
                    event.accept()
                    if event.type() == QEvent.Type.KeyPress:
                        actions[f"tree.{id}"].trigger()
                    return True
        return False

    def _keys(self, id: str) -> str:
        return self.desk.actions.keys(_TWINS.get(id, f"tree.{id}"))

    def _fill_menu(self, menu: QMenu, focus: Focus | None) -> None:
        for id in self._ids if focus and focus.source is Source.TREE else ():
            action = self.desk.actions[f"tree.{id}"]
            menu.addAction(f"{action.text()}\t{self._keys(id)}", action.trigger)

    def _selected(self) -> list[int]:
        """The tree words that were clicked, in the tree or in the line of words."""
        selection = self.desk.selection
        lit = selection.lit.get(Source.TREE, ()) if selection.words else ()
        return sorted(id for id in lit if isinstance(id, int))

    def _on_word(self, slot: Callable[[Tree, Word], object]) -> None:
        tree, ids = self.desk.drafts.parsed.tree, self._selected()
        if tree and ids:
            slot(tree, tree.word(ids[0]))
        else:
            self.desk.say("Select a word in the UD tree first.", refusal=True)

    def _edit(self, label: str, function: Callable[..., Sentence], *args: Any) -> bool:
        """A parser's tree becomes the sentence's own with its first real change."""

        def change(stored: Sentence) -> Sentence:
            before = self.desk.drafts.parsed
            after = function(before, *args)
            return stored if after == before else after

        return self.desk.editor.edit_stored(label, change)

    def _ask(
        self,
        prompt: str,
        word: Word,
        done: Callable[[str], object],
        suggest: Callable[[str, Tree, Word], Sequence[Suggestion]] = lambda *_: (),
        text: str = "",
    ) -> None:
        tree = self.desk.drafts.parsed.tree
        assert tree
        self.desk.picker.ask(
            prompt.format(f"“{word.form}”"),
            done,
            lambda typed: suggest(typed, tree, word),
            text=text,
            at=self._pane.anchor(word.id),
        )

    def _choose(self, tree: Tree, word: Word) -> None:
        head = tree.word(word.head).form if word.head > 0 else ""
        values = (word.deprel, head, "", word.lemma, word.upos, word.feats, "", "")
        names = (
            "relation",
            "head",
            "make root",
            "lemma",
            "part of speech",
            "features",
            "split",
            "merge",
        )
        ids = dict(zip(names, self._ids, strict=True))

        def suggest(text: str, *_: object) -> list[Suggestion]:
            offered = map(Suggestion, names, values)
            return [each for each in offered if each.value.startswith(text.strip().lower())]

        def chosen(name: str) -> None:
            if name in ids:
                self.desk.actions[f"tree.{ids[name]}"].trigger()

        self._ask("What to change of {}", word, chosen, suggest)

    def _relation(self, tree: Tree, word: Word) -> None:
        done = partial(self._edit, "Change a relation", tree_edits.set_relation, word.id)
        self._ask("Relation of {}", word, done, tree_suggestions.relations, word.deprel)

    def _head(self, tree: Tree, word: Word) -> None:
        def attach(sentence: Sentence, text: str) -> Sentence:
            return tree_edits.set_head(sentence, word.id, tree_suggestions.head_of(text))

        done = partial(self._edit, "Change a head", attach)
        self._ask("Head of {}: a word or its number", word, done, tree_suggestions.heads)

    def _attach(self, id: int, head: int) -> None:
        if self._edit("Change a head", tree_edits.set_head, id, head):
            which = "its relation" if head else "a relation; the old root is now a dep"
            self.desk.say(f"Attached. {self._keys('relation')} changes {which}.")

    def _lemma(self, tree: Tree, word: Word) -> None:
        done = partial(self._edit, "Change a lemma", tree_edits.set_lemma, word.id)
        self._ask("Lemma of {}", word, done, text=word.lemma)

    def _upos(self, tree: Tree, word: Word) -> None:
        done = partial(self._edit, "Change a part of speech", tree_edits.set_upos, word.id)
        self._ask("Part of speech of {}", word, done, tree_suggestions.tags, word.upos)

    def _features(self, tree: Tree, word: Word) -> None:
        done = partial(self._edit, "Change features", tree_edits.change_features, word.id)
        self._ask(
            "Feature of {}: Name=Value sets it, Name= removes it",
            word,
            done,
            tree_suggestions.features,
        )

    def _split(self, tree: Tree, word: Word) -> None:
        def done(text: str) -> None:
            self._edit("Split a word", tree_edits.split_word, word.id, text.split())

        self._ask(
            "Split {}: type the words with spaces", word, done, tree_suggestions.splits, word.form
        )

    def _merge(self, tree: Tree, word: Word) -> None:
        """With the next word, or all that are picked. Where a space parts them, ask if it stays."""
        last = max(*self._selected(), word.id + 1)
        sentence, glues = self.desk.drafts.parsed, {}
        try:
            for glue in (True, False):
                merged = tree_edits.merge_words(sentence, word.id, last, glue=glue).tree
                assert merged
                glues[merged.word(word.id).form] = glue
        except EditError as error:
            self.desk.say(str(error), refusal=True)
            return

        def done(form: str) -> None:
            merge = partial(tree_edits.merge_words, glue=glues[form])
            if self._edit("Merge words", merge, word.id, last):
                self.desk.selection.select(Focus(Source.TREE, word.id))

        if len(glues) == 1:
            done(*glues)
        else:
            self._ask("Merge into", word, done, lambda *_: [*map(Suggestion, glues)])

    def _drop(
        self, dragged: Focus, pane: Source, over: Focus | None, modifiers: Qt.KeyboardModifier
    ) -> Drop | None:
        """A tree word onto its head, in the tree or, where that is out of view, among the words."""
        sentence, id = self.desk.drafts.parsed, dragged.key
        head = over.key if over else None
        if pane is Source.WORDS:
            head = next((n for n, places in sentence.positions.items() if head in places), None)
        if (
            dragged.source is not Source.TREE
            or not isinstance(id, int)
            or not isinstance(head, int)
            or id == head
        ):
            return None
        try:
            tree = tree_edits.set_head(sentence, id, head).tree
            assert tree
            word = tree.word(id)
            text = f"Attach “{word.form}” to “{tree.word(head).form}” as {word.deprel}"
        except EditError as error:
            text = str(error)
        return Drop(text, lambda: self._attach(id, head))

    def _scroll_towards(self, dragged: Focus, at: QPoint) -> None:
        canvas = self._pane.canvas
        point, view = canvas.viewport().mapFromGlobal(at), canvas.viewport().rect()
        if view.contains(point):
            bar = canvas.verticalScrollBar()
            direction = (point.y() > view.bottom() - _EDGE) - (point.y() < _EDGE)
            bar.setValue(bar.value() + direction * bar.singleStep() // 2)
