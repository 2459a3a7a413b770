"""Coreference chains and the temporal and modal dependency structures of a stretch of text."""

from collections.abc import Iterator
from typing import NamedTuple

from core.discourse.mentions import Mention, mention_of
from core.formats.document import Document
from core.lexicon.inventory import standard_labels
from core.model import Relation

IDENTITY = (":same-entity", ":same-event")


class Link(NamedTuple):
    """A relation with its ends looked up."""

    relation: Relation
    source: Mention
    target: Mention

    @property
    def spoken(self) -> tuple[Mention, Mention]:
        """The ends in the order that reads true as English: (A :after B) says “B after A”."""
        if self.relation.group in (":temporal", ":coref"):
            return self.target, self.source
        return self.source, self.target


class Branch(NamedTuple):
    """A row of a structure written as an outline. `again` marks a node that has a row above."""

    depth: int
    role: str
    mention: Mention
    again: bool = False


def link_of(document: Document, index: int, relation: Relation) -> Link:
    source, target = (
        mention_of(document, index, end) for end in (relation.source, relation.target)
    )
    return Link(relation, source, target)


def links_in(document: Document, index: int) -> list[Link]:
    """A sentence's relations, in written order."""
    return [link_of(document, index, relation) for relation in document[index].relations]


def links_around(document: Document, index: int, reach: int) -> list[Link]:
    """The relations of the sentences up to `reach` before and after one."""
    places = range(max(index - reach, 0), min(index + reach + 1, len(document)))
    return [link for place in places for link in links_in(document, place)]


def chains(links: list[Link], index: int) -> list[list[Branch]]:
    """The mentions of each referent in text order, and each subset relation as a pair.

    Those that come nearest to sentence `index` stand first.
    """
    chain_of: dict[Mention, list[Mention]] = {}
    subsets = []
    for relation, source, target in links:
        if relation.group != ":coref":
            continue
        if relation.role not in IDENTITY:
            subsets.append([Branch(0, "", source), Branch(1, relation.role, target)])
            continue
        first, second = (chain_of.setdefault(end, [end]) for end in (source, target))
        if first is not second:
            first += second
            chain_of.update(dict.fromkeys(second, first))
    distinct = {id(chain): sorted(chain, key=lambda m: m.place) for chain in chain_of.values()}
    found = [
        [Branch(depth, "", mention) for depth, mention in enumerate(chain)]
        for chain in sorted(distinct.values(), key=lambda chain: chain[0].place)
    ]
    return sorted(found + subsets, key=lambda c: min(abs(b.mention.place - index) for b in c))


def outline(links: list[Link], group: str) -> list[Branch]:
    """A group's relations as trees under their roots, each relation once."""
    spell = standard_labels().standard_relation
    below: dict[Mention, dict[tuple[str, Mention], None]] = {}
    for relation, source, target in links:
        if relation.group == group:
            below.setdefault(source, {})[spell(group, relation.role), target] = None
    dependents = {target for branches in below.values() for _, target in branches}
    seen: set[Mention] = set()

    def walk(top: Mention) -> Iterator[Branch]:
        stack = [Branch(0, "", top)]
        while stack:
            depth, role, mention, _ = stack.pop()
            yield Branch(depth, role, mention, mention in seen)
            if mention not in seen:
                seen.add(mention)
                stack += [Branch(depth + 1, *branch) for branch in below.get(mention, ())][::-1]

    # Nodes on a cycle have no root above them, so they come last.
    tops = sorted(below, key=lambda mention: (mention in dependents, mention.place))
    return [branch for top in tops if top not in seen for branch in walk(top)]
