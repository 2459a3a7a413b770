"""Running a query over a document or over files, one sentence and one file at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from core.check.problem import Problem, Severity
from core.check.sentence import check_sentence
from core.errors import EditError, InputError
from core.formats.document import Document
from core.formats.files import read_text
from core.formats.load import read
from core.lexicon.lexicon import Lexicon
from core.model import Graph, Sentence
from core.progress import Progress, silent
from core.search.pattern import Glob, Match, Node, PatternError, matches
from core.search.query import Query, parse_query, status_of
from core.search.rewrite import changes, parse_replacement, rewritten

MOST_CHANGES = 5000
"""How many sentences one replacement previews and changes."""

_SMALL_FILE = 2_000_000  # characters; a larger file is not copied to be ruled out as a whole


class Hit(NamedTuple):
    """A sentence that was found. It is small, so that a whole corpus of them fits in memory.

    Attributes:
        place: the sentence's index in its file.
        var: the node at the top of the first match, if there was a pattern.
        detail: what matched, which problem there is, or what a replacement would change.
    """

    path: Path | None
    place: int
    number: int
    text: str
    var: str = ""
    detail: str = ""


class Replacement(NamedTuple):
    """A change to preview. `new` is None if it is refused, and the hit then says why."""

    hit: Hit
    new: Sentence | None


class Results(NamedTuple):
    """With a replacement, `changes` has one item for each hit. `errors` are unreadable files."""

    hits: list[Hit]
    changes: list[Replacement]
    errors: list[InputError]


def candidates(document: Document, query: Query, progress: Progress = silent) -> Iterator[int]:
    """The indexes of the sentences with the query's status and words, and its pattern's labels."""
    for index, entry in enumerate(document.entries):
        if index % 64 == 0:
            progress(index, len(document), "Searching")
        if not query.may_be_in(entry.source or entry.tree):
            continue
        if (not query.statuses or status_of(entry) in query.statuses) and query.fits_words(entry):
            yield index


def _found(
    document: Document, query: Query, lexicon: Lexicon | None, progress: Progress
) -> Iterator[tuple[int, str, list[str]]]:
    """Each sentence that fits: its index, the first match's top, and what matched."""
    for index in candidates(document, query, progress):
        var, details = "", []
        if query.pattern:
            sentence = document[index]
            if not (found := matches(query.pattern, sentence)):
                continue
            var = found[0].nodes[query.pattern]
            details = [_spelled(query.pattern, match, sentence.graph) for match in found]
        if query.problem and lexicon:
            problems = check_sentence(document, index, lexicon, progress)
            problems = [problem for problem in problems if _asked(query.problem, problem)]
            if not problems:
                continue
            details += [problem.message for problem in problems]
        yield index, var, details


def _asked(wanted: Glob, problem: Problem) -> bool:
    """Hints count only when they are asked for by name."""
    if wanted.text == "*":
        return problem.severity is not Severity.HINT
    return wanted.fits(problem.check) or wanted.fits(problem.severity.name)


def places(
    document: Document, query: Query, lexicon: Lexicon, progress: Progress = silent
) -> Iterator[int]:
    """The indexes of the sentences that fit."""
    return (index for index, _, _ in _found(document, query, lexicon, progress))


def find(
    document: Document, query: Query, lang: str | None = None, progress: Progress = silent
) -> Iterator[Hit]:
    lexicon = lexicon_for(document, lang) if query.problem else None
    for index, var, details in _found(document, query, lexicon, progress):
        sentence = document[index] if details else document.entries[index].header
        text = " ".join(sentence.words)
        yield Hit(document.path, index, sentence.number, text, var, "; ".join(details))


def lexicon_for(document: Document, lang: str | None) -> Lexicon:
    return Lexicon(lang or document.lang, document.path.parent if document.path else None)


def _spelled(node: Node, match: Match, graph: Graph) -> str:
    """The matched part with its real labels: `(buy-01 :ARG0 person)`."""
    value = match.nodes[node]
    text = graph.concepts.get(value, value)
    for branch in (branch for branch in node.branches if not branch.absent):
        role = match.edges[branch].part.role + "-of" * branch.inverse
        text += f" {role} {_spelled(branch.node, match, graph)}"
    return f"({text})" if any(not branch.absent for branch in node.branches) else text


def documents_with(
    paths: Sequence[Path], query: Query, progress: Progress = silent
) -> Iterator[Document | InputError]:
    """Each file that may hold a match, or the reason why it cannot be read."""
    for count, path in enumerate(paths):
        progress(count, len(paths), "Searching files")
        try:
            if document := _read_if_promising(path, query):
                yield document
        except InputError as error:
            yield error


def _read_if_promising(path: Path, query: Query) -> Document | None:
    text = read_text(path)
    is_small = path.suffix.lower() == ".umr" and len(text) < _SMALL_FILE
    return None if is_small and not query.may_be_in(text) else read(text, path)


def find_in_files(
    paths: Sequence[Path], query: Query, lang: str | None = None, progress: Progress = silent
) -> Iterator[Hit | InputError]:
    """Progress counts files; where there is only one, its sentences."""
    state = (0, 0, "")

    def of_files(done: int, total: int, what: str) -> None:
        nonlocal state
        state = done, total, what
        progress(*state)

    within: Progress = progress if len(paths) == 1 else lambda *_: progress(*state)
    for document in documents_with(paths, query, of_files):
        if isinstance(document, InputError):
            yield document
        else:
            yield from find(document, query, lang, within)


def replacements(
    document: Document, hits: Iterable[Hit], pattern: Node, replacement: Node
) -> Iterator[Replacement]:
    """What replacing would do to each hit that it changes at all."""
    for hit in hits:
        entry = document.entries[hit.place]
        try:
            new = rewritten(entry.sentence, pattern, replacement)
        except EditError as error:
            yield Replacement(hit._replace(detail=f"Left as it is: {error}"), None)
            continue
        if new != entry.sentence:
            detail = "; ".join(changes(entry.sentence.graph, new.graph))
            yield Replacement(hit._replace(detail=detail), new)


def search(
    document: Document,
    paths: Sequence[Path],
    text: str,
    replacement: str = "",
    lang: str | None = None,
    progress: Progress = silent,
) -> Results:
    """Run a typed query over an open document, with its unsaved edits, and over further files."""
    query = parse_query(text)
    if not query:
        return Results([], [], [])
    hits = find(document, query, lang, progress)
    if replacement.strip():
        if not query.pattern:
            raise PatternError("To replace, find a graph pattern in brackets, such as (buy-01).")
        new = parse_replacement(replacement, query.pattern)
        found = list(islice(replacements(document, hits, query.pattern, new), MOST_CHANGES))
        return Results([change.hit for change in found], found, [])
    results = Results(list(hits), [], [])
    for result in find_in_files([p for p in paths if p != document.path], query, lang, progress):
        if isinstance(result, Hit):
            results.hits.append(result)
        else:
            results.errors.append(result)
    return results
