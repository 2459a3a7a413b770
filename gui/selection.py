"""One selection: what is pointed at in any pane, and its counterparts in all the others."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from core.model import Part
from gui.drafts import DRAFTS, Drafts, Source
from gui.editor import Editor

Lights = dict[Source, set[Hashable]]
_GRAPHS = (Source.OWN, *DRAFTS, Source.DEEP)


class Focus(NamedTuple):
    """A thing in a pane: a Part of a graph, a tree word's id, or a word's position."""

    source: Source
    key: Hashable


class Selection(QObject):
    """What was clicked last, and what the pointer is over.

    Attributes:
        focus: the last thing selected, in any pane.
        part: the selected part of the annotator's graph. It outlasts the picking of words, so
            that the two can be aligned.
        words: the picked word positions.
        lit, hovered: for each source, the keys that answer to `focus` and to the pointer.

    Signals:
        changed: `focus`, `part` or `words` is different.
        relit: `lit` or `hovered` is different.
    """

    changed = Signal()
    relit = Signal()

    def __init__(self, editor: Editor, drafts: Drafts):
        super().__init__(editor)
        self._editor, self._drafts = editor, drafts
        self.focus: Focus | None = None
        self.part: Part | None = None
        self.words: tuple[int, ...] = ()
        self.lit: Lights = {}
        self.hovered: Lights = {}
        self._pointed: Focus | None = None
        self._above: list[str] = []
        editor.moved.connect(self.clear)
        editor.changed.connect(self._survive)
        editor.added.connect(self.select_node)

    @property
    def node(self) -> str | None:
        """The selected node of the annotator's graph."""
        return self.node_of(self.part) if self.part else None

    def node_of(self, part: Part) -> str:
        """For an edge, the node that it is written to; for an attribute, the one that has it."""
        graph = self._editor.sentence.graph
        edge = next((e for e in graph.edges if e.part == part), None) if part.role else None
        return edge.target if edge and edge.target in graph.concepts else part.var

    def select_node(self, var: str) -> None:
        self.select(Focus(Source.OWN, Part(var)))

    def select(self, focus: Focus | None) -> None:
        if focus and focus.source is Source.WORDS:
            self.pick_words([focus.key] if isinstance(focus.key, int) else [])
            return
        self.focus, self.words = focus, ()
        self.lit = self._lights(focus)
        if focus and focus.source is Source.TREE:
            self.words = tuple(sorted(k for k in self.lit[Source.WORDS] if isinstance(k, int)))
        else:
            own = (key for key in self.lit.get(Source.OWN, ()) if isinstance(key, Part))
            self.part = min((key for key in own if self._exists(Source.OWN, key)), default=None)
        self._tell()

    def pick_words(self, positions: Iterable[int]) -> None:
        self.words = tuple(sorted(set(positions)))
        self.focus = Focus(Source.WORDS, self.words[0]) if self.words else None
        self.lit = self._by_words(set(self.words))
        self._tell()

    def clear(self) -> None:
        self.hovered, self._pointed = {}, None
        if self.focus or self.part:
            self.select(None)

    def hover(self, focus: Focus | None) -> None:
        if focus != self._pointed:
            self._pointed, self.hovered = focus, self._lights(focus)
            self.relit.emit()

    def _tell(self) -> None:
        graph, self._above = self._editor.sentence.graph, []
        var = self.node
        while var:
            self._above.append(var)
            var = edge.source if (edge := graph.parent_edge(var)) else None
        self.changed.emit()
        self.relit.emit()

    def _exists(self, source: Source, key: Hashable) -> bool:
        if not isinstance(key, Part):
            sentence = self._drafts.parsed
            tree = sentence.tree.words if sentence.tree else ()
            return key in range(1, len(tree if source is Source.TREE else sentence.words) + 1)
        graph = self._drafts.graph(source)
        return any(e.part == key for e in graph.edges) if key.target else key.var in graph.concepts

    def _survive(self) -> None:
        """After an edit, keep the selection, or else move it to the nearest node that is left."""
        self.hovered, self._pointed = {}, None
        focus = self.focus
        if self.part and not self._exists(Source.OWN, self.part):
            concepts = self._editor.sentence.graph.concepts
            left = next((var for var in self._above if var in concepts), None)
            self.select(Focus(Source.OWN, Part(left)) if left else None)
        elif focus and not self._exists(*focus):
            self.select(None)
        elif focus and focus.source is Source.WORDS:
            self.pick_words(word for word in self.words if self._exists(Source.WORDS, word))
        elif focus:
            self.select(focus)

    def _lights(self, focus: Focus | None) -> Lights:
        if not focus:
            return {}
        source, key = focus
        if isinstance(key, int):
            positions = (
                self._drafts.parsed.positions.get(key, ()) if source is Source.TREE else [key]
            )
            return {**self._by_words(set(positions)), source: {key}}
        assert isinstance(key, Part)
        graph = self._drafts.graph(source)
        words = set(graph.words(key.var))
        if key.target in graph.concepts:
            words.update(graph.words(key.target))
        # Graphs that have been compared answer part by part; the others, by their words.
        lights = self._by_words(words, graphs=not key.target)
        own = key if source is Source.OWN else None
        if source in DRAFTS:
            own = self._drafts.diff(source).to_right.get(key)
            lights[Source.OWN] = {own} if own else set()
        for other in DRAFTS if own else ():
            counterpart = self._drafts.diff(other).to_left.get(own) if own else None
            lights[other] = {counterpart} if counterpart else set()
        lights[source] = {key}
        draft = self._drafts.draft(source) if source in (Source.CONVERTED, Source.DEEP) else None
        if draft and key in draft.evidence:
            lights[Source.TREE].update(draft.evidence[key].words)
        return lights

    def _by_words(self, words: set[int], *, graphs: bool = True) -> Lights:
        positions = self._drafts.parsed.positions
        lights: Lights = {
            Source.WORDS: set(words),
            Source.TREE: {id for id, covered in positions.items() if words.intersection(covered)},
        }
        for source in _GRAPHS if graphs and words else ():
            alignment = self._drafts.graph(source).alignment
            lights[source] = {
                Part(v) for v, covered in alignment.items() if words.intersection(covered)
            }
        return lights
