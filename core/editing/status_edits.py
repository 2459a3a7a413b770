"""A sentence's status and note."""

import datetime
from dataclasses import replace

from core.editing.graph_edits import require_parsed
from core.errors import EditError
from core.model import Block, Sentence, Status


def set_status(sentence: Sentence, status: Status, annotator: str = "") -> Sentence:
    """Accepting vouches for the whole graph, so it also confirms the guesses and signs it."""
    if status is not Status.ACCEPTED:
        return sentence.with_meta(status=status)
    require_parsed(sentence, Block.GRAPH)
    if not sentence.graph:
        raise EditError("There is no graph to accept.")
    if sentence.status == status and not sentence.graph.guessed:
        return sentence
    reviewed = replace(sentence, graph=replace(sentence.graph, guessed=frozenset()))
    signature = {"annotator": annotator} if annotator else {}
    return reviewed.with_meta(status=status, date=datetime.date.today().isoformat(), **signature)


def set_note(sentence: Sentence, note: str) -> Sentence:
    return sentence.with_meta(note=note if note.strip() else "")
