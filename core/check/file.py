"""Checks for a whole `.umr` file, with its layout and its line numbers."""

from collections.abc import Collection, Iterator

from core.check import layout
from core.check.history import History
from core.check.problem import HINT, WARNING, Problem, Severity
from core.check.rules import problems_of
from core.check.subject import Subject
from core.formats.files import clean
from core.formats.umr import sections, split
from core.lexicon.lexicon import Lexicon


def validate_text(
    text: str, lexicon: Lexicon, least: Severity = WARNING, ignore: Collection[str] = ()
) -> list[Problem]:
    """A file's problems of at least this severity, in order of line."""
    problems = list(layout.characters(text))
    pieces, history = split(clean(text)), History()
    offset = pieces.head.count("\n")
    for position, source in enumerate(_rejoined(pieces.sentences)):
        subject = Subject(source, position, history, lexicon, least is HINT)
        for problem in (*layout.blocks(subject), *problems_of(subject)):
            problems.append(problem._replace(line=problem.line + offset))
        history.add(subject.record())
        offset += source.count("\n")
    problems += layout.margins(pieces, offset + 1)
    ignored = {*ignore, *lexicon.labels.ignored_checks}
    kept = {
        (p.line, p.message): p for p in problems if p.severity >= least and p.check not in ignored
    }
    return sorted(kept.values(), key=lambda problem: problem.line)


def _rejoined(sources: list[str]) -> Iterator[str]:
    """The sentences, with those made whole again that a doubled header line cut in two."""
    pending = ""
    for source, following in zip(sources, [*sources[1:], "###"], strict=False):
        pending += source
        is_closed = source.endswith("\n\n") or following.startswith("###")
        if is_closed or len(sections(source.split("\n"))) > 1:
            yield pending
            pending = ""
