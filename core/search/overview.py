"""A document at a glance: how far the work is, and which sentences need it most."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from core.check.problem import Severity
from core.check.sentence import check_sentence
from core.formats.document import Document, Entry
from core.lexicon.lexicon import Lexicon
from core.progress import Progress, silent
from core.search.finder import places
from core.search.query import STATUSES, Query, status_of

ORDERS = {
    "file": "As in the file",
    "status": "By status",
    "problems": "Most problems first",
    "confidence": "Least confident first",
}


class Health(NamedTuple):
    """`confidence` is the share of a graph's parts that are no unreviewed guess."""

    errors: int
    warnings: int
    confidence: float | None


def health(document: Document, index: int, lexicon: Lexicon, progress: Progress = silent) -> Health:
    problems = check_sentence(document, index, lexicon, progress)
    found = Counter(problem.severity for problem in problems)
    share = confidence(document.entries[index])
    return Health(found[Severity.ERROR], found[Severity.WARNING], share)


def confidence(entry: Entry) -> float | None:
    """None where nothing is marked as a guess."""
    graph = entry.sentence.graph if "guessed" in entry.source else None
    if not graph or not graph.guessed:
        return None
    parts = len(graph.concepts) + len(graph.edges) + len(graph.alignment)
    return max(0.0, 1 - len(graph.guessed) / parts)


def tally(entries: Iterable[Entry], progress: Progress = silent) -> Counter[str]:
    """How many sentences have each status."""
    counts: Counter[str] = Counter()
    for index, entry in enumerate(entries):
        if index % 64 == 0:
            progress(index, 0, "Counting")
        counts[status_of(entry)] += 1
    return counts


def listing(
    document: Document, query: Query, order: str, lexicon: Lexicon, progress: Progress = silent
) -> list[int]:
    """The indexes of the sentences that fit, in one of ORDERS."""
    found = list(places(document, query, lexicon, progress))
    keys: dict[int, tuple[float, ...]] = {}
    for done, index in enumerate(found if order != "file" else ()):
        if done % 16 == 0:
            progress(done, len(found), "Sorting")
        entry = document.entries[index]
        if order == "status":
            keys[index] = (STATUSES.index(status_of(entry)),)
        elif order == "confidence":
            keys[index] = (1.0 if (share := confidence(entry)) is None else share,)
        else:
            errors, warnings, _ = health(document, index, lexicon, progress)
            keys[index] = -errors, -warnings
    return sorted(found, key=keys.__getitem__) if keys else found
