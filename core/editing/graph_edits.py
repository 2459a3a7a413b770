"""Edits of one sentence's graph. Each returns the new sentence or raises EditError.

Document relations that pointed at a deleted or renamed node are mended by the Session.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from core import limits
from core.compare.correspondence import correspond
from core.editing.spelling import concept_of, role_of, value_of, variable_of
from core.errors import EditError
from core.model import ALIGNMENT, EMPTY, Block, Edge, Graph, Kind, Part, Sentence, Status
from core.model.labels import invert, new_variable


class Renamed(NamedTuple):
    """An edit's result when variables changed their names: old name to new."""

    sentence: Sentence
    names: Mapping[str, str]


def require_parsed(sentence: Sentence, block: Block = Block.GRAPH) -> None:
    """Refuse an edit that would overwrite text which does not parse yet."""
    if block in sentence.typed or block in sentence.unreadable:
        what = "PENMAN" if block is Block.GRAPH else "document-level"
        raise EditError(f"The {what} text does not parse. Mend or discard it first.")


def with_graph(sentence: Sentence, graph: Graph) -> Sentence:
    """The sentence after a person changed its graph. Unfinished work becomes `in-progress`."""
    require_parsed(sentence)
    old = sentence.graph
    if graph == old:
        return sentence
    if len(graph.concepts) > limits.GRAPH_NODES:
        raise EditError(f"A graph may have at most {limits.GRAPH_NODES} nodes.")
    if len(graph.concepts) > limits.GRAPH_DEPTH and _depth(graph) > limits.GRAPH_DEPTH:
        raise EditError(f"A graph may have at most {limits.GRAPH_DEPTH} levels.")
    if graph.alignment:  # Where nodes are aligned, every new one gets its line.
        fresh = {var: () for var in graph.concepts if var not in old.concepts}
        graph = graph.changed(alignment={**fresh, **graph.alignment})
    if sentence.status == Status.DRAFT or (not sentence.status and sentence.why_not_gold):
        sentence = sentence.with_meta(status=Status.IN_PROGRESS)
    return replace(sentence, graph=graph)


def _depth(graph: Graph) -> int:
    levels = {graph.top: 1}
    for edge in graph.edges:
        if edge.kind is Kind.CHILD:
            levels[edge.target] = levels[edge.source] + 1
    return max(levels.values())


def start_from(sentence: Sentence, draft: Graph) -> Renamed:
    """Replace the graph by a draft. Document relations move to their nodes' counterparts."""
    names, pairs = draft.standard_names(sentence.number), correspond(draft, sentence.graph)
    started = with_graph(sentence, draft.renamed(names)).with_meta(status=Status.DRAFT)
    moved = {own: names[var] for var, own in pairs.items()}
    gone = {var: "" for var in sentence.graph.concepts if var not in moved}
    return Renamed(started, {**gone, **moved})


def clear(sentence: Sentence) -> Sentence:
    """Start from nothing."""
    return with_graph(sentence, EMPTY).with_meta(status=Status.IN_PROGRESS)


def _graph_with(sentence: Sentence, *variables: str) -> Graph:
    for var in variables:
        if var not in sentence.graph.concepts:
            raise EditError(f"This graph has no node {var}.")
    return sentence.graph


def graft(sentence: Sentence, parent: str | None, role: str, fragment: Graph) -> Sentence:
    """Add a whole graph under a node, with fresh variables. In an empty graph it is the top."""
    graph = sentence.graph
    names: dict[str, str] = {}
    taken = graph.names_in_use
    for var, concept in fragment.concepts.items():
        names[var] = new_variable(concept, sentence.number, taken)
        taken.add(names[var])
    fragment = fragment.renamed(names)
    if not graph:
        return with_graph(sentence, fragment)
    parent = parent or graph.top
    _graph_with(sentence, parent)
    joined = graph.changed(
        concepts={**graph.concepts, **fragment.concepts},
        edges=[*graph.edges, Edge(parent, role_of(role), fragment.top), *fragment.edges],
        alignment={**graph.alignment, **fragment.alignment},
        guessed=graph.guessed | fragment.guessed,
    )
    return with_graph(sentence, joined)


def add_node(
    sentence: Sentence, parent: str | None, role: str, concept: str, words: Iterable[int] = ()
) -> Sentence:
    positions = _positions(sentence, words)
    node = Graph("x", {"x": concept_of(concept)}, (), {"x": positions} if positions else {})
    return graft(sentence, parent, role, node)


