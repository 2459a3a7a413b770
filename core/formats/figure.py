"""What a picture of a graph shows: attributes and names sit inside their node, to save space."""

from typing import NamedTuple

from core.model import Edge, Graph, Kind, Part
from core.model.labels import unquote

_SHORT = {"singular": "sg", "plural": "pl", "non-singular": "non-sg"}
_SPEAK_FOR_THEMSELVES = frozenset(
    {":aspect", ":mode", ":refer-number", ":refer-person", ":ref-number", ":ref-person"}
)


class Figure(NamedTuple):
    """A node as it is drawn, or a re-entrancy, which has no content but the concept it refers to.

    Attributes:
        edge: the edge that leads here; None at the top.
        name: the variable and the words of a plain `name` node under this one.
        attributes: each with its short label.
    """

    var: str
    concept: str
    edge: Edge | None
    name: tuple[str, str] | None
    attributes: list[tuple[Part, str]]
    children: list["Figure"]

    @property
    def is_reference(self) -> bool:
        return self.edge is not None and self.edge.kind is Kind.REFERENCE


def attribute_label(role: str, value: str) -> str:
    """`performance`, `pl`, `full+` or `quant 3`."""
    strength, _, polarity = value.partition("-")
    if role in (":modal-strength", ":modstr") and polarity in ("affirmative", "negative"):
        return strength + ("+" if polarity == "affirmative" else "−")
    if role in _SPEAK_FOR_THEMSELVES and not value.isdecimal():
        return _SHORT.get(value, value)
    return f"{role[1:].removeprefix('refer-')} {'−' if value == '-' else unquote(value)}"


def figure_of(graph: Graph) -> Figure:
    """The tree of figures of a graph that is not empty."""
    shared = {edge.target for edge in graph.edges if edge.kind is Kind.REFERENCE}

    def is_plain_name(edge: Edge) -> bool:
        var = edge.target
        words = graph.name_words(var)
        fits = edge.role == ":name" and graph.concepts[var] == "name" and var not in shared
        return fits and 0 < len(words) == len(graph.outgoing(var))

    def draw(var: str, above: Edge | None) -> Figure:
        name, attributes, children = None, [], []
        for edge in graph.outgoing(var):
            if edge.kind is Kind.ATTRIBUTE:
                attributes.append((edge.part, attribute_label(edge.role, edge.target)))
            elif edge.kind is Kind.REFERENCE:
                children.append(
                    Figure(edge.target, graph.concepts[edge.target], edge, None, [], [])
                )
            elif name is None and is_plain_name(edge):
                name = edge.target, " ".join(graph.name_words(edge.target))
            else:
                children.append(draw(edge.target, edge))
        return Figure(var, graph.concepts[var], above, name, attributes, children)

    return draw(graph.top, None)
