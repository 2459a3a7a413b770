"""Enhanced dependencies (the DEPS column), kept true when the basic tree is edited."""

import re
from collections.abc import Iterable

from core.model import Tree, Word

Dependency = tuple[str, str]
"""A head, which may be an empty node such as `8.1`, and a relation."""

_MARKERS = ("case", "mark", "cc")


def read(column: str) -> list[Dependency]:
    items = (item.partition(":") for item in column.split("|") if item != "_")
    return [(head, relation) for head, _, relation in items]


def write(dependencies: Iterable[Dependency]) -> str:
    """The column: each dependency once, sorted by head."""
    ordered = sorted(set(dependencies), key=lambda d: ([*map(int, re.findall(r"\d+", d[0]))], d[1]))
    return "|".join(f"{head}:{relation}" for head, relation in ordered) or "_"


def subtree(tree: Tree, id: int) -> set[int]:
    """A word and all below it."""
    found, queue = {id}, [id]
    for head in queue:
        below = [word.id for word in tree.children(head) if word.id not in found]
        found.update(below)
        queue += below
    return found


def reattached(tree: Tree, new: Word) -> list[Word]:
    """The tree's words, after one has been given another head or relation.

    Shared subjects, control and relative clauses were all inferred from the old attachment, so
    every enhanced dependency that enters or leaves the word's phrase goes with it. A change of
    subtype alone leaves them standing.
    """
    old = tree.word(new.id)
    moved = (old.head, old.relation) != (new.head, new.relation)
    phrase = {str(id) for id in subtree(tree, new.id)}
    antecedents = {head for head, relation in read(old.deps) if relation == "ref"}

    def follow(word: Word, head: str, relation: str) -> Dependency | None:
        own = word.id == new.id
        if head == str(old.head) and relation.partition(":")[0] == old.relation:
            conjunct = word.head == new.id and word.relation == "conj"
            if own or (conjunct and new.relation not in ("conj", "root")):
                marker = (
                    relation.removeprefix(old.deprel) if relation.startswith(old.deprel) else ""
                )
                return str(new.head), new.deprel + marker * (new.relation == old.relation)
            if str(word.id) in antecedents:
                return None if moved else (head, new.deprel)
        crosses = (str(word.id) in phrase) != (head in phrase)
        if moved and crosses and (own or head.isdecimal()):
            return (head, relation) if word.id != new.id and head == str(word.head) else None
        if moved and word.id == old.head and old.relation in _MARKERS:
            return head, relation.removesuffix(f":{old.lemma.lower()}")
        return head, relation

    words = []
    for word in tree.words:
        before = read(word.deps)
        word = new if word.id == new.id else word
        after = [kept for dependency in before if (kept := follow(word, *dependency))]
        if after != before or (before and word is new and moved):
            if word.head >= 0 and not any(
                head == str(word.head) or relation == "ref" or "." in head
                for head, relation in after
            ):
                after.append((str(word.head), word.deprel))
            word = word._replace(deps=write(after))
        words.append(word)
    return words


def with_marker_renamed(head: Word, marker: Word, lemma: str) -> Word:
    """`obl:in` is named after its case marker's lemma, and follows it."""
    old, new = (":" + "_".join(text.lower().split()) for text in (marker.lemma, lemma))
    if marker.relation not in _MARKERS or old not in head.deps:
        return head
    new = new if lemma != "_" and re.fullmatch(r":\w+", new) else ""
    renamed = (
        (id, relation.removesuffix(old) + new if relation.endswith(old) else relation)
        for id, relation in read(head.deps)
    )
    return head._replace(deps=write(renamed))
