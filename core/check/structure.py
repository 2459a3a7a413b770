"""Rules for the graph's syntax and shape: variables, concepts, references and cycles."""

import re
from collections.abc import Iterator

from core.check import fixes
from core.check.problem import ERROR, WARNING, Problem
from core.check.subject import DOCUMENT, GRAPH, Subject
from core.formats.penman import UNREAD, scan
from core.formats.relations import scan_relations
from core.formats.umr import TYPED
from core.model import Block, Kind
from core.model.labels import is_quoted

VARIABLE = re.compile(r"s\d+[^\W\dA-Z_]+\d*")
_UNWRITABLE = re.compile(r'^#|[/:"]')
_MAY_CLOSE_A_CYCLE = (":quote", ":quot", ":modal-predicate", ":modpred")


def syntax(subject: Subject) -> Iterator[Problem]:
    faults = subject.reading.faults
    for fault in faults:
        problem = subject.at_fault(GRAPH, fault)
        if fault.check == "extra-closing-bracket" and len(faults) == 1:
            problem = problem._replace(fix=fixes.keep_what_was_read(Block.GRAPH, "Remove it"))
        yield problem
    for kind, read in ((GRAPH, scan), (DOCUMENT, scan_relations)):
        if TYPED in subject.texts[kind]:
            typed = [n for n in subject.bodies[kind] if subject.lines[n].startswith(TYPED)]
            text = "\n".join(subject.lines[n].removeprefix(TYPED) for n in typed)
            for fault in read(text).faults[:1]:
                message = f"Text typed for the {kind} does not parse yet. {fault.message}"
                line = typed[text.count("\n", 0, fault.start)] + 1
                yield Problem("unfinished-text", ERROR, message, line)


def nodes(subject: Subject) -> Iterator[Problem]:
    concepts, number = subject.graph.concepts, subject.header.number
    for var in subject.history.redefined(concepts, subject.position):
        message = f"{var} is already defined in an earlier sentence. Rename or renumber it."
        yield subject.at_node(var, "non-unique-node-id", ERROR, message)
    for var, concept in concepts.items():
        if not VARIABLE.fullmatch(var) and not var.endswith("'"):  # ' marks a reported fault
            message = f"{var} is not a UMR variable. Rename it to the pattern s{number}x2."
            yield subject.at_node(var, "missing-variable", ERROR, message)
        if _UNWRITABLE.search(concept) and not subject.lexicon.is_own(concept):
            if concept[0] == "#":
                check, reason = "missing-concept-string", "other tools read # as a comment"
            else:
                check = "missing-concept-string" if is_quoted(concept) else "invalid-sentence-level"
                reason = 'PENMAN reserves / : and "'
            message = f"{concept} cannot be a concept: {reason}. Use letters, digits and hyphens."
            yield subject.at_node(var, check, ERROR, message, unknown=("concepts", concept))


def references(subject: Subject) -> Iterator[Problem]:
    """Validators read a graph in one pass, and follow its edges as they are written."""
    edges, reference = subject.graph.edges, Kind.REFERENCE
    found = [index for index, edge in enumerate(edges) if edge.kind is reference]
    if not found:
        return
    below: dict[str, list[str]] = {}
    for edge in edges:
        if edge.kind is Kind.CHILD and edge.role not in _MAY_CLOSE_A_CYCLE:
            below.setdefault(edge.source, []).append(edge.target)
    reading = subject.reading
    for index in found:
        source, role, target, _ = edge = edges[index]
        if reading.edge_places[index][1] < reading.node_places[target][0]:
            message = f"{target} is used before it is defined. Define it at its first mention."
            yield subject.at_edge(index, "unknown-node-id", ERROR, message, fix=fixes.DEFINE_FIRST)
        elif role in _MAY_CLOSE_A_CYCLE or role == ":" + UNREAD:
            continue
        elif source == target:
            message = f"{role} leads from {source} to itself. Point it at another node."
            yield subject.at_edge(index, "cycle", ERROR, message)
        elif _reaches(below, target, source):
            fix = fixes.turn_around(edge)
            message = f"{source} {role} {target} closes a cycle. {fix.label}, or remove it."
            yield subject.at_edge(index, "cycle", WARNING, message, fix=fix)
        else:
            below.setdefault(source, []).append(target)


def _reaches(below: dict[str, list[str]], start: str, goal: str) -> bool:
    seen, queue = {start}, [start]
    for var in queue:
        for child in below.get(var, ()):
            if child not in seen:
                seen.add(child)
                queue.append(child)
    return goal in seen
