"""PENMAN text to Graph and back.

The penman library formats. Reading is done here, because real files hold what it rejects or
silently drops (`#Forn`, `23:45`, text after the last bracket), and because the editor needs the
place of every part and every fault.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from core import limits
from core.errors import TriptychError
from core.model import EMPTY, Edge, Graph, Kind, Part
from core.model.labels import is_quoted, quote

_MARKER = r"~(?:[a-z]\.?)?\d+(?:,\d+)*"
_STRING = rf'"(?:(?:[^"\\\n]|\\.)*"(?=[\s():~]|$)|[^\n]{{0,300}}?"(?=[\s)]|$))(?:{_MARKER})?'
_TOKEN = re.compile(
    rf"""(?:
    (?P<open>\(\s*(?P<var>[^\s()/:"]*)\s*
        (?:(?P<slash>/)\s*(?P<concept>(?!"[\s)]){_STRING}|(?!:[^\W\d])[^\s()]+)?)?)
    | (?P<branch>(?P<role>:[^\s()"]*)
        (?:(?:\s*(?=[^\s():\#])|[ \t]+(?=\#\S))(?P<value>{_STRING}|[^\s()]+))?)
    | (?P<close>\))
    | (?P<comment>\#.*)
    | (?P<other>[^\s()]+)
    )\s*""",
    re.VERBOSE,
)
_MARKED = re.compile(rf"(.+?)({_MARKER})")
_FORBIDDEN = re.compile(r'^#|["()/:~\s]')
_NOTHING = re.compile(r"\s*\(\s*\)\s*")
_CHILD, _ATTRIBUTE = Kind.CHILD, Kind.ATTRIBUTE  # Looking up an enum's member is slow.

UNREAD = "?"
"""What a best-effort graph has for a missing concept or role name."""

Place = tuple[int, int]


class Fault(NamedTuple):
    """A syntax error. `check` is the official validator's id for it, where there is one."""

    check: str
    message: str
    start: int
    end: int


class GraphSyntaxError(TriptychError):
    """Text that does not parse, with the place to underline."""

    def __init__(self, fault: Fault):
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return self.fault.message


class Span(NamedTuple):
    """Where something stands in the text.

    `kind` is variable, concept, role, reference or constant. `edge` is None for the first two.
    """

    kind: str
    start: int
    end: int
    var: str
    edge: Edge | None = None

    @property
    def part(self) -> Part:
        return self.edge.part if self.edge else Part(self.var)


@dataclass
class Reading:
    """What could be made of a text. With faults, `graph` is a best effort.

    Attributes:
        node_places: the offsets of each node's variable and concept; (-1, -1) for no concept.
        edge_places: the offsets of the role and the target of each of `graph.edges`.
    """

    graph: Graph = EMPTY
    faults: list[Fault] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    node_places: dict[str, tuple[Place, Place]] = field(default_factory=dict)
    edge_places: list[tuple[Place, Place]] = field(default_factory=list)

    @cached_property
    def spans(self) -> list[Span]:
        spans = []
        for var, (variable, concept) in self.node_places.items():
            spans.append(Span("variable", *variable, var))
            if concept[0] >= 0:
                spans.append(Span("concept", *concept, var))
        for edge, (role, target) in zip(self.graph.edges, self.edge_places, strict=True):
            spans.append(Span("role", *role, edge.source, edge))
            if edge.kind is not Kind.CHILD:
                kind = "reference" if edge.kind is Kind.REFERENCE else "constant"
                spans.append(Span(kind, *target, edge.source, edge))
        return spans


def scan(text: str) -> Reading:
    """Read as much of a graph as possible, with `~e.N` markers as its alignment."""
    return _Scanner(text).read()


def parse_graph(text: str) -> Graph:
    """The graph in the text, EMPTY for none. Raises GraphSyntaxError at the first fault."""
    reading = scan(text)
    if reading.faults:
        raise GraphSyntaxError(reading.faults[0])
    return reading.graph


def _place(token: re.Match[str]) -> Place:
    """A token's offsets without the space that follows it."""
    return token.span(token.lastgroup or 0)


class _Scanner:
    def __init__(self, text: str):
        self.text = text
        self.has_markers = "~" in text
        self.reading = Reading()
        self.top = ""
        self.concepts: dict[str, str] = {}
        self.alignment: dict[str, tuple[int, ...]] = {}
        self.edges: list[Edge] = []  # a reference counts as an attribute until `finish`
        self.open: list[str] = []
        self.waiting: re.Match[str] | None = None  # a role whose node has not come yet
        self.closed = False

    def fault(self, check: str, message: str, span: Place) -> None:
        self.reading.faults.append(Fault(check, message, *span))

    def read(self) -> Reading:
        if _NOTHING.fullmatch(self.text):  # UMR-Writer's empty graph
            return self.reading
        open = self.open
        for token in _TOKEN.finditer(self.text):
            kind = token.lastgroup
            if kind == "comment":
                self.reading.comments.append(token[0].rstrip())
                continue
            if not open and self.top:
                self.after_graph(token)
            if kind == "open":
                if len(open) > limits.GRAPH_DEPTH or len(self.concepts) > limits.GRAPH_NODES:
                    most = f"{limits.GRAPH_NODES} nodes and {limits.GRAPH_DEPTH} levels"
                    self.fault("too-large", f"A graph may have at most {most}.", _place(token))
                    return Reading(faults=self.reading.faults[-1:])
                self.node(token)
                continue
            if self.waiting:
                self.abandon_role(self.waiting)
            if kind == "branch" and self.top:
                self.branch(token)
            elif kind == "close" and open:
                open.pop()
            elif open or not self.top:
                expected = "a role such as :mod, or )" if open else "( to open the graph"
                message = f"Expected {expected}, but found {token[0].rstrip()}"
                self.fault("invalid-sentence-level", message, _place(token))
        return self.finish()

    def after_graph(self, token: re.Match[str]) -> None:
        if self.closed:
            return
        self.closed = True
        span = token.start(), len(self.text.rstrip())
        if not self.text[token.start() :].replace(")", "").strip():
            self.fault("extra-closing-bracket", "This bracket closes nothing. Remove it.", span)
            return
        message = "Text follows the graph's closing bracket. Remove it, or move it into the graph."
        self.fault("text-after-graph", message, span)
        if token.lastgroup == "branch":
            bracket = self.text.rindex(")", 0, token.start())
            message = "This bracket closes the whole graph, yet roles follow. Move it to the end."
            self.fault("premature-closing-bracket", message, (bracket, bracket + 1))

    def abandon_role(self, token: re.Match[str]) -> None:
        message = f"{token['role']} needs a value or a node."
        self.fault("missing-node-definition", message, _place(token))
        self.waiting = None

    def node(self, token: re.Match[str]) -> None:
        var, slash, concept = token.group("var", "slash", "concept")
        place = token.span("open")
        if not var:
            message = "A node starts with its variable, as in (s1b / buy-01)."
            self.fault("missing-variable", message, place)
        elif not slash:
            self.fault("missing-slash", f"Expected / and a concept after {var}.", place)
        elif not concept:
            self.fault("missing-concept-string", f"{var} needs a concept.", place)
        if var in self.concepts:
            message = f"{var} is defined twice. Rename one, or refer to it without brackets."
            self.fault("non-unique-node-id", message, token.span("var"))
        while not var or var in self.concepts:
            var += "'"
        if concept and self.has_markers:
            concept = self.unmark(concept, var)
        self.concepts[var] = concept or UNREAD
        self.reading.node_places[var] = token.span("var"), token.span("concept")
        if not self.top:
            self.top = var
        else:
            waiting, source = self.waiting, self.open[-1] if self.open else self.top
            if not waiting and self.open:
                self.fault("extra-opening-bracket", "This node needs a role.", place)
            role = waiting["role"] if waiting else ":" + UNREAD
            role = self.unmark(role, "") if self.has_markers else role
            self.edges.append(Edge(source, role, var, _CHILD))
            self.reading.edge_places.append((waiting.span("role") if waiting else place, place))
        self.waiting = None
        self.open.append(var)

    def branch(self, token: re.Match[str]) -> None:
        role, value = token.group("role", "value")
        if role == ":":
            self.fault("invalid-sentence-level", "A role needs a name after :", token.span("role"))
        if value is None:
            self.waiting = token
            return
        if value[0] == '"' and '"' not in value[1:]:
            self.fault("invalid-sentence-level", "This quote is never closed.", token.span("value"))
        source = self.open[-1] if self.open else self.top
        if self.has_markers:
            value = self.unmark(value, source if self.concepts[source] == "name" else "")
            role = self.unmark(role, "")
        self.edges.append(Edge(source, role, value, _ATTRIBUTE))
        self.reading.edge_places.append((token.span("role"), token.span("value")))

    def unmark(self, label: str, var: str) -> str:
        """The label without its `~e.N`, which goes to the alignment of `var`, if one is given."""
        marked = "~" in label and _MARKED.fullmatch(label)
        if not marked:
            return label
        if var:
            words = {int(number[:9]) + 1 for number in re.findall(r"\d+", marked[2])}
            self.alignment[var] = tuple(sorted(words.union(self.alignment.get(var, ()))))
        return marked[1]

    def finish(self) -> Reading:
        if self.waiting:
            self.abandon_role(self.waiting)
        if self.open:
            var = self.open[-1]
            start, end = self.reading.node_places[var][0]
            message = f"The bracket of {var} is never closed. Add {')' * len(self.open)}"
            self.fault("missing-closing-bracket", message, (self.text.rindex("(", 0, start), end))
        if self.top:
            concepts = self.concepts
            edges = [
                Edge(*edge[:3], Kind.REFERENCE)
                if edge.kind is _ATTRIBUTE and edge.target in concepts
                else edge
                for edge in self.edges
            ]
            self.reading.graph = Graph(self.top, concepts, tuple(edges), self.alignment)
        return self.reading


def strict(label: str) -> str:
    """A concept or constant as standard PENMAN allows it: `#Forn` and `23:45` are quoted."""
    if is_quoted(label):
        return label if re.fullmatch(r'"(?:[^"\\]|\\.)*"', label) else quote(label[1:-1])
    return quote(label) if _FORBIDDEN.search(label) else label


def format_graph(graph: Graph, *, standard: bool = False, markers: bool = False) -> str:
    """Indented PENMAN, with a name's words on its own line.

    `standard` quotes what other PENMAN readers would reject; `markers` adds `~e.N`.
    """
    if not graph:
        return ""
    if not (standard or markers):
        return _as_written(graph)
    import penman  # Opening, reading and saving `.umr` files never need it.

    spell: Callable[[str], str] = strict if standard else str

    def node(var: str) -> tuple[str, list[tuple[str, Any]]]:
        concept = spell(graph.concepts[var])
        if markers and graph.words(var):
            concept += "~e." + ",".join(str(position - 1) for position in graph.words(var))
        return var, [("/", concept), *((e.role, target(e)) for e in graph.outgoing(var))]

    def target(edge: Edge) -> Any:
        if edge.kind is not Kind.CHILD:
            return spell(edge.target) if edge.kind is Kind.ATTRIBUTE else edge.target
        child = node(edge.target)
        if graph.concepts[edge.target] == "name" and len(graph.subtree(edge.target)) == 1:
            return penman.format(penman.Tree(child), indent=None)
        return child

    return penman.format(penman.Tree(node(graph.top)), indent=4)


def _as_written(graph: Graph) -> str:
    """What the penman library would write, several times sooner: edges are in order already."""
    concepts = graph.concepts
    parents = {edge.source for edge in graph.edges if edge.kind is _CHILD}
    pieces, open = [f"({graph.top} / {concepts[graph.top]}"], [graph.top]
    for source, role, target, kind in graph.edges:
        while open[-1] != source:
            pieces.append(")")
            open.pop()
        inline = concepts[source] == "name" and source not in parents and len(open) > 1
        pieces.append(" " if inline else "\n" + "    " * len(open))
        if kind is _CHILD:
            pieces.append(f"{role} ({target} / {concepts[target]}")
            open.append(target)
        else:
            pieces.append(f"{role} {target}")
    return "".join(pieces) + ")" * len(open)
