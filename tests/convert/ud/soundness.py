"""What must hold of every draft, whatever the tree."""

import re

from core.convert.ud import RULES
from core.formats.penman import format_graph, parse_graph
from core.model import Kind, Part

CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"}


def faults(sentence, draft):
    """Each way in which a draft is ill formed, unexplained or silent about a lost word."""
    graph, found = draft.graph, []
    if not graph:
        return ["empty"]
    if graph.changed() != graph:
        found.append("not connected or not in written order")
    read = parse_graph(format_graph(graph))
    if (read.concepts, read.edges) != (graph.concepts, graph.edges):
        found.append("does not read back")
    if list(graph.standard_names(sentence.number).values()) != list(graph.concepts):
        found.append("unconventional variables")
    if graph.alignment.keys() != graph.concepts.keys():
        found.append("node without alignment")
    if any(not 0 < p <= len(sentence.words) for words in graph.alignment.values() for p in words):
        found.append("alignment out of range")
    if any(not re.fullmatch(r"[^\W\d_]\S*", c) or c != c.lower() for c in graph.concepts.values()):
        found.append("bad concept")
    parts = [*map(Part, graph.concepts), *(edge.part for edge in graph.edges)]
    if len(set(parts)) < len(parts):
        found.append("duplicate edge")
    if set(parts) != draft.evidence.keys() or not graph.guessed <= set(parts):
        found.append("evidence does not match the graph")
    if any(e.rule not in RULES or not e.reason for e in draft.evidence.values()):
        found.append("unknown rule")
    found += _reference_faults(graph)
    aligned = {p for words in graph.alignment.values() for p in words}
    for word in sentence.tree.words:
        if word.id not in draft.fates and not aligned & set(sentence.positions[word.id]):
            if not any(f"(word {word.id}) is not in" in note for note in draft.notes):
                found.append("word lost silently")
        elif (
            word.upos in CONTENT
            and word.relation == "root"
            and graph.concepts[graph.top] == "umr-empty"
        ):
            found.append("empty")
    return found


def _reference_faults(graph):
    defined = {graph.top}
    for edge in graph.edges:
        if edge.kind is Kind.CHILD:
            defined.add(edge.target)
        elif edge.kind is Kind.REFERENCE:
            if edge.target not in defined:
                yield "forward reference"
            exempt = edge.role in (":quote", ":modal-predicate")
            if not exempt and edge.source in graph.subtree(edge.target):
                yield "cycle"
