"""What agrees, what differs and what is missing between two graphs of one sentence."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from enum import Enum

from core.compare.correspondence import correspond
from core.model.graph import Graph, Kind, Part
from core.model.labels import is_quoted, unquote


class Verdict(Enum):
    SAME = "same"
    DIFFERENT = "different"  # it has a counterpart with another concept, role or value
    EXTRA = "extra"  # it has no counterpart


@dataclass(frozen=True)
class Diff:
    """A draft (left) against a gold graph (right).

    Attributes:
        pairs: draft variable to gold variable, one to one.
        left: a verdict on each node, edge and attribute of the draft, nodes first.
        right: the same for the gold graph; what is EXTRA here is missing from the draft.
        to_right: each draft part that is not EXTRA to its counterpart.
        to_left: the reverse.
        misaligned: the draft variables that both graphs align, but to different words.
    """

    pairs: Mapping[str, str]
    left: Mapping[Part, Verdict]
    right: Mapping[Part, Verdict]
    to_right: Mapping[Part, Part]
    to_left: Mapping[Part, Part]
    misaligned: frozenset[str]

    @property
    def same(self) -> bool:
        """Whether the graphs say the same, alignments and the choice of top aside."""
        return all(v is Verdict.SAME for v in (*self.left.values(), *self.right.values()))


_Key = Callable[[str, str, str], Hashable]


def _same_edge(var: str, role: str, target: str) -> Hashable:
    return var, role.lower(), target


def _same_attribute(var: str, role: str, value: str) -> Hashable:
    """Keywords are the same in any letter case; names are not."""
    return var, role.lower(), unquote(value) if is_quoted(value) else value.lower()


def _same_value(var: str, role: str, value: str) -> Hashable:
    """`:quant 3` answers to `:value 3`, but `:polarity -` does not to `:wiki -`."""
    return var, unquote(value), role if value in ("-", "+") else ""


# Ways to find a counterpart, in order. The first of each list means SAME.
_EDGE_KEYS: list[_Key] = [_same_edge, lambda var, _, target: frozenset((var, target))]
_ATTRIBUTE_KEYS: list[_Key] = [
    _same_attribute,
    lambda var, role, _: (var, role.lower()),
    _same_value,
]


def diff(draft: Graph, gold: Graph, pairs: Mapping[str, str] | None = None) -> Diff:
    """Compare two graphs, pairing their nodes unless `pairs` says how."""
    pairs = correspond(draft, gold) if pairs is None else pairs
    left, right = _all_extra(draft), _all_extra(gold)
    to_right: dict[Part, Part] = {}

    def link(ours: Part, theirs: Part, same: bool) -> None:
        left[ours] = right[theirs] = Verdict.SAME if same else Verdict.DIFFERENT
        to_right[ours] = theirs

    for var, other in pairs.items():
        link(Part(var), Part(other), draft.concepts[var] == gold.concepts[other])
    for attributes, keys in ((False, _EDGE_KEYS), (True, _ATTRIBUTE_KEYS)):
        waiting = {
            part: (pairs[part.var], part.role, part.target if attributes else pairs[part.target])
            for part in _parts(draft, attributes)
            if part.var in pairs and (attributes or part.target in pairs)
        }
        candidates = _parts(gold, attributes)
        for key in keys:
            free: dict[Hashable, list[Part]] = {}
            for part in candidates if waiting else ():
                if right[part] is Verdict.EXTRA:
                    free.setdefault(key(*part), []).append(part)
            for part, renamed in list(waiting.items()):
                if found := free.get(key(*renamed)):
                    link(part, found.pop(0), key is keys[0])
                    del waiting[part]
    misaligned = frozenset(
        var
        for var, other in pairs.items()
        if var in draft.alignment
        and other in gold.alignment
        and draft.alignment[var] != gold.alignment[other]
    )
    return Diff(pairs, left, right, to_right, {v: k for k, v in to_right.items()}, misaligned)


def _all_extra(graph: Graph) -> dict[Part, Verdict]:
    parts = [*map(Part, graph.concepts), *(edge.part for edge in graph.edges)]
    return dict.fromkeys(parts, Verdict.EXTRA)


def _parts(graph: Graph, attributes: bool) -> list[Part]:
    """The attributes, or else the edges, each once."""
    edges = (edge for edge in graph.edges if (edge.kind is Kind.ATTRIBUTE) == attributes)
    return list(dict.fromkeys(edge.part for edge in edges))
