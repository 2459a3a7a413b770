"""Rules for what an AMR does not say and its sentence does: aspect, modal strength and number.

The UD converter reads these from the tree. Each node takes them from the node that the converter
made of the same word.
"""

from collections.abc import Iterator

from core.convert.amr.rewrite import Rewrite
from core.lexicon.english import roleset
from core.lexicon.events import is_entity, is_event
from core.model import Kind, Part


def aspect(graph: Rewrite) -> None:
    """Give each event the aspect that its word has in the tree."""
    for var in _events(graph):
        if not _copy(graph, var, ":aspect"):
            concept = graph.concepts[var]
            sense = roleset(concept)
            verbal = sense and any(alias.pos == "v" for alias in sense.aliases)
            if verbal and not concept.endswith(("-91", "-92")):
                graph.set(var, ":aspect", "process", "The tree shows no aspect.", guess=True)
            else:
                graph.set(var, ":aspect", "state", "A property or relation is a state.")


def modal_strength(graph: Rewrite) -> None:
    """Give each event the modal strength that its word has in the tree, with the AMR's polarity."""
    for var in _events(graph):
        parent, negated = graph.parent(var), graph.is_negated(var)
        if graph.link(var, ":modal-strength"):
            continue
        if parent and not parent.inverted and _found(graph, var, ":modal-predicate"):
            reason = "It is only wanted, thought or feared."
            graph.connect(var, ":modal-predicate", parent.source, reason, Kind.REFERENCE)
            continue
        if not _copy(graph, var, ":modal-strength"):
            reason = "Nothing in the sentence weakens it."
            graph.set(var, ":modal-strength", "full-affirmative", reason, guess=True)
        if link := graph.link(var, ":modal-strength"):
            link.target = link.target.split("-")[0] + ("-negative" if negated else "-affirmative")


def number(graph: Rewrite) -> None:
    """Give each entity the number that its noun has in the tree."""
    built = graph.draft().graph if graph.from_tree else None
    for var in graph.nodes():
        if built and is_entity(built, var):
            _copy(graph, var, ":refer-number")


def _events(graph: Rewrite) -> Iterator[str]:
    if graph.options.style == "full":
        built = graph.draft().graph
        yield from (var for var in graph.nodes() if is_event(built, var))


def _found(graph: Rewrite, var: str, role: str) -> Part | None:
    """The attribute or edge that the UD converter gave to a node's word."""
    if not graph.from_tree:
        return None
    converted, words = graph.from_tree.graph, set(graph.spans.get(var, ()))
    for edge in converted.edges:
        if edge.role == role and words.intersection(converted.words(edge.source)):
            return edge.part
    return None


def _copy(graph: Rewrite, var: str, role: str) -> bool:
    part = _found(graph, var, role)
    if part and graph.from_tree and not graph.link(var, role):
        link = graph.connect(var, role, part.target, "", Kind.ATTRIBUTE)
        link.why = graph.from_tree.evidence[part]._replace(rule=graph.rule)
        link.guess = part in graph.from_tree.graph.guessed
    return part is not None
