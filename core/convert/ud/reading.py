"""From a tree, however a user or a parser left it, to the nodes that rules work on."""

from collections.abc import Mapping
from functools import lru_cache

from core.convert.ud.wordlists import WordLists
from core.convert.ud.work import Node, Work, spell
from core.model import Options, Tree


def read_tree(tree: Tree, lists: WordLists, options: Options, use_lemmas: bool = True) -> Work:
    """One node for each word, all under a single root."""
    nowhere = Node()
    words = []
    for word in tree.words:
        _, form, lemma, upos, _, _, _, deprel, _, _ = word
        if lemma == "_" or not use_lemmas:
            lemma = form
        key, concept, found = _look_up(lists, form, lemma, upos == "VERB")
        entry = (lemma, key, concept, found, deprel.partition(":")[0], word.features)
        words.append(Node(word, entry))
    heads = [nowhere, *words]
    for node, word in zip(words, tree.words, strict=True):
        if 0 <= word.head < len(heads):
            node.head = node.parent = head = heads[word.head]
            head.deps.append(node)
    work = Work(words, nowhere, lists, options)
    if len(nowhere.deps) != 1 or len(_under(nowhere)) <= len(words):
        _repair(work)
    return work


@lru_cache(maxsize=1 << 16)
def _look_up(
    lists: WordLists, form: str, lemma: str, is_verb: bool
) -> tuple[str, str, Mapping[str, str]]:
    """A word's key, concept and lists. Verbs go by lemma alone: "found" is not "to found"."""
    key, text = lemma.lower().replace(" ", "_"), form.lower()
    found = lists.about(key)
    if text != key and (by_form := lists.about(text)):
        if not is_verb:
            found = {**by_form, **found}
        elif "modals" in by_form:  # "going to", but not "go to"
            found = {**found, "modals": by_form["modals"]}
    return key, spell(lemma), found


def _under(node: Node) -> list[Node]:
    reached = [node]
    for each in reached:
        reached += each.deps
    return reached


def _repair(work: Work) -> None:
    """Join further roots, words without a head and cycles to the first root."""
    for word in work.words:
        if word not in _under(work.nowhere):
            seen = []
            while word.head and word not in seen:
                seen.append(word)
                word = word.head
            work.move(word, work.nowhere, word.deprel)
            work.notes.append(
                f"“{word.form}” (word {word.id}) is not connected to the tree's root."
            )
    roots = work.nowhere.deps[:]
    first = min(roots, key=lambda root: (root.upos == "PUNCT", root.rel != "root"), default=None)
    for root in roots:
        if first and root is not first:
            if root.rel == "root":
                work.notes.append(f"“{root.form}” (word {root.id}) is a second root of the tree.")
            work.move(root, first, "parataxis" if root.rel == "root" else root.deprel)
