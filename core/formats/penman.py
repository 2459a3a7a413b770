"""PENMAN text to Graph and back.

The penman library formats. Reading is done here, because real files hold what it rejects or
silently drops (`#Forn`, `23:45`, text after the last bracket), and because the editor needs the
place of every part and every fault.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core import limits
from core.errors import TriptychError
from core.model import EMPTY, Edge, Graph, Kind, Part
from core.model.labels import is_quoted, quote

_MARKER = r"~(?:[a-z]\.?)?\d+(?:,\d+)*"
_STRING = rf'"(?:(?:[^"\\\n]|\\.)*"(?=[\s():~]|$)|[^\n]*?"(?=[\s)]|$))(?:{_MARKER})?'
_TOKEN = re.compile(
    rf"""
    (?P<open>\(\s*(?P<var>[^\s()/:"]*)\s*
        (?:(?P<slash>/)\s*(?P<concept>(?!"[\s)]){_STRING}|(?!:[^\W\d])[^\s()]+)?)?)
    | (?P<branch>(?P<role>:[^\s()"]*)
        (?:(?:\s*(?=[^\s():\#])|[ \t]+(?=\#\S))(?P<value>{_STRING}|[^\s()]+))?)
    | (?P<close>\))
    | (?P<comment>\#.*)
    | (?P<other>[^\s()]+)
    """,
    re.VERBOSE,
)
_MARKED = re.compile(rf"(.+?)({_MARKER})")
_FORBIDDEN = re.compile(r'^#|["()/:~\s]')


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
    """What could be made of a text. With faults, `graph` is a best effort."""

    graph: Graph = EMPTY
    faults: list[Fault] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def scan(text: str) -> Reading:
    """Read as much of a graph as possible, with `~e.N` markers as its alignment."""
    return _Scanner(text).read()


def parse_graph(text: str) -> Graph:
    """The graph in the text, EMPTY for none. Raises GraphSyntaxError at the first fault."""
    reading = scan(text)
    if reading.faults:
        raise GraphSyntaxError(reading.faults[0])
    return reading.graph


class _Scanner:
    def __init__(self, text: str):
        self.text = text
        self.reading = Reading()
        self.top = ""
        self.concepts: dict[str, str] = {}
        self.alignment: dict[str, tuple[int, ...]] = {}
        # source, role, target, whether the target is defined here, role span, target span
        self.branches: list[tuple[str, str, str, bool, tuple[int, int], tuple[int, int]]] = []
        self.open: list[tuple[str, int]] = []
        self.waiting: re.Match[str] | None = None  # a role whose node has not come yet
        self.closed = False

    def fault(self, check: str, message: str, span: tuple[int, int]) -> None:
        self.reading.faults.append(Fault(check, message, *span))

    def read(self) -> Reading:
        if "".join(self.text.split()) == "()":  # UMR-Writer's empty graph
            return self.reading
        for token in _TOKEN.finditer(self.text):
            kind = token.lastgroup
            if kind == "comment":
                self.reading.comments.append(token[0].rstrip())
                continue
            if self.top and not self.open:
                self.after_graph(token)
            if kind == "open":
                if len(self.open) > limits.GRAPH_DEPTH or len(self.concepts) > limits.GRAPH_NODES:
                    most = f"{limits.GRAPH_NODES} nodes and {limits.GRAPH_DEPTH} levels"
                    self.fault("too-large", f"A graph may have at most {most}.", token.span())
                    return Reading(faults=self.reading.faults[-1:])
                self.node(token)
                continue
            self.abandon_role()
            if kind == "branch" and self.top:
                self.branch(token)
            elif kind == "close" and self.open:
                self.open.pop()
            elif self.open or not self.top:
                expected = "a role such as :mod, or )" if self.open else "( to open the graph"
                message = f"Expected {expected}, but found {token[0]}"
                self.fault("invalid-sentence-level", message, token.span())
        self.abandon_role()
        if self.open:
            var, start = self.open[-1]
            message = f"The bracket of {var} is never closed. Add {')' * len(self.open)}"
            self.fault("missing-closing-bracket", message, (start, start + 1 + len(var)))
        self.finish()
        return self.reading

    def after_graph(self, token: re.Match[str]) -> None:
        if self.closed:
            return
        self.closed = True
        span = token.start(), len(self.text.rstrip())
        if self.text[token.start() :].strip(") \t\n"):
            message = "Text follows the graph's closing bracket. Is a bracket closed too early?"
            self.fault("text-after-graph", message, span)
        else:
            self.fault("extra-closing-bracket", "This bracket closes nothing. Remove it.", span)

    def abandon_role(self) -> None:
        if self.waiting:
            message = f"{self.waiting['role']} needs a value or a node."
            self.fault("missing-node-definition", message, self.waiting.span())
            self.waiting = None

    @property
    def current(self) -> str:
        return self.open[-1][0] if self.open else self.top

    def node(self, token: re.Match[str]) -> None:
        var, concept = token["var"], token["concept"]
        if not var:
            message = "A node starts with its variable, as in (s1b / buy-01)."
            self.fault("missing-variable", message, token.span())
        elif not token["slash"]:
            self.fault("missing-slash", f"Expected / and a concept after {var}.", token.span())
        elif not concept:
            self.fault("missing-concept-string", f"{var} needs a concept.", token.span())
        if var in self.concepts:
            message = f"{var} is defined twice. Rename one, or refer to it without brackets."
            self.fault("non-unique-node-id", message, token.span("var"))
        while not var or var in self.concepts:
            var += "'"
        self.concepts[var] = self.unmark(concept, var) if concept else "?"
        self.reading.spans.append(Span("variable", *token.span("var"), var))
        if concept:
            self.reading.spans.append(Span("concept", *token.span("concept"), var))
        if not self.top:
            self.top = var
        else:
            if not self.waiting and self.open:
                self.fault("extra-opening-bracket", "This node needs a role.", token.span())
            role = self.unmark(self.waiting["role"], "") if self.waiting else ":?"
            place = (self.waiting or token).span()
            self.branches.append((self.current, role, var, True, place, token.span()))
        self.waiting = None
        self.open.append((var, token.start()))

    def branch(self, token: re.Match[str]) -> None:
        role, value = token.group("role", "value")
        if role == ":":
            self.fault("invalid-sentence-level", "A role needs a name after :", token.span("role"))
        if value is None:
            self.waiting = token
            return
        if value[0] == '"' and '"' not in value[1:]:
            self.fault("invalid-sentence-level", "This quote is never closed.", token.span("value"))
        source = self.current
        value = self.unmark(value, source if self.concepts[source] == "name" else "")
        role = self.unmark(role, "")
        self.branches.append((source, role, value, False, token.span("role"), token.span("value")))

    def unmark(self, label: str, var: str) -> str:
        """The label without its `~e.N`, which goes to the alignment of `var`, if one is given."""
        marked = "~" in label and _MARKED.fullmatch(label)
        if not marked:
            return label
        if var:
            words = {int(number[:9]) + 1 for number in re.findall(r"\d+", marked[2])}
            self.alignment[var] = tuple(sorted(words.union(self.alignment.get(var, ()))))
        return marked[1]

    def finish(self) -> None:
        edges, spans = [], self.reading.spans
        for source, role, target, defines, role_span, target_span in self.branches:
            known = Kind.REFERENCE if target in self.concepts else Kind.ATTRIBUTE
            edge = Edge(source, role, target, Kind.CHILD if defines else known)
            edges.append(edge)
            spans.append(Span("role", *role_span, source, edge))
            if not defines:
                kind = "reference" if known is Kind.REFERENCE else "constant"
                spans.append(Span(kind, *target_span, source, edge))
        if self.top:
            self.reading.graph = Graph(self.top, self.concepts, tuple(edges), self.alignment)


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
    import penman  # Opening and reading files never needs it.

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
