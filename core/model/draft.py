"""A graph that a machine proposes, with its reasons."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from core.model.graph import Graph, Part
from core.model.tree import Tree


@dataclass(frozen=True)
class Options:
    """What kind of graph is wanted. `lang` is a UD language code, or None if unknown."""

    lang: str | None = None
    roles: Literal["numbered", "generic"] = "numbered"
    style: Literal["full", "partial"] = "full"


class Evidence(NamedTuple):
    """Why a part of a draft is as it is.

    Attributes:
        rule: the name of the rule or model that made it.
        reason: one sentence for the annotator.
        words: the ids of the tree words that were read.
        features: what was read of them, such as `Tense=Past`.
        confidence: the probability that it is right, where a model gives one.
        alternatives: runner-up concepts, roles or values, likeliest first.
    """

    rule: str = ""
    reason: str = ""
    words: tuple[int, ...] = ()
    features: tuple[str, ...] = ()
    confidence: float | None = None
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Draft:
    """A proposed graph, aligned to its sentence's words and with that sentence's variables.

    Attributes:
        evidence: for nodes, edges and attributes.
        fates: for each tree word without a node of its own, the rule that absorbed or dropped it.
        notes: what the annotator should know, such as a repair or a lost content word.
        tree: the tree, if the predictor had to make one.
        translation: the English text, if the predictor parsed a translation.
    """

    graph: Graph
    evidence: Mapping[Part, Evidence] = field(default_factory=dict)
    fates: Mapping[int, Evidence] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    tree: Tree | None = None
    translation: str | None = None