def delete_node(sentence: Sentence, var: str) -> Sentence:
    """Delete a node and what hangs under it, except the nodes that the rest still refers to."""
    graph = _graph_with(sentence, var)
    edges = [edge for edge in graph.edges if edge.kind is Kind.ATTRIBUTE or edge.target != var]
    return with_graph(sentence, EMPTY if var == graph.top else _pruned(graph, edges))


def _pruned(graph: Graph, edges: list[Edge]) -> Graph:
    """The graph with these edges, less the nodes that they no longer lead to from the top."""
    targets: dict[str, list[str]] = {}
    for edge in edges:
        if edge.kind is not Kind.ATTRIBUTE:
            targets.setdefault(edge.source, []).append(edge.target)
    kept, queue = {graph.top}, [graph.top]
    for var in queue:
        found = [target for target in targets.get(var, ()) if target not in kept]
        kept.update(found)
        queue += found
    concepts = {var: concept for var, concept in graph.concepts.items() if var in kept}
    return graph.changed(concepts=concepts, edges=[e for e in edges if e.source in kept])


def dissolve_node(sentence: Sentence, var: str) -> Sentence:
    """Delete a node alone. Its first child takes its place and its other children."""
    graph = _graph_with(sentence, var)
    children = [e.target for e in graph.outgoing(var) if e.kind is Kind.CHILD]
    if not children:
        return delete_node(sentence, var)
    heir, edges = children[0], []
    for edge in graph.edges:
        if edge.source == var and (edge.kind is Kind.ATTRIBUTE or edge.target in (heir, var)):
            continue
        source, target = (heir if end == var else end for end in (edge.source, edge.target))
        if source != target or var not in edge:
            edges.append(edge._replace(source=source, target=target))
    concepts = {v: concept for v, concept in graph.concepts.items() if v != var}
    top = heir if graph.top == var else graph.top
    return with_graph(sentence, graph.changed(top=top, concepts=concepts, edges=edges))


def set_concept(sentence: Sentence, var: str, concept: str) -> Sentence:
    graph = _graph_with(sentence, var)
    concepts = {**graph.concepts, var: concept_of(concept)}
    return with_graph(
        sentence, graph.changed(concepts=concepts, guessed=graph.guessed - {Part(var)})
    )


def rename_variable(sentence: Sentence, var: str, name: str) -> Renamed:
    graph, name = _graph_with(sentence, var), variable_of(name)
    if name != var and name in graph.concepts:
        raise EditError(f"{name} is already the variable of {graph.concepts[name]}.")
    return Renamed(with_graph(sentence, graph.renamed({var: name})), {var: name})


def set_top(sentence: Sentence, var: str) -> Sentence:
    """Write the same relations from another node."""
    graph = _graph_with(sentence, var)
    path, above = set(), graph.parent_edge(var)
    while above:
        path.add(above)
        above = graph.parent_edge(above.source)
    edges = [e for e in graph.edges if e not in path] + [
        e.inverted() for e in graph.edges if e in path
    ]
    return with_graph(sentence, graph.changed(top=var, edges=edges))


def reattach(sentence: Sentence, var: str, parent: str, role: str | None = None) -> Sentence:
    """Move a node, with what hangs under it, to another parent. It keeps its role by default."""
    graph = _graph_with(sentence, var, parent)
    old = graph.parent_edge(var)
    if old is None or parent in graph.subtree(var):
        raise EditError(
            f"{graph.concepts[parent]} hangs under {graph.concepts[var]}. Move it out first, "
            "or make it the top."
        )
    new = Edge(parent, role_of(role) if role else old.role, var)
    edges = [edge for edge in graph.edges if edge != old and edge.part != new.part]
    return with_graph(sentence, graph.changed(edges=[*edges, new]))


def move_part(sentence: Sentence, part: Part, parent: str) -> Sentence:
    """Re-attach a node, or move a re-entrancy or an attribute to another node."""
    edge = edge_of(sentence.graph, part) if part.role else None
    if edge is None or edge.kind is Kind.CHILD:
        return reattach(sentence, edge.target if edge else part.var, parent)
    rest = remove_edge(sentence, part)
    if edge.kind is Kind.REFERENCE:
        return add_edge(rest, parent, edge.role, edge.target)
    return set_attribute(rest, parent, edge.role, edge.target)


def add_edge(sentence: Sentence, source: str, role: str, target: str) -> Sentence:
    """Add a re-entrancy."""
    graph = _graph_with(sentence, source, target)
    new = Edge(source, role_of(role), target, Kind.REFERENCE)
    if source == target:
        raise EditError("A node cannot be related to itself.")
    if any(edge.part == new.part for edge in graph.edges):
        raise EditError(f"{source} {new.role} {target} is there already.")
    return with_graph(sentence, graph.changed(edges=[*graph.edges, new]))


