"""Editing a block by typing it. Text that does not parse is kept beside the last good value."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from core.editing.graph_edits import Renamed, with_graph
from core.errors import EditError
from core.formats.files import clean
from core.formats.penman import scan
from core.formats.relations import RelationsReading, scan_relations
from core.formats.umr_writer import block_text
from core.model import ALIGNMENT, Block, Graph, Part, Sentence

T = TypeVar("T")


def text_of(sentence: Sentence, block: Block) -> str:
    """What the editor shows for a block."""
    return sentence.typed.get(block) or block_text(sentence, block)


def retype(sentence: Sentence, block: Block, text: str) -> Renamed:
    """The sentence with this text as the block. Alignments follow variables that were renamed."""
    text = clean(text)
    reading = scan(text) if block is Block.GRAPH else scan_relations(text)
    if reading.faults:
        untouched = text.strip() == sentence.unreadable.get(block)
        typed = _without(sentence.typed, block) if untouched else {**sentence.typed, block: text}
        return Renamed(replace(sentence, typed=typed), {})
    comments = _without(sentence.comments, block)
    if remarks := tuple(c.replace("# typed:", "#typed:") for c in reading.comments):
        comments[block] = remarks
    parsed = replace(
        sentence,
        typed=_without(sentence.typed, block),
        unreadable=_without(sentence.unreadable, block),
        comments=comments,
    )
    if isinstance(reading, RelationsReading):
        return Renamed(replace(parsed, relations=tuple(reading.relations)), {})
    new = reading.graph
    names = _renamings(sentence.graph, new)
    old = sentence.graph.renamed(names)
    reviewed = {
        Part(var) for var, concept in new.concepts.items() if old.concepts.get(var) != concept
    }
    reviewed.update(Part(var, ALIGNMENT) for var in new.alignment)
    graph = new.changed(
        alignment={**old.alignment, **new.alignment}, guessed=old.guessed - reviewed
    )
    return Renamed(with_graph(parsed, graph), names)


def discard_text(sentence: Sentence, block: Block) -> Sentence:
    """Drop typed text; failing that, replace an unreadable block by what could be read of it."""
    if block in sentence.typed:
        return replace(sentence, typed=_without(sentence.typed, block))
    if block is Block.DOCUMENT and not all(relation.group for relation in sentence.relations):
        raise EditError("Some triples stand in no group. Put them in one by mending the text.")
    return replace(sentence, unreadable=_without(sentence.unreadable, block))


def _without(mapping: Mapping[Block, T], block: Block) -> dict[Block, T]:
    return {key: value for key, value in mapping.items() if key != block}


def _renamings(old: Graph, new: Graph) -> dict[str, str]:
    """Variables that vanished, each with the new one that has its concept or else its place."""
    names: dict[str, str] = {}

    def place(graph: Graph, var: str) -> tuple[str, str] | None:
        edge = graph.parent_edge(var)
        return (names.get(edge.source, edge.source), edge.role) if edge else None

    def children(graph: Graph, var: str) -> set[str]:
        return set(graph.subtree(var)[1:])

    fresh = [var for var in new.concepts if var not in old.concepts]
    for needs_concept, needs_place in ((True, True), (True, False), (False, True)):
        for var in (v for v in old.concepts if v not in new.concepts and v not in names):
            for other in fresh:
                if needs_place and place(old, var) != place(new, other):
                    continue
                # With another concept too, only shared children show that it is the same node.
                same_concept = old.concepts[var] == new.concepts[other]
                if same_concept if needs_concept else children(old, var) & children(new, other):
                    names[var] = other
                    fresh.remove(other)
                    break
    return names
