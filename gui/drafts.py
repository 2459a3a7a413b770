"""The current sentence's tree and drafts, and how each draft differs from the annotator's graph."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import Enum
from functools import lru_cache

from PySide6.QtCore import QObject

from core.compare.diff import Diff, diff
from core.convert import surface, ud
from core.errors import TriptychError
from core.model import EMPTY, Draft, Graph, Sentence, Tree
from core.predict.proposals import Proposal
from gui.editor import NO_SENTENCE, Editor
from gui.predictions import Predictions


class Source(Enum):
    """The things that the panes show."""

    WORDS = "words"
    TREE = "tree"
    CONVERTED = "converted"
    DEEP = "deep"
    PREDICTED = "predicted"
    OWN = "own"


DRAFTS = (Source.CONVERTED, Source.PREDICTED)
_REMEMBERED = 16
remembered_diff = lru_cache(maxsize=8)(diff)


class Drafts(QObject):
    """Conversions are made on demand; predictions come from the worker when they are ready.

    Attributes:
        parsed: the current sentence with its own tree, or else with a parser's, if there is one.
        engaged: says whether the annotator has begun to point at or change this sentence.
        disabled: for CONVERTED and DEEP, the rules that are switched off.
        stand_ins: what to show in a draft's pane instead, such as another annotator's graph.
        hidden: blind mode, in which there are no drafts at all.

    Call `editor.refresh()` after changing any of the last three.
    """

    def __init__(self, editor: Editor, predictions: Predictions):
        super().__init__(editor)
        self._editor, self._predictions = editor, predictions
        self.parsed = NO_SENTENCE
        self.proposal: Proposal | None = None
        self.disabled = {Source.CONVERTED: frozenset[str](), Source.DEEP: frozenset[str]()}
        self.stand_ins: dict[Source, Callable[[], Draft | TriptychError]] = {}
        self.hidden = False
        self.engaged: Callable[[], bool] = lambda: False
        self._start: Graph | None = None
        self._inputs: object = None
        self._converted: dict[Hashable, Draft | TriptychError] = {}
        editor.changing.connect(self._update)
        editor.starting_draft = self._starting_graph

    def _update(self) -> None:
        sentence = self._editor.stored
        self.proposal = self._predictions.of(sentence)
        self.parsed = self._parsed(sentence)
        if self._inputs != (inputs := self._inputs_of(self.parsed)):
            self._inputs, self._start = inputs, None

    def _parsed(self, sentence: Sentence) -> Sentence:
        if sentence.tree and sentence.tree.is_parsed:
            return sentence
        proposal = self._predictions.of(sentence)
        made = proposal.tree if proposal else None
        return replace(sentence, tree=made if isinstance(made, Tree) else None)

    def _inputs_of(self, sentence: Sentence) -> Hashable:
        return sentence.words, sentence.number, sentence.tree, self._editor.options_for(sentence)

    def reconvert(self) -> None:
        """Make all drafts anew, because a word list has changed."""
        self._inputs = None
        self._converted.clear()
        self._predictions.forget()

    def preview(self, sentence: Sentence) -> tuple[Tree | None, dict[Source, Draft]]:
        """The tree and the drafts that another sentence would show, as far as they are known."""
        parsed, proposal = self._parsed(sentence), self._predictions.of(sentence)
        converted = self._convert(parsed, Source.CONVERTED, self.disabled[Source.CONVERTED])
        drafts = {
            Source.CONVERTED: converted,
            Source.PREDICTED: proposal and proposal.predicted,
            Source.OWN: Draft(sentence.graph)
            if sentence.graph
            else (proposal and proposal.merged) or converted,
        }
        return parsed.tree, {s: d for s, d in drafts.items() if isinstance(d, Draft) and d.graph}

    def outcome(self, source: Source) -> Draft | TriptychError | None:
        """A draft, or why there is none; None while it waits for the worker or for a tree."""
        if self.hidden:
            return TriptychError("Drafts are hidden in blind mode.")
        if source in self.stand_ins:
            return self.stand_ins[source]()
        if source is Source.PREDICTED:
            return self.proposal.predicted if self.proposal else None
        return self.conversion(source, self.disabled[source])

    def conversion(self, source: Source, disabled: frozenset[str]) -> Draft | TriptychError | None:
        """The CONVERTED or DEEP draft without these rules."""
        return self._convert(self.parsed, source, disabled)

    def _convert(
        self, sentence: Sentence, source: Source, disabled: frozenset[str]
    ) -> Draft | TriptychError | None:
        if not sentence.tree:
            return None
        key = self._inputs_of(sentence), source, disabled
        known = self._converted.pop(key, None)
        if known is None:
            convert = ud.convert if source is Source.CONVERTED else surface.deep_draft
            try:
                known = convert(sentence, self._editor.options_for(sentence), disabled)
            except TriptychError as error:
                known = error
        self._converted[key] = known
        if len(self._converted) > _REMEMBERED:
            del self._converted[next(iter(self._converted))]
        return known

    def draft(self, source: Source) -> Draft | None:
        outcome = self.outcome(source)
        return outcome if isinstance(outcome, Draft) else None

    @property
    def merged(self) -> Draft | None:
        """What a new sentence starts from: the merged draft, or until it comes the conversion."""
        if self.hidden or self.stand_ins:
            return None
        if self.proposal and self.proposal.merged and self.proposal.merged.graph:
            return self.proposal.merged
        conversion = self.conversion(Source.CONVERTED, frozenset())
        return conversion if isinstance(conversion, Draft) else self.draft(Source.PREDICTED)

    def _starting_graph(self) -> Graph | None:
        """Once the annotator is at work on it, a late prediction does not replace it."""
        merged = self.merged
        if not (merged and self._start and self.engaged()):
            self._start = merged.graph if merged else None
        return self._start

    def graph(self, source: Source) -> Graph:
        if source is Source.OWN:
            return self._editor.sentence.graph
        return draft.graph if (draft := self.draft(source)) else EMPTY

    def diff(self, source: Source) -> Diff:
        """A draft (left) against the annotator's graph (right)."""
        return remembered_diff(self.graph(source), self._editor.sentence.graph)

    def with_tree(self, sentence: Sentence) -> Sentence:
        """A version of the current sentence, with the tree that is in view.

        In blind mode it has none, or suggestions would give the conversion away node by node.
        """
        if self.hidden:
            return replace(sentence, tree=None)
        return replace(sentence, tree=self.parsed.tree) if sentence is not self.parsed else sentence