def edge_of(graph: Graph, part: Part) -> Edge:
    """The written edge or attribute that a Part stands for."""
    for edge in graph.edges:
        if edge.part == part:
            return edge
    raise EditError(f"This graph has no {' '.join(part)}.")


def _with_edge(sentence: Sentence, old: Edge, new: Edge) -> Sentence:
    graph, edges = sentence.graph, list(sentence.graph.edges)
    edges[edges.index(old)] = new
    return with_graph(sentence, graph.changed(edges=edges, guessed=graph.guessed - {old.part}))


def set_role(sentence: Sentence, part: Part, role: str) -> Sentence:
    """Change the role of an edge or attribute, as it is written."""
    edge = edge_of(sentence.graph, part)
    return _with_edge(sentence, edge, edge._replace(role=role_of(role)))


def invert_role(sentence: Sentence, part: Part) -> Sentence:
    """Turn `:ARG0` into `:ARG0-of` or back, which reverses the relation."""
    edge = edge_of(sentence.graph, part)
    if edge.kind is Kind.ATTRIBUTE:
        raise EditError("An attribute has no inverse.")
    return _with_edge(sentence, edge, edge._replace(role=invert(edge.role)))


def remove_edge(sentence: Sentence, part: Part) -> Sentence:
    """Remove an edge or attribute, and the nodes that only it led to."""
    graph, edges = sentence.graph, list(sentence.graph.edges)
    same = [edge for edge in edges if edge.part == part] or [edge_of(graph, part)]
    edges.remove(same[-1])  # of a repeated edge, the repeat
    return with_graph(sentence, _pruned(graph, edges))


def _attribute(graph: Graph, var: str, role: str, value: str) -> Edge:
    role = role_of(role)
    is_name = graph.concepts[var] == "name" and role.startswith(":op")
    string = is_name or (role == ":wiki" and value.strip() != "-") or value in graph.concepts
    return Edge(var, role, value_of(value, string=string), Kind.ATTRIBUTE)


def set_attribute(sentence: Sentence, var: str, role: str, value: str | None) -> Sentence:
    """Give a node's attribute this value, adding it if need be. None removes it."""
    graph = _graph_with(sentence, var)
    old = next((e for e in graph.attributes(var) if e.role == role_of(role)), None)
    if value is None:
        return remove_edge(sentence, old.part) if old else sentence
    new = _attribute(graph, var, role, value)
    if old:
        return _with_edge(sentence, old, new)
    return with_graph(sentence, graph.changed(edges=[*graph.edges, new]))


def change_attribute(sentence: Sentence, part: Part, role: str, value: str) -> Sentence:
    """Change one particular attribute, where a node may have several with its role."""
    old = edge_of(sentence.graph, part)
    return _with_edge(sentence, old, _attribute(sentence.graph, old.source, role, value))


def set_name(sentence: Sentence, var: str, name: str) -> Sentence:
    """Give a `name` node these words as its `:op1`, `:op2`…"""
    graph = _graph_with(sentence, var)
    if not name.split():
        raise EditError("A name needs at least one word.")
    words = [_attribute(graph, var, f":op{n}", word) for n, word in enumerate(name.split(), 1)]
    others = [e for e in graph.edges if e.source != var or not e.role.startswith(":op")]
    return with_graph(sentence, graph.changed(edges=others + words))


def _positions(sentence: Sentence, words: Iterable[int]) -> tuple[int, ...]:
    positions = tuple(sorted(set(words)))
    if positions and not 1 <= positions[0] <= positions[-1] <= len(sentence.words):
        raise EditError(f"This sentence has words 1 to {len(sentence.words)}.")
    return positions


def align(sentence: Sentence, var: str, words: Iterable[int]) -> Sentence:
    """Align a node to these word positions; none makes it deliberately unaligned."""
    graph = _graph_with(sentence, var)
    alignment = {**graph.alignment, var: _positions(sentence, words)}
    guessed = graph.guessed - {Part(var, ALIGNMENT)}
    return with_graph(sentence, graph.changed(alignment=alignment, guessed=guessed))


def confirm(sentence: Sentence, parts: Iterable[Part]) -> Sentence:
    """Mark guesses as reviewed."""
    graph = sentence.graph
    return with_graph(sentence, replace(graph, guessed=graph.guessed.difference(parts)))
