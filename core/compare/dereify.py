"""Smatch++'s standard form of an AMR graph (Opitz 2023), in which paraphrases score alike."""

from core.compare.problem import Triples
from core.compare.triples import TOP, Facts

_ROLES_OF_HAVE_91 = (
    *("concession", "condition", "degree", "extent", "frequency", "instrument", "li", "manner"),
    *("mod", "name", "ord", "part", "polarity", "purpose", "quant", "subevent", "value"),
)
_REIFICATIONS = {
    **{f"have-{role}-91": (f":{role}", ":arg1", ":arg2") for role in _ROLES_OF_HAVE_91},
    "accompany-01": (":accompanier", ":arg1", ":arg0"),
    "age-01": (":age", ":arg1", ":arg2"),
    "be-destined-for-91": (":destination", ":arg1", ":arg2"),
    "be-from-91": (":source", ":arg1", ":arg2"),
    "be-located-at-91": (":location", ":arg1", ":arg2"),
    "be-temporally-at-91": (":time", ":arg1", ":arg2"),
    "benefit-01": (":beneficiary", ":arg0", ":arg1"),
    "concern-02": (":topic", ":arg0", ":arg1"),
    "exemplify-01": (":example", ":arg1", ":arg0"),
    "last-01": (":duration", ":arg1", ":arg2"),
    "own-01": (":poss", ":arg1", ":arg0"),
}
"""AMR's reifications: each concept's role, and the arguments that are its source and target."""

_End = int | str  # a node or a constant


def amr_triples(graph: Facts) -> Triples:
    """Reifications become edges, `:domain` becomes `:mod-of`, and nothing is said twice.

    The top counts only with its concept. A reification stays a node if it is the top, if
    anything points at it, or if more is said of it than its two arguments.
    """
    if not graph.concepts:
        return graph.triples()
    links: list[tuple[_End, str, _End]] = list(graph.edges)
    for node, role, value in graph.attributes:
        links.append((value, role[:-3], node) if role.endswith("-of") else (node, role, value))
    links = [(t, ":mod", s) if role == ":domain" else (s, role, t) for s, role, t in links]
    targets = {0, *(target for _, _, target in links)}
    concepts = dict(enumerate(graph.concepts))
    for node, concept in enumerate(graph.concepts):
        if concept in _REIFICATIONS and node not in targets:
            role, first, second = _REIFICATIONS[concept]
            own = [(argument, target) for source, argument, target in links if source == node]
            ends = dict(own)
            if len(own) == 2 and ends.keys() == {first, second}:
                links = [link for link in links if link[0] != node]
                links.append((ends[first], role, ends[second]))
                del concepts[node]
    number = {node: n for n, node in enumerate(concepts)}
    attributes, edges = [], []
    for source, role, target in dict.fromkeys(links):
        if isinstance(source, int) and isinstance(target, int):
            edges.append((number[source], role, number[target]))
        elif isinstance(source, int):
            attributes.append((number[source], role, str(target)))
        elif isinstance(target, int):
            attributes.append((number[target], role + "-of", source))
    return Facts(list(concepts.values()), attributes, edges).triples((TOP, concepts[0]))
