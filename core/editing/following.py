"""Keeping document relations true when the nodes that they name are renamed or deleted."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from core.formats.document import Entry
from core.formats.relations import follow_in_text
from core.model import Block, Graph, Sentence

Fates = Mapping[str, str | None]
"""What became of variables: a new name, or None for a deleted node."""


def fates_of(old: Graph, new: Graph, names: Mapping[str, str]) -> Fates:
    """The variables of `old` that no longer name the same node in `new`."""
    fates = {var: names.get(var, var) for var in old.concepts}
    return {
        var: name if name in new.concepts else None
        for var, name in fates.items()
        if name != var or name not in new.concepts
    }


def follow(sentence: Sentence, fates: Fates) -> Sentence:
    """The sentence with its document relations mended, also in text that does not parse."""
    relations = []
    for relation in sentence.relations:
        source, target = (fates.get(end, end) for end in (relation.source, relation.target))
        if source and target:
            relations.append(relation._replace(source=source, target=target))

    def mended(texts: Mapping[Block, str]) -> dict[Block, str]:
        return {b: follow_in_text(t, fates) if b is Block.DOCUMENT else t for b, t in texts.items()}

    return replace(
        sentence,
        relations=tuple(relations),
        unreadable=mended(sentence.unreadable),
        typed=mended(sentence.typed),
    )


def followers(entries: Sequence[Entry], index: int, fates: Fates) -> Iterator[tuple[int, Fates]]:
    """The other sentences that may name these variables of sentence `index`, each with its share.

    Real files define some variables twice. A mention then means the last definition before it.
    """
    if not fates:
        return
    stem = os.path.commonprefix(list(fates))  # noqa: RUF071
    if len(stem) < 2:  # AMR-style variables: only sentences with a triple are worth reading
        stem = "/ sentence"
    mentions = [n for n, entry in enumerate(entries) if stem in entry.source and n != index]
    for side in ([n for n in mentions if n < index], [n for n in mentions if n > index]):
        live = dict(fates)
        for other in side:
            if any(var in entries[other].source for var in live):
                defined = entries[other].sentence.graph.concepts
                live = {var: name for var, name in live.items() if var not in defined}
                yield other, live
