"""The labels behind the network's outputs."""

from dataclasses import dataclass, field
from functools import cached_property

from core.align.matching import shared_start
from core.predict.builtin.labels import FEATURES, label_features

END, UNKNOWN = 0, 1
"""The outputs for the end of a word's stack, and for a label that the network cannot write."""

CAPACITY = {
    "known": 16_384, "concepts": 1_024, "roles": 192, "values": 96,
    "upos": 18, "feats": 256, "lemmas": 320, "deprels": 64,
}  # fmt: skip
"""The size of each list. Outputs are left spare, for the labels of a user's own files."""


@dataclass
class Vocabulary:
    """Lists of labels, whose places are the network's rows and outputs.

    Attributes:
        known: concepts and constants that have a row of their own.
        concepts: those that can be written without being copied from a word.
        values: closed-class attributes, as `:aspect state`.
        lemmas: rules from a form to its lemma.
        wiki: the `:wiki` value of each name in the training data.
    """

    known: list[str] = field(default_factory=list)
    concepts: list[str] = field(default_factory=lambda: ["<end>", "<unknown>"])
    roles: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    upos: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    deprels: list[str] = field(default_factory=list)
    wiki: dict[str, str] = field(default_factory=dict)

    @cached_property
    def index(self) -> dict[str, dict[str, int]]:
        """Each list as a mapping from label to place. Read it only once the lists are final."""
        return {
            name: {label: place for place, label in enumerate(getattr(self, name))}
            for name in CAPACITY
        }

    @cached_property
    def attribute_values(self) -> dict[str, dict[str, int]]:
        """For each attribute, the places of its values."""
        places: dict[str, dict[str, int]] = {}
        for place, label in enumerate(self.values):
            role, _, value = label.partition(" ")
            places.setdefault(role, {})[value] = place
        return places

    def identity(self, label: str) -> int:
        """A label's own row, after those of the features; 0, the empty row, if it has none."""
        place = self.index["known"].get(label)
        return 0 if place is None else FEATURES + place

    def rows(self, label: str) -> tuple[int, ...]:
        """All the rows that describe a chosen label; empty rows for no label."""
        rows = (self.identity(label), *label_features(label))
        return rows if label else (0,) * len(rows)


def lemma_rule(form: str, lemma: str) -> str:
    """How to get a lemma from its form: a case, an ending to remove and one to add."""
    case = "lower" if lemma == lemma.lower() else "keep" if lemma[0] == form[0] else "title"
    form = _cased(form, case)
    shared = shared_start(form, lemma)
    return "\t".join((case, form[shared:].lower(), lemma[shared:]))


def apply_lemma_rule(rule: str, form: str) -> str:
    """The lemma; empty if the rule does not fit this form."""
    case, removed, added = rule.split("\t")
    form = _cased(form, case)
    return form[: len(form) - len(removed)] + added if form.lower().endswith(removed) else ""


def _cased(form: str, case: str) -> str:
    form = form.replace("’", "'")
    return form.lower() if case == "lower" else form.capitalize() if case == "title" else form
