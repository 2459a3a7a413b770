"""The sentences of a predicted and a gold corpus side by side, and what does not fit."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from core.errors import InputError
from core.formats.document import Document, Entry
from core.formats.pairing import Key, key_of, pair_keys
from core.model import EMPTY, Block, Graph, Sentence

By = Literal["text", "id", "order"]

_ILLEGIBLE = Graph("x", {"x": "umr-unintelligible"})


class Pair(NamedTuple):
    """A gold sentence with its prediction, if it has one. They are read when they are scored."""

    predicted: Entry | None
    gold: Entry


class Paired(NamedTuple):
    """For each gold document a Pair per sentence, and the predicted sentences that are left."""

    documents: list[list[Pair]]
    spare: list[tuple[Document, Entry]]


def pair_up(predicted: Sequence[Document], gold: Sequence[Document], by: By = "text") -> Paired:
    """Pair by text, with ids and order breaking ties; or else by `sent_id` or order alone."""
    ours = [(document, entry) for document in predicted for entry in document.entries]
    theirs = [entry for document in gold for entry in document.entries]
    partners: Sequence[int | None]
    if by == "order":
        if len(ours) != len(theirs):
            raise InputError(
                f"{len(ours)} sentences cannot pair in order with its {len(theirs)}",
                gold[0].path,
            )
        partners = range(len(ours))
    else:
        key = key_of if by == "text" else _id_key
        partners = pair_keys((key(e.header) for e in theirs), (key(e.header) for _, e in ours))
    found = (None if partner is None else ours[partner][1] for partner in partners)
    documents = [[Pair(next(found), entry) for entry in document.entries] for document in gold]
    taken = set(partners)
    return Paired(documents, [spare for index, spare in enumerate(ours) if index not in taken])


def _id_key(sentence: Sentence) -> Key:
    return Key((sentence.sent_id,) if sentence.sent_id else (), "")


def fault_of(sentence: Sentence | None) -> str | None:
    """Why a sentence's graph cannot be compared, if it cannot."""
    if sentence is None:
        return "is missing"
    if Block.GRAPH in sentence.unreadable:
        return "has a graph that cannot be read"
    return None if sentence.graph else "has no graph"


def counted_graph(sentence: Sentence | None) -> Graph:
    """The graph that goes in the denominator: if it is unreadable, what can be made out of it."""
    if sentence is None:
        return EMPTY
    return sentence.graph or (_ILLEGIBLE if Block.GRAPH in sentence.unreadable else EMPTY)
