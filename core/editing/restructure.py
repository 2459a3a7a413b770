"""Edits that say the same in another shape: reifying, dereifying and renumbering."""

import re

from core.editing.graph_edits import Renamed, edge_of, with_graph
from core.errors import EditError
from core.lexicon.inventory import Inventory
from core.model import Edge, Kind, Part, Sentence
from core.model.labels import invert, new_variable

_OPERAND = re.compile(r":op(\d+)")
_IMPLIED = {(":aspect", "state"), (":modal-strength", "full-affirmative")}
"""What a plain edge says without these attributes."""


def reify(sentence: Sentence, part: Part, labels: Inventory) -> Sentence:
    """Turn `x :place y` into `x :ARG1-of (have-place-91 :ARG2 y)`, which can be modified."""
    graph = sentence.graph
    edge = edge_of(graph, part)
    reification = labels.reifications.get(labels.standard_role(part.role))
    if not reification:
        raise EditError(f"{part.role} has no reification.")
    _, concept, near, far = reification
    if edge.role != part.role:
        near, far = far, near
    var = new_variable(concept, sentence.number, graph.names_in_use)
    edges = list(graph.edges)
    at = edges.index(edge)
    edges[at : at + 1] = [Edge(edge.source, invert(near), var), edge._replace(source=var, role=far)]
    concepts = {**graph.concepts, var: concept}
    return with_graph(sentence, graph.changed(concepts=concepts, edges=edges))


def dereify(sentence: Sentence, var: str, labels: Inventory) -> Sentence:
    """Turn a node such as `have-place-91` into an edge, unless that would lose what it says."""
    graph = sentence.graph
    concept = graph.concepts[var]
    reification = next((r for r in labels.reifications.values() if r.concept == concept), None)
    if not reification:
        raise EditError(f"{concept} stands for no role.")
    role, _, source_role, target_role = reification
    own = [edge for edge in graph.edges if edge.part.var == var]
    first, second = (
        next((edge for edge in own if edge.part.role == wanted), None)
        for wanted in (source_role, target_role)
    )
    if not first or not second or first.kind is Kind.ATTRIBUTE:
        raise EditError(f"{concept} needs {source_role} and {target_role} to become {role}.")
    for edge in own:
        _, name, value = edge.part
        said = labels.standard_role(name), labels.standard_value(name, value)
        if edge not in (first, second) and said not in _IMPLIED:
            raise EditError(f"An edge could not keep {concept}'s {name}. Remove that first.")
    source, target = first.part.target, second.part.target
    if second.source == var:
        new = Edge(source, role, target, second.kind)
    else:
        new = Edge(target, invert(role), source, first.kind)
    replaced = next((edge for edge in (first, second) if edge.source != var), second)
    edges = []
    for edge in graph.edges:
        if edge == replaced:
            edges.append(new)
        elif edge not in own:  # What pointed at the relation now points at its subject.
            start, end = (source if v == var else v for v in (edge.source, edge.target))
            edges.append(edge._replace(source=start, target=end))
    concepts = {v: other for v, other in graph.concepts.items() if v != var}
    top = source if graph.top == var else graph.top
    return with_graph(sentence, graph.changed(top=top, concepts=concepts, edges=edges))


def renumber_operands(sentence: Sentence) -> Sentence:
    """Close the gaps and repeats in each node's `:opN`, keeping their order."""
    graph = sentence.graph
    edges, guessed = list(graph.edges), set(graph.guessed)
    members: dict[str, list[tuple[int, int]]] = {}
    for index, edge in enumerate(edges):
        if operand := _OPERAND.fullmatch(edge.part.role):
            members.setdefault(edge.part.var, []).append((int(operand[1]), index))
    for numbered in members.values():
        for number, (_, index) in enumerate(sorted(numbered), 1):
            old = edges[index]
            edges[index] = old._replace(role=_OPERAND.sub(f":op{number}", old.role))
            guessed.discard(old.part)
        guessed |= {edges[i].part for _, i in numbered if graph.edges[i].part in graph.guessed}
    return with_graph(sentence, graph.changed(edges=edges, guessed=guessed))


def renumber_variables(sentence: Sentence) -> Renamed:
    """Name each variable after its sentence and concept, in written order."""
    names = sentence.graph.standard_names(sentence.number)
    return Renamed(with_graph(sentence, sentence.graph.renamed(names)), names)
