"""Copying a subgraph, and pasting it into the same sentence or another."""

import json
from dataclasses import replace
from typing import NamedTuple

from core.editing.graph_edits import graft, with_graph
from core.editing.naming import covered, free_operand, node_text, occurrences, words_text
from core.errors import EditError
from core.formats.files import clean
from core.formats.penman import GraphSyntaxError, format_graph, parse_graph
from core.model import Graph, Kind, Sentence

_FORMAT = 1


class Clip(NamedTuple):
    """What goes on the clipboard.

    Attributes:
        text: plain PENMAN, for any program. It has no `~e.N`, which fit one sentence only.
        origin: the whole sentence that it comes from, for Triptych; empty from other programs.
    """

    text: str
    origin: str = ""


class Pasted(NamedTuple):
    sentence: Sentence
    top: str
    summary: str


def copy(sentence: Sentence, var: str) -> Clip:
    """A node with all that hangs under it."""
    graph = sentence.graph
    whole = format_graph(graph, markers=True)
    origin = {"format": _FORMAT, "words": sentence.words, "graph": whole, "top": var}
    return Clip(format_graph(_subgraph(graph, var)), json.dumps(origin))


def _subgraph(graph: Graph, top: str) -> Graph:
    concepts = {var: graph.concepts[var] for var in graph.subtree(top)}
    edges = [
        edge
        for edge in graph.edges
        if edge.source in concepts and (edge.kind is Kind.ATTRIBUTE or edge.target in concepts)
    ]
    return Graph.build(top, concepts, edges, graph.alignment)


def _source(clip: Clip) -> tuple[Sentence, str]:
    """The sentence that a clip was copied from, as far as it is known, and the copied node."""
    try:
        origin = json.loads(clip.origin)
        words, graph = tuple(map(str, origin["words"])), parse_graph(origin["graph"])
        if origin["format"] == _FORMAT and origin["top"] in graph.concepts:
            return Sentence(words, graph=graph), origin["top"]
    except (ValueError, KeyError, TypeError, GraphSyntaxError):
        pass  # From another program or version: the text is all there is.
    try:
        graph = parse_graph(clean(clip.text))
    except GraphSyntaxError as error:
        raise EditError(f"The clipboard holds no PENMAN graph. {error}") from error
    if not graph:
        raise EditError("The clipboard holds no PENMAN graph.")
    return Sentence((), graph=replace(graph, alignment={})), graph.top


def _carried(source: Sentence, fragment: Graph, sentence: Sentence) -> dict[str, tuple[int, ...]]:
    """The alignments that hold in `sentence`: those whose words stand there once, with no node."""
    if source.words == sentence.words:
        return dict(fragment.alignment)
    taken, alignment = covered(sentence.graph), {}
    for var, positions in fragment.alignment.items():
        runs = occurrences(sentence, words_text(source, positions).split())
        free = [run for run in runs if taken.isdisjoint(run)]
        if len(free) == 1:
            alignment[var] = free[0]
    return alignment


def paste(sentence: Sentence, parent: str | None, clip: Clip, role: str | None = None) -> Pasted:
    """Add a copy under a node, by default with the role that it had.

    Re-entrancies to nodes outside the copy survive in its own sentence only.
    """
    source, top = _source(clip)
    graph, fragment = sentence.graph, _subgraph(source.graph, top)
    parent, above = parent or graph.top, source.graph.parent_edge(top)
    if role is None:
        role = above.role if above else ":ARG1"
        if role.startswith(":op") or graph.value(parent, ":op1"):
            role = free_operand(graph, parent)
    aligned = replace(fragment, alignment=_carried(source, fragment, sentence))
    grafted = graft(sentence, parent, role, aligned)
    fresh = (var for var in grafted.graph.concepts if var not in graph.concepts)
    names = dict(zip(fragment.concepts, fresh, strict=True))
    outward = [e for e in source.graph.edges if e.source in names and e not in fragment.edges]
    kept = [
        edge._replace(source=names[edge.source])
        for edge in outward
        if source.words == sentence.words
        and graph.concepts.get(edge.target) == source.graph.concepts[edge.target]
    ]
    pasted = with_graph(grafted, grafted.graph.changed(edges=[*grafted.graph.edges, *kept]))
    summary = f"Pasted {node_text(fragment, top)}"
    summary += f" under {node_text(graph, parent)} as {role}." if graph else "."
    if lost := len(outward) - len(kept):
        summary += f" Re-entrancies to nodes outside the copy, left out: {lost}."
    return Pasted(pasted, names[top], summary)
