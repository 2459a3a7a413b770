"""Checks for the window: one sentence, after each edit."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from core.check.fixes import DEFINE_FIRST
from core.check.history import History, Record
from core.check.problem import HINT, Problem
from core.check.rules import problems_of
from core.check.subject import Subject
from core.formats.document import Document, Entry
from core.lexicon.lexicon import Lexicon
from core.model import Block, Sentence
from core.progress import Progress, silent

_CONTENT_WORDS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")


class _Memory:
    """The history of a document, of which an edit keeps all before the edited sentence."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.entries: tuple[Entry, ...] = ()
        self.history = History()

    def history_of(self, entries: tuple[Entry, ...], index: int, progress: Progress) -> History:
        history = self.history
        if entries is not self.entries:
            same = min(index, len(history.records))
            if entries[:same] != self.entries[:same]:
                pairs = zip(entries, self.entries, strict=False)
                same = next(n for n, (new, old) in enumerate(pairs) if new != old)
            history.truncate(same)
            self.entries = entries
        for position in range(len(history.records), index):
            if position % 50 == 49:
                progress(position, index, "Reading earlier sentences")
            history.add(Record.skim(entries[position]))
        return history


@lru_cache(maxsize=4)
def _memory(path: Path | None) -> _Memory:
    """One per file, so that work on a folder does not displace the open document at each step."""
    return _Memory()


def check_sentence(
    document: Document, index: int, lexicon: Lexicon, progress: Progress = silent
) -> list[Problem]:
    """A sentence's problems, gravest first. The file's layout is left to `validate`.

    Earlier sentences are skimmed once, with `progress`, and remembered for all threads, so checking
    every sentence in turn is cheap too. A sentence that nobody has begun has no problems.
    """
    entry = document.entries[index]
    if not entry.source:
        return []
    memory, ignored = _memory(document.path), lexicon.labels.ignored_checks
    with memory.lock:
        history = memory.history_of(document.entries, index, progress)
        subject = Subject(entry.source, index, history, lexicon)
        found = [problem for problem in problems_of(subject) if problem.check not in ignored]
    problems = _for_annotator(found, entry.sentence) if found else ()
    return sorted(problems, key=lambda problem: (-problem.severity, problem.line))


def _for_annotator(problems: list[Problem], sentence: Sentence) -> Iterator[Problem]:
    """The problems without what would nag in the middle of work, or offer an edit that fails."""
    has_temporal = any(relation.group == ":temporal" for relation in sentence.relations)
    content = _content_positions(sentence)
    said = set()
    for problem in problems:
        if problem.check == "invalid-document-level":  # One bracket misplaces many triples.
            if problem.message in said:
                continue
            said.add(problem.message)
        if problem.check == "unaligned-token" and problem.words[0] not in content:
            continue
        if problem.check == "missing-temporal" and not has_temporal:
            problem = problem._replace(severity=HINT)
        if problem.fix is DEFINE_FIRST:  # Export does it; now it would upset the drawing.
            problem = problem._replace(severity=HINT)
        if problem.fix and not _can_edit(sentence, problem):
            problem = problem._replace(fix=None)
        yield problem


def _can_edit(sentence: Sentence, problem: Problem) -> bool:
    if not (problem.part or problem.relation):  # It mends a block's text.
        return bool(sentence.unreadable) and not sentence.typed
    block = Block.DOCUMENT if problem.relation else Block.GRAPH
    is_read = problem.relation in (None, *sentence.relations)
    return is_read and block not in sentence.unreadable and block not in sentence.typed


def _content_positions(sentence: Sentence) -> set[int]:
    """The words that should have a node; without a tree, any might."""
    if not sentence.tree:
        return set(range(1, len(sentence.words) + 1))
    content = (word.id for word in sentence.tree.words if word.upos in _CONTENT_WORDS)
    return {position for id in content for position in sentence.positions[id]}
