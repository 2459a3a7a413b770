"""What a check finds."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from core.model import Part, Relation, Sentence


class Severity(IntEnum):
    """An error breaks UMR's rules; a warning is probably a mistake; a hint may be left."""

    HINT = 1
    WARNING = 2
    ERROR = 3


ERROR, WARNING, HINT = Severity.ERROR, Severity.WARNING, Severity.HINT


class Fix(NamedTuple):
    """An edit that removes a problem and loses nothing. `label` is for its button."""

    label: str
    apply: Callable[[Sentence], Sentence]


class Problem(NamedTuple):
    """One finding, with its place and its remedy.

    Attributes:
        check: the official validator's id for this kind of problem, where it has one.
        line: counted from 1, in the sentence's text or, from `validate_text`, in the file.
        part, relation, words: the piece of the graph, the document-level triple or the word
            positions concerned.
        unknown: for a label that the project may adopt, the heading and name for `add_label`.
    """

    check: str
    severity: Severity
    message: str
    line: int
    part: Part | None = None
    relation: Relation | None = None
    fix: Fix | None = None
    words: tuple[int, ...] = ()
    unknown: tuple[str, str] | None = None
