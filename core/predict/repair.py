"""Makes a well-formed graph of a parser's faulty PENMAN, and says what that took."""

import re
from collections import Counter
from collections.abc import Hashable

from core.editing.restructure import renumber_operands
from core.formats.penman import scan
from core.lexicon.inventory import standard_labels
from core.model import EMPTY, Edge, Graph, Kind, Sentence
from core.model.labels import is_quoted, quote

_REPAIRS = {
    "missing-closing-bracket": "closed a bracket",
    "extra-closing-bracket": "removed a bracket",
    "text-after-graph": "attached to the top what followed the last bracket",
    "non-unique-node-id": "renamed a variable that was defined twice",
    "missing-variable": "supplied a variable",
    "missing-slash": "made a node without a concept a thing",
    "missing-concept-string": "made a node without a concept a thing",
    "extra-opening-bracket": "attached a node without a role by :mod",
    "missing-node-definition": "removed a role without a value",
}
_VARIABLE = re.compile(r"s\d+[a-z]\d*|[a-z]\d*")
_WORD = re.compile(r"([^\W\d_][\w-]*?)(?:_\d+)?")
_ROLE = re.compile(r":[^\W\d_][\w-]*")
_ONCE = re.compile(r":(ARG\d+|aspect|modal-strength|refer-number|refer-person|mode|wiki)")


def repair(text: str) -> tuple[Graph, list[str]]:
    """The graph, EMPTY if there is none, and a note if anything had to be changed."""
    reading = scan(text)
    if not reading.graph:
        return EMPTY, []
    done = [_REPAIRS.get(fault.check, "removed stray text") for fault in reading.faults]
    concepts = {v: "thing" if c == "?" else c for v, c in reading.graph.concepts.items()}
    edges = [sound for edge in reading.graph.edges if (sound := _sound(edge, concepts, done))]
    graph = Graph.build(reading.graph.top, concepts, edges, reading.graph.alignment)
    graph = _without_repeats(graph, done)
    renumbered = renumber_operands(Sentence((), graph=graph)).graph
    done += ["numbered operands again"] * (renumbered.edges != graph.edges)
    return well_ordered(renumbered), [
        f"Repaired: {'; '.join(dict.fromkeys(done))}."
    ] if done else []


def well_ordered(graph: Graph) -> Graph:
    """The same triples as validators want them: no node used before it is defined, and no cycle.

    An edge back to an ancestor is written from that ancestor instead.
    """
    graph = graph.without_forward_references()
    back = [
        edge
        for edge in graph.edges
        if edge.kind is Kind.REFERENCE and edge.role not in (":quote", ":modal-predicate")
        if edge.source in graph.subtree(edge.target)
    ]
    rest = [edge for edge in graph.edges if edge not in back]
    written = {edge.part for edge in rest}
    turned = [edge.inverted() for edge in back if edge.part not in written]
    return graph.changed(edges=rest + turned) if back else graph


def _sound(edge: Edge, concepts: dict[str, str], done: list[str]) -> Edge | None:
    """The edge as it can stand. A word where a node belongs joins `concepts`."""
    if not _ROLE.fullmatch(edge.role):
        if edge.role != ":?":
            done.append("replaced a garbled role by :mod")
        edge = edge._replace(role=":mod")
    if edge.kind is Kind.REFERENCE and edge.source == edge.target:
        done.append("removed an edge from a node to itself")
        return None
    if edge.kind is not Kind.ATTRIBUTE or is_quoted(edge.target):
        return edge
    if '"' in edge.target:
        return edge._replace(target=quote(edge.target.replace('"', "")))
    labels, word = standard_labels(), _WORD.fullmatch(edge.target)
    role = labels.role(edge.role)
    if _VARIABLE.fullmatch(edge.target):
        done.append("removed a reference to a node that does not exist")
        return None
    if word and role and role.takes_node and not labels.values(edge.role):
        done.append("made a node of a bare concept")
        var = f"{len(concepts)}'"
        concepts[var] = word[1]
        return Edge(edge.source, edge.role, var)
    return edge


def _without_repeats(graph: Graph, done: list[str]) -> Graph:
    """A decoder that loses its way writes the same branch again and again.

    Two alike nodes may be meant, as the sides of a square are; a third is taken for a loop.
    """
    shapes: dict[str, Hashable] = {}
    repeats: set[str] = set()
    edges: list[Edge] = []
    for var in reversed(list(graph.concepts)):
        seen: Counter[Hashable] = Counter()
        for edge in graph.outgoing(var):
            is_child, once = edge.kind is Kind.CHILD, _ONCE.fullmatch(edge.role)
            branch = (
                edge.role if once else (edge.role, shapes[edge.target] if is_child else edge.target)
            )
            seen[branch] += 1
            if seen[branch] <= (2 if is_child and not once else 1):
                edges.append(edge)
            else:
                done.append("removed a repeated branch")
                repeats.update(graph.subtree(edge.target) if is_child else ())
        shapes[var] = graph.concepts[var], tuple(seen)
    return graph.changed(
        concepts={var: concept for var, concept in graph.concepts.items() if var not in repeats},
        edges=[edge for edge in edges if repeats.isdisjoint((edge.source, edge.target))],
    )
