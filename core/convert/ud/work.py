"""The tree while it turns into a graph.

Every word starts as a node under its head's node, by an edge with no role. Rules then absorb
function words, rename and label the others, and add the nodes that no word spells out. So there
is a connected graph after every rule, whichever rules are switched off.

Each change takes `*read`, the words and features that led to it, and `guess`, which marks it for
the annotator to review.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from core.convert.ud.wordlists import WordLists
from core.model import Options, Word

if TYPE_CHECKING:
    from core.convert.ud.rule import Rule
    from core.lexicon.roleset import Roleset

    Why = tuple[Rule, tuple["Node | str", ...], bool]
    """The rule that made a change, what it read, and whether it guessed."""

Entry = tuple[str, str, str, Mapping[str, str], str, Mapping[str, str]]
"""A word as rules read it: its lemma, key, concept, lists, rel and feats."""

_NO_WORD = Word(0, "", upos="", deprel="")
_NO_ENTRY: Entry = ("", "", "thing", {}, "", {})


class Node:
    """A word, or a node that a rule added, which has the id 0.

    Syntax, which rules may tidy before they read it:
        key: the lowercase lemma. lists: the word lists that hold it, with its values.
        head, deps, rel, deprel: its place in the tree. markers: its adpositions or conjunctions.

    What rules have found out:
        kind: person, organization, place, time or quantity, where known.
        value: the number that it spells.
        event: the node for the clause that it heads: itself, or a predicate such as have-mod-91.
        subject, passive, finite: of that clause. gap: the participant that is its noun.
        modalised: whether the verb above gives that clause its modality. sense: its roleset.
        slot: for a core participant: subject, only, object, recipient, clause or predicate.

    The graph:
        parent, role: the edge that leads to it.
        top: the outermost node of its phrase, whose edge is the phrase's edge.
        group: the `and` or `or` of which it is the first member.
        extra: the ids of further words that it is aligned to.
        into: the node that absorbed it, and with it its children.
        same: the node that it is another mention of; its edge then leads there.
    """

    __slots__ = (
        "attributes", "concept", "deprel", "deps", "enhanced", "event", "extra", "fate", "feats",
        "finite", "form", "gap", "group", "head", "id", "into", "key", "kind", "lemma", "lists",
        "markers", "misc", "modalised", "parent", "passive", "rel", "role", "role_why", "same",
        "sense", "slot", "subject", "top", "upos", "value", "why",
    )  # fmt: skip

    def __init__(self, word: Word = _NO_WORD, entry: Entry = _NO_ENTRY):
        self.id, self.form, _, self.upos, _, _, _, self.deprel, self.enhanced, self.misc = word
        self.lemma, self.key, self.concept, self.lists, self.rel, self.feats = entry
        self.head: Node | None = None
        self.deps: list[Node] = []
        self.markers: tuple[Node, ...] = ()

        self.kind = self.value = self.slot = ""
        self.event: Node | None = None
        self.subject: Node | None = None
        self.gap: Node | None = None
        self.passive = self.finite = self.modalised = False
        self.sense: Roleset | None = None

        self.parent: Node | None = None
        self.role = ""
        self.top = self
        self.group: Node | None = None
        self.extra: tuple[int, ...] = ()
        self.into: Node | None = None
        self.same: Node | None = None
        self.attributes: dict[str, tuple[str, Why]] | None = None
        self.why: Why | None = None
        self.role_why: Why | None = None
        self.fate: Why | None = None

    def dep(self, *rels: str) -> Node | None:
        """The first dependent by one of these relations, absorbed or not."""
        for dep in self.deps:
            if dep.rel in rels:
                return dep
        return None

    def live(self, *rels: str) -> list[Node]:
        """The dependents that have not been absorbed, by these relations or by any."""
        return [dep for dep in self.deps if not dep.into and (not rels or dep.rel in rels)]

    def has(self, feature: str, value: str) -> bool:
        return value in self.feats.get(feature, "")

    def feature(self, name: str) -> str:
        """A feature as evidence shows it: `Tense=Past`."""
        return f"{name}={self.feats.get(name, '_')}"

    def attribute(self, role: str) -> str:
        return self.attributes[role][0] if self.attributes and role in self.attributes else ""

    @property
    def referent(self) -> Node:
        """The node that stands for this one in the graph."""
        node = self
        while other := node.into or node.same:
            node = other
        return node


class Work:
    """One sentence under conversion.

    Attributes:
        words: the tree's words, in order. nodes: those and all added nodes.
        events: the words that head an event or a state. states: those that no word heads.
        numerals: the words that were given a value.
        nowhere: what the root hangs from.
        reshaped: whether a word's relation has changed since rules were last chosen for it.
    """

    rule: Rule

    def __init__(self, words: list[Node], nowhere: Node, lists: WordLists, options: Options):
        self.words, self.nodes, self.nowhere = words, words[:], nowhere
        self.lists, self.options = lists, options
        self.events: list[Node] = []
        self.states: list[Node] = []
        self.numerals: list[Node] = []
        self.notes: list[str] = []
        self.reshaped = False

    def absorb(self, word: Node, into: Node, *read: Node | str, align: bool = False) -> None:
        """Leave a word without a node of its own; `into` takes its children, and its place if
        `align` is set."""
        if word.into or into.referent is word:
            return
        word.into, word.fate = into, (self.rule, (word, into, *read), False)
        if align:
            into.extra += (word.id, *word.extra)

    def merge(self, word: Node, antecedent: Node, *read: Node | str, guess: bool = False) -> None:
        """Make a word another mention of its antecedent: a re-entrancy."""
        if antecedent.referent is not word:
            word.same, word.fate = antecedent, (self.rule, (word, antecedent, *read), guess)

    def name(self, node: Node, concept: str, *read: Node | str, guess: bool = False) -> None:
        node.concept, node.why = concept, (self.rule, (node, *read), guess)

    def label(self, word: Node, role: str, *read: Node | str, guess: bool = False) -> None:
        """Give a word's phrase its role."""
        top = word.top
        top.role, top.role_why = role, (self.rule, (word, *read), guess)

    def attach(
        self, node: Node, parent: Node, role: str, *read: Node | str, guess: bool = False
    ) -> None:
        node.parent, node.role, node.role_why = parent, role, (self.rule, read, guess)

    def set(
        self, node: Node, role: str, value: str, *read: Node | str, guess: bool = False
    ) -> None:
        if node.attributes is None:
            node.attributes = {}
        node.attributes[role] = (value, (self.rule, read, guess))

    def add(
        self, parent: Node, role: str, concept: str, *read: Node | str, words: tuple[int, ...] = ()
    ) -> Node:
        """A new node under `parent`, aligned to `words`."""
        node = Node()
        node.concept, node.parent, node.role, node.extra = concept, parent, role, words
        node.why = node.role_why = (self.rule, read, False)
        self.nodes.append(node)
        return node

    def add_state(self, parent: Node, role: str, concept: str, *read: Node | str) -> Node:
        """A new abstract predicate, such as have-role-91, under one of its participants."""
        node = self.add(parent, role, concept, *read)
        node.event = node
        self.states.append(node)
        return node

    def wrap(self, word: Node, inner: Node, concept: str, role: str, *read: Node | str) -> Node:
        """A new node that takes the edge of `inner`, a node of this word's phrase, and holds it."""
        outer = self.add(inner.parent or self.nowhere, inner.role, concept, word, *read)
        outer.role_why = inner.role_why
        self.attach(inner, outer, role, word, *read)
        if word.top is inner:
            word.top = outer
        return outer

    def link(self, source: Node, role: str, target: Node, *read: Node | str) -> Node:
        """A further edge to a node that exists."""
        mention = self.add(source, role, "thing", *read)
        mention.same = target
        return mention

    def supply(self, word: Node, rel: str, antecedent: Node | None, *read: Node | str) -> Node:
        """Give a clause a participant that it leaves unsaid, for the rules on roles to label."""
        node = self.add(word.event or word, "", "thing", word, *read)
        node.head, node.rel, node.deprel, node.same = word, rel, rel, antecedent
        word.deps.insert(0, node)
        if rel == "nsubj":
            word.subject = node
        return node

    def move(self, word: Node, head: Node, deprel: str) -> None:
        """Hang a word from another head in the tree."""
        if word.head:
            word.head.deps.remove(word)
        head.deps.append(word)
        head.deps.sort(key=lambda dep: dep.id)
        word.head = word.top.parent = head
        word.deprel, word.rel = deprel, deprel.partition(":")[0]
        self.reshaped = True

    def promote(self, word: Node, deprel: str, keep: tuple[str, ...] = ()) -> None:
        """Put a word in its head's place, with that head as its `deprel`.

        The word takes over the head's other dependents, except those by a relation in `keep`.
        """
        head = word.head
        assert head is not None and head.head is not None
        self.move(word, head.head, head.deprel)
        for dep in head.deps[:]:
            if dep.rel not in keep:
                self.move(dep, word, dep.deprel)
        self.move(head, word, deprel)

    def release(self) -> None:
        """Cut the nodes' links, so that they are freed at once and not by the garbage collector."""
        for node in (self.nowhere, *self.nodes):
            node.head = node.parent = node.event = node.subject = node.gap = node.group = None
            node.into = node.same = node.why = node.role_why = node.fate = node.attributes = None
            del node.top, node.deps


@lru_cache(maxsize=1 << 16)
def spell(lemma: str) -> str:
    """A lemma as a concept: lowercase letters, digits and hyphens. Empty if no letter leads."""
    text = unicodedata.normalize("NFC", lemma.lower())
    if text.isalpha():
        return text
    kept = (
        char if char.isalpha() or char in "0123456789" or _is_mark(char) else "-"
        for char in re.sub(r"[.'’]", "", text)
    )
    concept = re.sub("-+", "-", "".join(kept)).strip("-")
    return concept if concept[:1].isalpha() else ""


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")
