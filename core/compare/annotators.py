"""Annotators' files and the file that they are merged into."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from core.compare.adjudication import Adjudication, Agreement
from core.compare.pairs import fault_of
from core.editing.session import Session
from core.errors import InputError
from core.formats.document import Document, Entry
from core.formats.load import load, sibling_of
from core.model import Draft, Sentence, Status
from core.predict.drafting import failure
from core.progress import Progress, silent

_SEPARATOR = re.compile(r"(?<=[-_. ])")


def _shared_start(paths: Sequence[Path]) -> str:
    """`story-` for `story-Ann.umr` and `story-Al.umr`."""
    pieces = zip(*(_SEPARATOR.split(path.stem) for path in paths), strict=False)
    return "".join(alike[0] for alike in takewhile(lambda each: len(set(each)) == 1, pieces))


def names_of(paths: Sequence[Path]) -> list[str]:
    """What tells the files apart: the end of their names, else their folders."""
    start = _shared_start(paths)
    for names in (
        [path.stem.removeprefix(start) or path.stem for path in paths],
        [path.parent.name for path in paths],
    ):
        if len(set(names)) == len(paths):
            return names
    return [f"{path.stem} ({number})" for number, path in enumerate(paths, 1)]


def merged_path(paths: Sequence[Path]) -> Path:
    """A name for the merged file, beside the first annotator's."""
    stem = _shared_start(paths).rstrip("-_. ")
    return paths[0].with_name(f"{stem}-merged.umr" if stem else "merged.umr")


def shared_trees(paths: Sequence[Path]) -> Path | None:
    """`story.conllu` beside `story-Ann.umr` and `story-Al.umr`."""
    stem = _shared_start(paths).rstrip("-_. ")
    return sibling_of(paths[0].with_name(f"{stem}.umr"), ".conllu") if stem else None


def compare_files(paths: Sequence[Path], progress: Progress = silent) -> Adjudication:
    """Raises InputError unless these are two or more files of graphs with sentences in common."""
    paths = list({path.resolve(): path for path in paths}.values())
    if len(paths) < 2:
        raise InputError("Adjudication needs the files of two or more annotators.")
    documents = []
    for done, path in enumerate(paths):
        progress(done, len(paths), "Reading the annotators' files")
        documents.append(load(path))
        if not any(sentence.graph for sentence in documents[-1]):
            raise InputError("holds no graphs to adjudicate", path)
    return Adjudication(documents, progress)


def paths_of(adjudication: Adjudication) -> list[Path]:
    """The files, by annotator's number."""
    return [document.path for document in adjudication.documents if document.path]


def write_merged(adjudication: Adjudication, path: Path) -> None:
    """Start the merged file, with what all agree on. It is never one of the annotators' files."""
    session = Session(Document())
    try:
        session.protected = tuple(paths_of(adjudication))
        session.document = adjudication.merged()
        session.save(path, force=True)
    finally:
        session.close()


def version_of(adjudication: Adjudication, side: int, index: int, merged: Sentence) -> Draft:
    """An annotator's graph of the merged document's sentence, with their note; or why not."""
    versions = adjudication.versions[index] if index < len(adjudication.rows) else {}
    if not any(version.words == merged.words for version in versions.values()):
        return failure("The annotators have another sentence in this place.")
    if side not in adjudication.rows[index]:
        return failure("This annotator's file lacks the sentence.")
    original = adjudication.documents[side][adjudication.rows[index][side]]
    if fault := fault_of(original):
        return failure(f"This annotator's sentence {fault}.")
    note = original.meta.get("note")

    return Draft(versions[side].graph, notes=(f"Note: {note}",) if note else ())


def with_entry(merged: Document, index: int, entry: Entry) -> Document:
    return replace(merged, entries=(*merged.entries[:index], entry, *merged.entries[index + 1 :]))


def take_nodes(
    adjudication: Adjudication, merged: Document, index: int, nodes: Sequence[str], side: int
) -> Sentence:
    """The merged sentence with all that one annotator says of each of these nodes in turn."""
    for var in nodes:
        taken = adjudication.take_node(merged, index, var, side)
        merged = with_entry(merged, index, merged.entries[index].changed(taken))
    return merged[index]


def is_unsettled(entry: Entry) -> bool:
    """Whether a sentence of the merged document still waits for the adjudicator."""
    return entry.header.status in (Status.IN_PROGRESS, Status.FLAGGED)


def unsettled_in(document: Document) -> set[int]:
    return {index for index, entry in enumerate(document.entries) if is_unsettled(entry)}


def agreement_of(
    adjudication: Adjudication, metric: str, progress: Progress = silent
) -> list[Agreement]:
    """`Adjudication.agreement`, for a worker process."""
    progress(0, 0, "Scoring the annotators against each other")
    return adjudication.agreement(metric)
