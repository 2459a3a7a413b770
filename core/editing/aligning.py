"""The aligner as an edit."""

from collections.abc import Sequence
from dataclasses import replace

from core.align import align
from core.formats.document import Entry
from core.model import Block, Sentence
from core.progress import Progress, silent


def add_alignments(sentence: Sentence) -> Sentence:
    """Add the missing alignments as guesses. A finished graph stays finished."""
    if Block.GRAPH in sentence.unreadable:
        return sentence
    return replace(sentence, graph=align(sentence))


def with_alignments(entries: Sequence[Entry], progress: Progress = silent) -> list[Entry]:
    """The entries after `add_alignments`; those that lack none stay as they are."""
    result: list[Entry] = []
    for entry in entries:
        progress(len(result), len(entries), "Aligning")
        aligned = add_alignments(entry.sentence)
        result.append(entry if aligned == entry.sentence else entry.changed(aligned))
    return result
