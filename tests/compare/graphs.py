"""Seeded random graphs, damaged copies of graphs, and a second opinion on their scores."""

from core.compare.counts import Counts
from core.model import Edge, Graph, Kind


def random_graph(chance, size):
    """Few labels, so that many mappings are nearly as good as the best."""
    concepts, roles = "abc", (":ARG0", ":ARG1", ":mod")
    names = [f"s1v{n}" for n in range(size)]
    edges = [
        Edge(chance.choice(names[:n]), chance.choice(roles) + chance.choice(["", "", "-of"]), name)
        for n, name in enumerate(names)
        if n
    ]
    for name in names:
        other = chance.choice(names)
        if chance.random() < 0.3:
            edges.append(Edge(name, chance.choice(roles), other, Kind.REFERENCE))
        if chance.random() < 0.3:
            edges.append(Edge(name, ":quant", chance.choice("12"), Kind.ATTRIBUTE))
    return Graph.build(names[0], {name: chance.choice(concepts) for name in names}, edges)


def damaged(graph, chance, share):
    """The graph with about that share each of its concepts, roles and attachments changed."""
    variables, concepts = list(graph.concepts), list(graph.concepts.values())
    roles = [edge.role for edge in graph.edges if edge.kind is not Kind.ATTRIBUTE]
    edges = []
    for edge in graph.edges:
        if edge.kind is not Kind.ATTRIBUTE and chance.random() < share:
            edge = edge._replace(role=chance.choice(roles))
        if edge.kind is Kind.CHILD and chance.random() < share:
            edge = edge._replace(source=chance.choice(variables[: variables.index(edge.target)]))
        edges.append(edge)
    chance.shuffle(edges)
    changed = {v: chance.choice(concepts) for v in variables if chance.random() < share}
    return graph.changed(concepts={**graph.concepts, **changed}, edges=edges)


def oracle(*, amr=False):
    """The smatchpp package's ILP, as a function from two PENMAN texts to Counts."""
    from smatchpp import Smatchpp, solvers
    from smatchpp.formalism.amr.tools import AMRStandardizer
    from smatchpp.formalism.generic.tools import GenericStandardizer

    standardizer = AMRStandardizer() if amr else GenericStandardizer()
    measure = Smatchpp(alignmentsolver=solvers.ILP(), graph_standardizer=standardizer)
    return lambda ours, gold: Counts(*measure.process_pair(ours, gold)[0]["main"][1:].tolist())
