"""One sentence's text, read as far as it can be, for the rules to look at."""

import re
from typing import Any

from core.check.history import History, Record
from core.check.problem import ERROR, Problem, Severity
from core.formats.files import clean
from core.formats.penman import Fault, scan
from core.formats.relations import scan_relations
from core.formats.umr import ALIGNMENTS, HEADER, Section, read_header, sections
from core.lexicon.events import evident_events
from core.lexicon.lexicon import Lexicon
from core.model import Block, Graph, Part, Relation

GRAPH, DOCUMENT = Block.GRAPH.value, Block.DOCUMENT.value

_FIRST_LINE = {
    ALIGNMENTS: re.compile(r"\s*s\d+\w*\s*:\s*-?\d+-"),
    DOCUMENT: re.compile(r"\s*\(\s*s\d*s0\s*/\s*sentence\b"),
}


class Subject:
    """A sentence under examination.

    Blocks are found by their headings and read tolerantly, so that no fault hides another.

    Attributes:
        position: its place in the document, from 0.
        hints: whether hints are wanted; rules may save the work if not.
        bodies: each block's lines, as indexes into `lines`.
        header: its words, number, fields and tiers.
        graph: the graph without its alignment; a best effort where `reading` has faults.
        events: the nodes that UMR's rules count as events.
    """

    def __init__(
        self, source: str, position: int, history: History, lexicon: Lexicon, hints: bool = True
    ):
        self.position, self.history, self.hints = position, history, hints
        self.lexicon, self.labels = lexicon, lexicon.labels
        self.lines = lines = clean(source).removesuffix("\n").split("\n")
        self.sections = _with_headless(sections(lines), lines)
        self.bodies: dict[str, list[int]] = {HEADER: [], GRAPH: [], ALIGNMENTS: [], DOCUMENT: []}
        for section in self.sections:
            self.bodies[section.kind] += section.body
        self.header = read_header([lines[n] for n in self.bodies[HEADER]], position + 1)
        self.texts = {k: "\n".join([lines[n] for n in self.bodies[k]]) for k in (GRAPH, DOCUMENT)}
        self.reading = scan(self.texts[GRAPH])
        self.graph = self.reading.graph
        self.document = scan_relations(self.texts[DOCUMENT])
        self.relations = [self._standard(relation) for relation in self.document.relations]
        self.events = evident_events(self.graph, self.labels, self.relations)

    def _standard(self, relation: Relation) -> Relation:
        """The relation in the release's spelling, so that one misspelling is one problem."""
        group, source, role, target = relation
        if role in self.labels.relations(group) and group == ":coref":
            return relation
        constant = self.labels.standard_constant
        role = self.labels.standard_relation(group, role)
        return Relation(group, constant(source), role, constant(target))

    def record(self) -> Record:
        """What later sentences need to know of this one."""
        graph, events = self.graph, self.events
        return Record(self.header.number, graph.concepts, self.relations, lambda: graph, events)

    def heading_line(self, kind: str) -> int:
        """The line of a block's heading, from 1; without the block, the sentence's last text."""
        for section in self.sections:
            if section.kind == kind:
                return section.start + 1
        return max((n for n, line in enumerate(self.lines, 1) if line.strip()), default=1)

    def line_at(self, kind: str, offset: int) -> int:
        return self.bodies[kind][self.texts[kind].count("\n", 0, offset)] + 1

    def at_fault(self, kind: str, fault: Fault) -> Problem:
        return Problem(fault.check, ERROR, fault.message, self.line_at(kind, fault.start))

    def at_node(
        self, var: str, check: str, severity: Severity, message: str, **details: Any
    ) -> Problem:
        line = self.line_at(GRAPH, self.reading.node_places[var][0][0])
        return Problem(check, severity, message, line, Part(var), **details)

    def at_edge(
        self, index: int, check: str, severity: Severity, message: str, **details: Any
    ) -> Problem:
        line = self.line_at(GRAPH, self.reading.edge_places[index][0][0])
        return Problem(check, severity, message, line, self.graph.edges[index].part, **details)

    def at_relation(
        self, index: int, check: str, severity: Severity, message: str, **details: Any
    ) -> Problem:
        line = self.line_at(DOCUMENT, self.document.spans[index][0])
        relation = self.document.relations[index]
        return Problem(check, severity, message, line, None, relation, **details)

    def _home(self, var: str) -> Record | None:
        return None if var in self.graph.concepts else self.history.home(var, self.position)

    def graph_of(self, var: str) -> Graph:
        """The graph that has a node: an earlier sentence's, else this one's."""
        home = self._home(var)
        return home.graph() if home else self.graph

    def is_event(self, var: str) -> bool:
        """Whether a node of this or an earlier sentence is evidently an event."""
        home = self._home(var)
        if home and home.events is None:
            return var in evident_events(home.graph(), self.labels, home.relations)
        return var in ((home.events or ()) if home else self.events)

    def name(self, var: str) -> str:
        """A node as messages call it: `s1b / buy-01`."""
        concept = self.graph_of(var).concepts.get(var)
        return f"{var} / {concept}" if concept else var


def _with_headless(found: list[Section], lines: list[str]) -> list[Section]:
    """The sections, with a block that lacks its heading cut from the end of the one before."""
    for kind, first_line in _FIRST_LINE.items():
        if kind in [section.kind for section in found]:
            continue
        for place, section in enumerate(found[1:], 1):
            starts = (i for i, n in enumerate(section.body) if first_line.match(lines[n]))
            if (cut := next(starts, None)) is not None:
                found.insert(place + 1, Section(kind, section.body[cut], section.body[cut:]))
                del section.body[cut:]
                break
    return found
