"""The structure that the deep rules work on: a copy of the tree that remembers each change."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from core.model import Evidence, Tree, Word

SUBJECTS = ("nsubj", "csubj")
UNCHANGED = Evidence("tree", "As it is in the tree.")


@dataclass
class Node:
    """A word that is still there, or an inserted pronoun, whose id is past the last word's.

    Attributes:
        absorbed: the ids of the function words that this node stands for as well.
    """

    word: Word
    head: int
    label: str
    features: dict[str, str]
    why: Evidence = UNCHANGED
    why_label: Evidence = UNCHANGED
    why_features: dict[str, Evidence] = field(default_factory=dict)
    absorbed: list[int] = field(default_factory=list)


class Structure:
    """Every word as a node with its UD relation and features, until a rule changes that.

    Attributes:
        rule: the name of the rule that is running, which signs the changes.
        fates: why each removed word was removed.
    """

    def __init__(self, tree: Tree, lang: str | None):
        self.tree, self.lang, self.rule = tree, lang, ""
        self.fates: dict[int, Evidence] = {}
        self.nodes = {w.id: Node(w, w.head, w.deprel, dict(w.features)) for w in tree.words}
        self.root = self.nodes[(tree.children(0) or tree.words)[0].id]
        self.root.head, self.root.label = 0, "ROOT"
        self._children: dict[int, list[Node]] = {}
        self._adopt(self.root)
        for node in self.nodes.values():
            if node.word.id not in self._children:  # a second root, or a word in a cycle
                node.head = self.root.word.id
                self._children[node.head].append(node)
                self._adopt(node)

    def _adopt(self, top: Node) -> None:
        queue = [top]
        for node in queue:
            self._children[node.word.id] = children = [
                self.nodes[word.id]
                for word in self.tree.children(node.word.id)
                if word.id not in self._children and word.id != node.word.id
            ]
            queue += children

    def children(self, node: Node, *relations: str) -> list[Node]:
        """A node's remaining dependents, or only those with these universal relations."""
        children = self._children[node.word.id]
        return [c for c in children if not relations or c.word.relation in relations]

    def having(self, *relations: str) -> Iterator[Node]:
        """The remaining nodes, the root aside, with these universal relations."""
        for node in list(self.nodes.values()):
            if node.word.relation in relations and node is not self.root:
                yield node

    def is_leaf(self, node: Node) -> bool:
        """Only a word without a dependent in the tree can be removed."""
        return not self.tree.children(node.word.id) and not self.children(node)

    def leaves(self, *relations: str) -> Iterator[Node]:
        return filter(self.is_leaf, self.having(*relations))

    def governor(self, node: Node) -> Node:
        return self.nodes[node.head]

    def helpers(self, node: Node) -> list[Word]:
        """A predicate's auxiliaries and copula, whether they have been removed or not."""
        return [w for w in self.tree.children(node.word.id) if w.relation in ("aux", "cop")]

    def evidence(self, reason: str, *words: Word, features: tuple[str, ...] = ()) -> Evidence:
        return Evidence(self.rule, reason, tuple(word.id for word in words), features)

    def label(self, node: Node, label: str, reason: str, *also: Word) -> None:
        node.label = label
        node.why_label = self.evidence(reason, node.word, *also, features=(node.word.deprel,))

    def mark(self, node: Node, name: str, value: str, reason: str, source: Word) -> None:
        """Set a feature that is read from the word `source`."""
        node.features[name] = value
        read = (f"{name}={source.features[name]}",) if name in source.features else ()
        node.why_features[name] = self.evidence(reason, source, features=read)

    def remove(self, node: Node, reason: str, *, absorb: bool = False) -> None:
        """Drop a leaf; with `absorb`, its governor is aligned to it."""
        governor = self.governor(node)
        self._children[node.head].remove(node)
        del self.nodes[node.word.id]
        if absorb:
            governor.absorbed.append(node.word.id)
        self.fates[node.word.id] = self.evidence(
            reason, node.word, governor.word, features=(node.word.deprel,)
        )

    def insert_subject(self, verb: Node, features: dict[str, str], why: Evidence) -> None:
        id = max(len(self.tree.words), *self.nodes) + 1
        word = Word(id, "_", upos="PRON", head=verb.word.id, deprel="nsubj")
        node = Node(word, word.head, "A1", features, why, why, dict.fromkeys(features, why))
        self.nodes[id], self._children[id] = node, []
        self._children[word.head].append(node)

    def is_inserted(self, node: Node) -> bool:
        return node.word.id > len(self.tree.words)


def has(word: Word, name: str, value: str) -> bool:
    """Whether a feature has this value, alone or among several (`PronType=Int,Rel`)."""
    return value in (word.features.get(name) or "").split(",")


def lemma(word: Word) -> str:
    """The lemma, or the form in a tree without lemmas."""
    return word.form if word.lemma == "_" else word.lemma


def is_finite(word: Word) -> bool:
    """Some treebanks give finite verbs a mood or a tense but no `VerbForm`."""
    features = word.features
    if "VerbForm" in features:
        return features["VerbForm"] == "Fin"
    return word.upos in ("VERB", "AUX") and ("Mood" in features or "Person" in features)
