"""A sentence with everything that changes and undoes together."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from core.model.graph import EMPTY, Graph
from core.model.tree import Tree

_PLACEHOLDERS = frozenset({"ASP", "FILL", "type-NE", "NE-TYPE", "COPULAR-CONSTRUCTION"})
_TRANSLATION = re.compile(r"translation|sent(ence)? gloss|^tr$", re.IGNORECASE)
_ENGLISH = re.compile(r"english|\(eng?\)|^tr$|^translation$", re.IGNORECASE)
# Between words: any space; wide spaces; tabs; any space but one beside an affix's hyphen.
_GAPS = (r"\s+", r"\s*\t\s*|\s{2,}", r" *\t *", r"(?<![-=\s])\s+(?![-=\s])")


class Status(StrEnum):
    DRAFT = "draft"
    IN_PROGRESS = "in-progress"
    ACCEPTED = "accepted"
    FLAGGED = "flagged"


class Block(StrEnum):
    """The blocks of a sentence that can be edited as text."""

    GRAPH = "graph"
    DOCUMENT = "document"


class Relation(NamedTuple):
    """A document-level triple: `Relation(":coref", "s1p", ":same-entity", "s2p")`."""

    group: str
    source: str
    role: str
    target: str


class Tier(NamedTuple):
    """A line beside `Words:`, such as glosses or a translation, with its spacing."""

    name: str
    text: str

    @property
    def is_translation(self) -> bool:
        return bool(_TRANSLATION.search(self.name))

    @property
    def is_running_text(self) -> bool:
        """True for a translation or the sentence itself, which do not go word by word."""
        return self.is_translation or self.name.lower() == "sentence"

    def cells(self, count: int) -> list[str] | None:
        """One item per word, or None where the tier does not divide into `count` items."""
        if self.is_running_text:
            return None
        for gap in _GAPS:
            cells = re.split(gap, self.text)
            if len(cells) == count:
                return cells
        return None


@dataclass(frozen=True)
class Sentence:
    """One sentence of a document. Change it with `dataclasses.replace`.

    Attributes:
        words: the `Words:` line. Alignments count them from 1.
        number: the N of `snt`N, which new variables carry.
        meta: the `meta-info` fields, such as `sent_id`, `status` and `lang`.
        unreadable: the text of blocks that could not be read whole from the file. `graph` and
            `relations` then hold what could be made out, to look at but not to score or export.
        typed: text that the annotator typed for a block and that does not parse yet.
        comments: the comment lines in readable blocks, with their `#`.
    """

    words: tuple[str, ...]
    number: int = 1
    meta: Mapping[str, str] = field(default_factory=dict)
    tiers: tuple[Tier, ...] = ()
    graph: Graph = EMPTY
    relations: tuple[Relation, ...] = ()
    tree: Tree | None = None
    unreadable: Mapping[Block, str] = field(default_factory=dict)
    typed: Mapping[Block, str] = field(default_factory=dict)
    comments: Mapping[Block, tuple[str, ...]] = field(default_factory=dict)

    @property
    def sent_id(self) -> str:
        return self.meta.get("sent_id", "")

    @property
    def label(self) -> str:
        """What messages call this sentence."""
        return f"snt{self.number} ({self.sent_id})" if self.sent_id else f"snt{self.number}"

    @property
    def status(self) -> str:
        """One of Status, or empty where the file says nothing."""
        return self.meta.get("status", "").lower()

    @property
    def text(self) -> str:
        """The running text: the `Sentence` tier, else the words."""
        tiers = (tier.text for tier in self.tiers if tier.name.lower() == "sentence")
        return next(tiers, "") or " ".join(self.words)

    @property
    def english(self) -> str | None:
        """The English translation, from a tier or from the tree's `# text_en`."""
        for tier in self.tiers:
            if tier.is_translation and tier.text and _ENGLISH.search(tier.name):
                return tier.text
        return self.tree.comment("text_en") if self.tree else None

    @cached_property
    def positions(self) -> Mapping[int, tuple[int, ...]]:
        """Each tree word's positions in `words`; the two may be tokenised differently."""
        return self.tree.positions(self.words) if self.tree else {}

    def with_meta(self, **fields: str) -> Sentence:
        """The sentence with these `meta-info` fields set; an empty value removes its field."""
        meta = {**self.meta, **fields}
        return replace(self, meta={k: v for k, v in meta.items() if v or k not in fields})

    def with_draft(self, graph: Graph) -> Sentence:
        """The sentence as a machine writes it: its words and tiers, this graph, and `draft`."""
        meta = {key: self.meta[key] for key in ("sent_id", "lang") if key in self.meta}
        meta["status"] = Status.DRAFT
        return Sentence(self.words, self.number, meta, self.tiers, graph, tree=self.tree)

    @property
    def why_not_gold(self) -> str | None:
        """None for finished work; otherwise the reason, in a few words."""
        if Block.GRAPH in self.unreadable:
            return "its graph cannot be read"
        if not self.graph:
            return "it has no graph"
        if self.status:
            return None if self.status == Status.ACCEPTED else f"its status is {self.status}"
        labels = [*self.graph.concepts.values(), *(edge.target for edge in self.graph.edges)]
        for label in labels:
            if label in _PLACEHOLDERS or label.startswith("MS-"):
                return f"it holds a converter's placeholder, {label}"
        return None
