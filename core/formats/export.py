"""Gold data for release, in each text format, with an account of what was left out."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from core.formats import amr, umr
from core.formats.document import Document
from core.formats.files import write_atomically
from core.formats.meta import WORKING_FIELDS
from core.formats.penman import format_graph
from core.formats.umr_writer import write_sentence
from core.model import ALIGNMENT, Block, Graph, Kind, Sentence, Status
from core.progress import Progress, silent

SUFFIXES = {"umr": ".umr", "penman": ".penman", "amr": ".amr", "json": ".json"}


@dataclass
class Export:
    """Attributes:
    pieces: each sentence's text.
    graphs, unfinished: how many graphs were exported, and how many `include_drafts` would add.
    left_out: one line for each thing that is lacking.
    unreadable: whether a block could not be read.
    """

    pieces: list[str] = field(default_factory=list)
    graphs: int = 0
    unfinished: int = 0
    left_out: list[str] = field(default_factory=list)
    unreadable: bool = False


def export(
    document: Document,
    format: str,
    include_drafts: bool = False,
    progress: Progress = silent,
    absent: Iterable[str] = (),
) -> Export:
    """In `umr`, a sentence that is left out stays with empty blocks; elsewhere it is absent.

    `absent` are the variables of sentences that were taken out of the document beforehand.
    """
    result = Export()
    pieces = []
    withheld = set(absent)
    kept: list[Sentence] = []
    for index, sentence in enumerate(document):
        if index % 10 == 0:
            progress(index, len(document), "Exporting")
        public = released(sentence, include_drafts, result)
        source = document.entries[index].source if public.graph else ""
        if unread := umr.unread_alignments(source, sentence.graph):
            lines = "; ".join(unread)
            result.left_out.append(f"{sentence.label}: left out unusable alignment(s): {lines}")
        withheld.update(sentence.graph.concepts.keys() - public.graph.concepts.keys())
        kept.append(public)
    withheld.difference_update(var for sentence in kept for var in sentence.graph.concepts)
    for index, sentence in enumerate(kept):
        if index % 10 == 0:
            progress(index, len(document), "Writing")
        if format in ("umr", "json"):
            sentence = _without_relations_to(withheld, sentence, result)
        if format == "umr":
            graph = _conventional(sentence)
            pieces.append(write_sentence(replace(sentence, graph=graph)))
        elif sentence.graph and format == "json":
            pieces.append(json.dumps(_as_json(sentence), ensure_ascii=False))
        elif sentence.graph:
            pieces.append(amr.write_sentence(sentence, markers=format == "penman"))
    if format in ("penman", "amr") and (count := sum(len(s.relations) for s in kept)):
        result.left_out.append(
            f"left out {count:,} document relation(s); only umr and json have them"
        )
    result.pieces = pieces
    return result


def export_to(
    path: Path, document: Document, format: str, include_drafts: bool, progress: Progress
) -> Export:
    result = export(document, format, include_drafts, progress)
    write_atomically(path, join(format, result.pieces))
    return result


def join(format: str, pieces: list[str]) -> str:
    """The file that holds these sentences, from one export or several."""
    return "[\n" + ",\n".join(pieces) + "\n]\n" if format == "json" else "".join(pieces)


def released(sentence: Sentence, include_drafts: bool, result: Export) -> Sentence:
    """The sentence as it is released, telling `result` what that leaves out."""

    def leave_out(what: str) -> None:
        result.left_out.append(f"{sentence.label}: left out {what}")

    graph, relations, reason = sentence.graph, sentence.relations, sentence.why_not_gold
    meta = {key: value for key, value in sentence.meta.items() if key not in WORKING_FIELDS}
    result.unreadable = result.unreadable or bool(sentence.unreadable)
    usable = bool(graph) and Block.GRAPH not in sentence.unreadable
    if reason and not (include_drafts and usable):
        result.unfinished += usable
        count = f", with {len(relations)} document relation(s)" if relations else ""
        leave_out(f"the graph{count}, because {reason}" if graph else f"because {reason}")
        return Sentence(sentence.words, sentence.number, meta, sentence.tiers)
    result.graphs += 1
    if reason:  # Without a status, a draft would pass for gold when it is opened again.
        meta["status"] = sentence.status or Status.DRAFT
    if sentence.typed:
        leave_out("typed text that does not parse; the last good version is exported")
    if Block.DOCUMENT in sentence.unreadable:
        relations = tuple(relation for relation in relations if relation.group)
        leave_out(f"a malformed document-level block, but for {len(relations)} readable triple(s)")
    alignment = dict(graph.alignment)
    unconfirmed = [part.var for part in graph.guessed if part.role == ALIGNMENT]
    if unconfirmed and not include_drafts:
        leave_out(f"{len(unconfirmed)} guessed alignment(s) that nobody has confirmed")
        alignment = {var: words for var, words in alignment.items() if var not in unconfirmed}
    for var, words in alignment.items():
        if words and words[-1] > len(sentence.words):
            leave_out(f"the alignment of {var} to words that the sentence does not have")
            alignment[var] = tuple(word for word in words if word <= len(sentence.words))
    graph = replace(graph, alignment=alignment, guessed=frozenset())
    return replace(sentence, meta=meta, graph=graph, relations=relations, unreadable={}, typed={})


def _without_relations_to(withheld: set[str], sentence: Sentence, result: Export) -> Sentence:
    relations = []
    for relation in sentence.relations:
        if withheld.isdisjoint((relation.source, relation.target)):
            relations.append(relation)
        else:
            triple = " ".join(relation[1:])
            message = f"left out ({triple}), which points into a graph that was left out"
            result.left_out.append(f"{sentence.label}: {message}")
    return replace(sentence, relations=tuple(relations))


def _conventional(sentence: Sentence) -> Graph:
    """The graph as `.umr` wants it: no forward references, and no bare AMR variables."""
    graph = sentence.graph
    if not sentence.relations and not any(re.match(r"s\d+\D", var) for var in graph.concepts):
        graph = graph.renamed(graph.standard_names(sentence.number))
    return graph.without_forward_references()


def _as_json(sentence: Sentence) -> dict[str, Any]:
    graph = sentence.graph
    return {
        "number": sentence.number,
        "sent_id": sentence.sent_id,
        "meta": sentence.meta,
        "words": sentence.words,
        "tiers": [tier._asdict() for tier in sentence.tiers],
        "penman": format_graph(graph, standard=True),
        "top": graph.top,
        "nodes": [
            {"variable": var, "concept": concept, "words": graph.words(var)}
            for var, concept in graph.concepts.items()
        ],
        "edges": [
            dict(zip(("source", "role", "target"), edge.part, strict=True))
            for edge in graph.edges
            if edge.kind is not Kind.ATTRIBUTE
        ],
        "attributes": [
            {"source": edge.source, "role": edge.role, "value": edge.target}
            for edge in graph.edges
            if edge.kind is Kind.ATTRIBUTE
        ],
        "document": [relation._asdict() for relation in sentence.relations],
    }
