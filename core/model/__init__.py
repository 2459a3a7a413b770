"""Immutable values: sentences, trees, graphs, document relations and drafts."""

from core.model.draft import Draft, Evidence, Options
from core.model.graph import ALIGNMENT, EMPTY, Edge, Graph, Kind, Part
from core.model.sentence import Block, Relation, Sentence, Status, Tier
from core.model.tree import Token, Tree, Word

__all__ = [
    "ALIGNMENT",
    "EMPTY",
    "Block",
    "Draft",
    "Edge",
    "Evidence",
    "Graph",
    "Kind",
    "Options",
    "Part",
    "Relation",
    "Sentence",
    "Status",
    "Tier",
    "Token",
    "Tree",
    "Word",
]
