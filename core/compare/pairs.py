"""The sentences of a predicted and a gold corpus side by side, and what does not fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from core.errors import InputError
from core.formats import amr, umr
from core.formats.document import Entry
from core.formats.files import read_text
from core.formats.load import expand, read
from core.formats.pairing import Key, key_of, pair_keys
from core.model import EMPTY, Block, Graph, Sentence

By = Literal["text", "id", "order"]

_ILLEGIBLE = Graph("x", {"x": "umr-unintelligible"})


class Parsed(NamedTuple):
    """Stands in for an Entry, which would write an AMR out as UMR only to read it again."""

    sentence: Sentence

    @property
    def header(self) -> Sentence:
        return self.sentence


@dataclass(frozen=True, eq=False)
class GraphFile:
    """`name` is the path within the folder that was given, without its suffix."""

    path: Path
    name: str
    entries: Sequence[Entry | Parsed]

    def place(self, entry: Entry | Parsed) -> str:
        return f"{self.path}: {entry.header.label}"


class Pair(NamedTuple):
    """A gold sentence with its prediction, if it has one. They are read when they are scored."""

    predicted: Entry | Parsed | None
    gold: Entry | Parsed

    @property
    def sentences(self) -> tuple[Sentence | None, Sentence]:
        return self.predicted.sentence if self.predicted else None, self.gold.sentence


class Paired(NamedTuple):
    """For each gold file a Pair per sentence, and a message for each thing that went wrong."""

    files: list[list[Pair]]
    problems: list[str]


def graph_files(root: Path) -> list[GraphFile]:
    """The UMR or AMR file, or those in the folder."""
    files = []
    for path in expand([root]):
        content = read_text(path)
        name = path.with_suffix("").relative_to(root).as_posix() if path != root else ""
        if not umr.is_umr(content) and amr.is_amr(content):
            files.append(GraphFile(path, name, [Parsed(s) for s in amr.read(content)]))
        elif (document := read(content, path)).format == "umr":
            files.append(GraphFile(path, name, document.entries))
    if not any(file.entries for file in files):
        raise InputError("holds no UMR or AMR graphs", root)
    return files


def pair_up(predicted: Sequence[GraphFile], gold: Sequence[GraphFile], by: By = "text") -> Paired:
    """Pair by text, with ids and order breaking ties; or else by `sent_id` or order alone.

    Files of one name are paired with each other, and all the rest together.
    """
    namesakes = {file.name for file in predicted} & {file.name for file in gold}
    groups: dict[str | None, tuple[list[GraphFile], list[GraphFile]]] = {}
    for side, files in enumerate((predicted, gold)):
        for file in files:
            name = file.name if file.name in namesakes else None
            groups.setdefault(name, ([], []))[side].append(file)
    pairs: dict[GraphFile, list[Pair]] = {}
    problems = []
    for our_files, their_files in groups.values():
        ours = [(file, entry) for file in our_files for entry in file.entries]
        partners = _partners([entry for _, entry in ours], their_files, by)
        found = (None if partner is None else ours[partner][1] for partner in partners)
        pairs |= {file: [Pair(next(found), e) for e in file.entries] for file in their_files}
        for index in sorted(set(range(len(ours))).difference(partners)):
            file, entry = ours[index]
            problems.append(f"{file.place(entry)} pairs with no gold sentence; left out")
    return Paired([pairs[file] for file in gold], problems)


def _partners(ours: list[Entry | Parsed], gold: list[GraphFile], by: By) -> Sequence[int | None]:
    theirs = [entry for file in gold for entry in file.entries]
    if by != "order" or not ours or not theirs:
        key = key_of if by == "text" else _id_key
        return pair_keys((key(e.header) for e in theirs), (key(e.header) for e in ours))
    if len(ours) != len(theirs):
        problem = f"{len(theirs)} gold sentences cannot pair in order with {len(ours)}"
        raise InputError(problem, gold[0].path)
    return range(len(ours))


def _id_key(sentence: Sentence) -> Key:
    return Key((sentence.sent_id,) if sentence.sent_id else (), "")


def in_common(systems: Sequence[Paired]) -> list[Paired]:
    """Without the sentences that any side has not annotated. Unreadable graphs stay."""
    kept = [Paired([], []) for _ in systems]
    for versions in zip(*(system.files for system in systems), strict=True):
        rows = [
            row
            for row in zip(*versions, strict=True)
            if all(counted_graph(sentence) for pair in row for sentence in pair.sentences)
        ]
        for number, system in enumerate(kept):
            system.files.append([row[number] for row in rows])
    return kept


def fault_of(sentence: Sentence | None) -> str | None:
    """Why a sentence's graph cannot be compared, if it cannot."""
    if sentence is None:
        return "is missing"
    if Block.GRAPH in sentence.unreadable:
        return "has a graph that cannot be read"
    return None if sentence.graph else "has no graph"


def counted_graph(sentence: Sentence | None) -> Graph:
    """The graph that goes in the denominator: if it is unreadable, what can be made out of it."""
    if sentence is None:
        return EMPTY
    return sentence.graph or (_ILLEGIBLE if Block.GRAPH in sentence.unreadable else EMPTY)
