"""Taking a part, a node or a subgraph from another graph of the same sentence.

`pairs` maps the other graph's variables to their counterparts here, as `diff` finds them.
"""

from collections.abc import Mapping

from core.editing.graph_edits import edge_of, with_graph
from core.model import ALIGNMENT, Edge, Graph, Kind, Part, Sentence
from core.model.labels import new_variable


def take_node(
    sentence: Sentence, source: Graph, var: str, pairs: Mapping[str, str], *, whole: bool = False
) -> Sentence:
    """Take a node's concept, attributes, name, alignment and place; `whole`, all under it too."""
    taking = _Taking(sentence, source, pairs)
    wanted = source.subtree(var) if whole else taking.with_name(var)
    taking.bring(var)
    for other in wanted:
        taking.copy(other)
    for edge in source.edges:
        if edge.target in wanted or (whole and edge.source in wanted):
            taking.link(edge)
    return taking.result()


def take_part(sentence: Sentence, source: Graph, part: Part, pairs: Mapping[str, str]) -> Sentence:
    """Take just one concept, alignment, edge or attribute, with the nodes that it needs."""
    taking = _Taking(sentence, source, pairs)
    own = taking.bring(part.var)
    if not part.role:
        taking.concepts[own] = source.concepts[part.var]
    elif part.role == ALIGNMENT:
        taking.alignment[own] = source.words(part.var)
    elif (edge := edge_of(source, part)).kind is Kind.ATTRIBUTE:
        taking.set_attributes(own, [edge])
    else:
        taking.bring(part.target)
        taking.link(edge)
    taking.guessed.discard(part.renamed(taking.names))
    return taking.result()


class _Taking:
    """The sentence's graph, taken apart while pieces of `source` go in."""

    def __init__(self, sentence: Sentence, source: Graph, pairs: Mapping[str, str]):
        graph = sentence.graph
        self.sentence, self.source = sentence, source
        self.names = {var: own for var, own in pairs.items() if own in graph.concepts}
        self.top, self.concepts, self.edges = graph.top, dict(graph.concepts), list(graph.edges)
        self.alignment, self.guessed = dict(graph.alignment), set(graph.guessed)

    def with_name(self, var: str) -> list[str]:
        names = (e for e in self.source.outgoing(var) if e.role == ":name")
        return [var, *(edge.target for edge in names if edge.kind is Kind.CHILD)]

    def bring(self, var: str) -> str:
        """A node's counterpart, made and connected if it has none."""
        if var in self.names:
            return self.names[var]
        above = self.source.parent_edge(var)
        was_empty = not self.concepts
        links = [
            edge
            for edge in self.source.edges
            if edge.kind is not Kind.ATTRIBUTE
            and var in (edge.source, edge.target)
            and (edge.source in self.names or edge.target in self.names)
        ]
        if above and not links and self.names:
            self.bring(above.source)
            links = [above]
        for other in self.with_name(var):
            self.copy(other)
        own = self.names[var]
        links += [e for e in self.source.outgoing(var) if e.role == ":name"]
        for edge in links:
            self.link(edge)
        if was_empty or (links and not above):
            self.top = own
        elif not any(own in edge and edge.role != ":name" for edge in self.relations()):
            self.edges.append(Edge(self.top, above.role if above else ":mod", own))
        return own

    def relations(self) -> list[Edge]:
        return [edge for edge in self.edges if edge.kind is not Kind.ATTRIBUTE]

    def copy(self, var: str) -> None:
        concept = self.source.concepts[var]
        if var not in self.names:
            taken = {*self.concepts, *self.sentence.graph.names_in_use}
            self.names[var] = new_variable(concept, self.sentence.number, taken)
        own = self.names[var]
        self.concepts[own] = concept
        self.guessed.discard(Part(own))
        if self.source.words(var) or (var in self.source.alignment and own not in self.alignment):
            self.alignment[own] = self.source.words(var)
        if concept == "name":
            self.edges = [e for e in self.edges if e.source != own or e.kind is not Kind.ATTRIBUTE]
        self.set_attributes(own, self.source.attributes(var))

    def set_attributes(self, own: str, attributes: list[Edge]) -> None:
        roles = {edge.role for edge in attributes}
        self.edges = [
            edge
            for edge in self.edges
            if not (edge.source == own and edge.kind is Kind.ATTRIBUTE and edge.role in roles)
        ] + [edge._replace(source=own) for edge in attributes]

    def link(self, edge: Edge) -> None:
        """Take an edge whose ends are both here, in place of any that the source contradicts."""
        if edge.kind is Kind.ATTRIBUTE or not {edge.source, edge.target} <= self.names.keys():
            return
        new = edge._replace(source=self.names[edge.source], target=self.names[edge.target])
        if any(own.part == new.part for own in self.edges):
            return
        agreed = {
            e.part.renamed(self.names)
            for e in self.source.edges
            if e.source in self.names and e.target in self.names
        }
        rivals = [own for own in self.relations() if own.part not in agreed]
        for own in rivals:
            if {own.source, own.target} == {new.source, new.target}:
                same_way = new if own.source == new.source else new.inverted()
                self.edges[self.edges.index(own)] = same_way._replace(kind=own.kind)
                return
        self.edges.append(new)
        for own in rivals:
            if own.kind is new.kind is Kind.CHILD and own.target == new.target:
                rest = [other for other in self.relations() if other != own]
                if _connected(own.source, own.target, rest):
                    self.edges.remove(own)
                elif self.names.get(self.source.top) != new.source:
                    self._insert_between(own, new)

    def _insert_between(self, old: Edge, new: Edge) -> None:
        """Where a new node takes over a child, it takes that child's place under the old parent."""
        if new.source not in self.sentence.graph.concepts:
            self.edges[self.edges.index(old)] = old._replace(target=new.source)

    def result(self) -> Sentence:
        graph = Graph.build(self.top, self.concepts, self.edges, self.alignment, self.guessed)
        return with_graph(self.sentence, graph)


def _connected(start: str, goal: str, edges: list[Edge]) -> bool:
    reached, size = {start}, 0
    while size != len(reached):
        size = len(reached)
        for edge in edges:
            if edge.source in reached or edge.target in reached:
                reached.update((edge.source, edge.target))
    return goal in reached
