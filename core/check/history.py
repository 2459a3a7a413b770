"""What the sentences before this one defined and related."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from core.check.timeline import Timeline
from core.formats.document import Entry
from core.formats.relations import scan_relations
from core.formats.umr import landmark
from core.model import Graph, Relation

_DEFINITION = re.compile(r'\(\s*([^\s()/:"]+)\s*/')
_COMMENT = re.compile(r"#.*")


class Record(NamedTuple):
    """An earlier sentence. Its graph is read only if a later relation asks about a node.

    `events` is None if they have not been worked out.
    """

    number: int
    variables: Collection[str]
    relations: Sequence[Relation]
    graph: Callable[[], Graph]
    events: Collection[str] | None = None

    @staticmethod
    def skim(entry: Entry) -> "Record":
        """The record of a sentence, without parsing its graph."""
        source, starts = entry.source, {}
        number = entry.number
        for comment in _COMMENT.finditer(source):
            kind, rest = landmark(comment[0])
            starts[kind] = comment.end()
            if kind == "snt":
                number = int(re.split(r"\D", rest)[0][:9])
        end = starts.get("document", len(source))
        variables = _DEFINITION.findall(source, starts.get("graph", 0), end)
        relations = scan_relations(source[end:]).relations
        return Record(number, variables, relations, lambda: entry.sentence.graph)


class History:
    """The records of a document's sentences, indexed.

    It may run ahead of the sentence that is being checked, so questions take that sentence's
    position and are answered from earlier ones only.
    """

    def __init__(self) -> None:
        self.records: list[Record] = []
        self.timeline = Timeline()
        self._defined: dict[str, int] = {}
        self._numbers: dict[int, int] = {}
        self._links: dict[str, list[tuple[int, Relation]]] = {}

    def add(self, record: Record) -> None:
        position = len(self.records)
        self.records.append(record)
        self._numbers.setdefault(record.number, position)
        for var in record.variables:
            self._defined.setdefault(var, position)
        for relation in record.relations:
            self.timeline.add(relation, position)
            if relation.group == ":coref":
                for end in (relation.source, relation.target):
                    self._links.setdefault(end, []).append((position, relation))

    def truncate(self, length: int) -> None:
        """Forget all but the first `length` sentences."""
        while len(self.records) > length:
            record = self.records.pop()
            position = len(self.records)
            if self._numbers[record.number] == position:
                del self._numbers[record.number]
            for var in record.variables:
                if self._defined.get(var) == position:
                    del self._defined[var]
            for relation in record.relations:
                self.timeline.forget(relation)
                if relation.group == ":coref":
                    self._links[relation.source].pop()
                    self._links[relation.target].pop()

    def home(self, var: str, position: int) -> Record | None:
        """The earlier sentence that defines a variable."""
        found = self._defined.get(var, position)
        return self.records[found] if found < position else None

    def redefined(self, variables: Collection[str], position: int) -> list[str]:
        """Those of the variables that an earlier sentence defines."""
        defined = self._defined
        return [var for var in variables if var in defined and defined[var] < position]

    def has_number(self, number: int, position: int) -> bool:
        return self._numbers.get(number, position) < position

    def links(self, end: str, position: int) -> list[Relation]:
        """The earlier coreference relations of a variable."""
        return [relation for place, relation in self._links.get(end, ()) if place < position]
