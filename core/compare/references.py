"""Which node a variable in a document-level relation means."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from core.lexicon.inventory import standard_labels
from core.model import Relation, Sentence


class Node(NamedTuple):
    """A variable, and the index of the sentence that defines it."""

    sentence: int
    var: str


class Link(NamedTuple):
    """A Relation in the release's spelling, each end a Node or else a constant."""

    group: str
    source: Node | str
    role: str
    target: Node | str


class References:
    """Real files define some variables twice. A mention means the last definition up to it."""

    def __init__(self, sentences: Sequence[Sentence]):
        self._homes: dict[str, list[int]] = {}
        for index, sentence in enumerate(sentences):
            for var in sentence.graph.concepts:
                self._homes.setdefault(var, []).append(index)

    def end(self, name: str, index: int) -> Node | str:
        """What a name means in sentence `index`."""
        if homes := self._homes.get(name):
            return Node(homes[max(0, bisect_right(homes, index) - 1)], name)
        return standard_labels().standard_constant(name)

    def link(self, relation: Relation, index: int) -> Link:
        group, source, role, target = relation
        role = standard_labels().standard_relation(group, role)
        return Link(group, self.end(source, index), role, self.end(target, index))
