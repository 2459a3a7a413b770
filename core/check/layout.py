"""Rules for the file's layout. Triptych reads past all of these faults; other tools do not."""

import re
import unicodedata
from collections.abc import Iterator

from core.check.problem import HINT, WARNING, Problem
from core.check.subject import DOCUMENT, GRAPH, Subject
from core.formats.files import BOM
from core.formats.umr import ALIGNMENTS, HEADER, Section, Split, landmark

_HEADINGS = {
    GRAPH: ("missing-heading-sentence-level", "# sentence level graph:"),
    ALIGNMENTS: ("missing-heading-alignment", "# alignment:"),
    DOCUMENT: ("missing-heading-document-level", "# document level annotation:"),
}
_INVALID = {GRAPH: "invalid-sentence-level", DOCUMENT: "invalid-document-level"}
_INLINE = re.compile(r'\s*+(?:[^"#]|"(?:[^"\\]|\\.)*")++(#[^\s()]*)')
_TRAILING = re.compile(r"\n(?<=[^\S\n]\n)")
_LINE_END = re.compile(r"\r\n?")


def _problem(check: str, message: str, line: int) -> Problem:
    return Problem(check, WARNING, message, line)


def characters(text: str) -> Iterator[Problem]:
    """Faults in a whole file's characters, with the file's line numbers."""
    if text.startswith(BOM):
        yield _problem("invalid-line", "Save the file as UTF-8 without a byte order mark.", 1)
    if (first := text.find("\r")) >= 0:
        message = "Lines end in CR or CRLF, from here on. Save the file with LF line ends."
        yield _problem("non-unix-newline", message, text.count("\n", 0, first) + 1)
        text = _LINE_END.sub("\n", text)
    line, offset = 1, 0
    for match in _TRAILING.finditer(text + "\n"):
        line, offset = line + text.count("\n", offset, match.start()), match.start()
        yield _problem("trailing-whitespace", "Remove the space at the end of this line.", line)
    if not unicodedata.is_normalized("NFC", text):
        for line, content in enumerate(text.split("\n"), 1):
            if not unicodedata.is_normalized("NFC", content):
                message = "Accents are stored apart from their letters. Save the line as NFC."
                yield _problem("unicode-normalization", message, line)


def margins(pieces: Split, tail_line: int) -> Iterator[Problem]:
    """Text before the first sentence and after the last, with the file's line numbers."""
    for number, line in enumerate(pieces.head.removeprefix(BOM).split("\n")[:-1], 1):
        if not line.strip():
            yield _problem("extra-empty-line", "Remove this empty line.", number)
        elif not line.startswith("#"):
            message = "This line belongs to no sentence. Remove it, or make it a # comment."
            yield _problem("invalid-line", message, number)
    if pieces.tail.strip():
        yield _problem("too-few-blocks", "No sentence follows this line. Remove it.", tail_line)


def blocks(subject: Subject) -> Iterator[Problem]:
    """Four blocks in order, each with its heading, one blank line after each and two at the end."""
    seen: list[str] = []
    for section in subject.sections:
        line = section.start + 1
        if section.kind != HEADER:
            check, heading = _HEADINGS[section.kind]
            if section.body[:1] == [section.start]:
                yield _problem(check, f"Put the line {heading} above this block.", line)
            elif subject.lines[section.start].rstrip() != heading:
                yield _problem(check, f"Write this heading as {heading}", line)
            if section.kind in seen:
                yield _problem("too-many-blocks", f"{heading} stands twice. Join the two.", line)
            elif section.kind == ALIGNMENTS and DOCUMENT in seen:
                yield _problem(check, "Move this block above the document level.", line)
        seen.append(section.kind)
        yield from _spacing(subject, section, 2 if section is subject.sections[-1] else 1)
    if missing := [heading for kind, (_, heading) in _HEADINGS.items() if kind not in seen]:
        message = f"Add {' and '.join(missing)} here; a block is written even when it is empty."
        yield _problem("too-few-blocks", message, subject.heading_line(""))
    yield from _inline_comments(subject)
    if not subject.graph and not subject.reading.faults:
        line = subject.heading_line(GRAPH)
        yield Problem("missing-graph", HINT, "The sentence has no graph yet. Annotate it.", line)


def _inline_comments(subject: Subject) -> Iterator[Problem]:
    """A `#` in the middle of a line, from which on some tools drop it and others refuse it."""
    for kind, check in _INVALID.items():
        if "#" not in subject.texts[kind]:
            continue
        for number in subject.bodies[kind]:
            found = _INLINE.match(subject.lines[number])
            if found and not subject.lexicon.is_own(found[1]):
                message = (
                    f"Other tools cannot read this line from {found[1]} on. "
                    "Keep # for comments, on lines of their own."
                )
                yield _problem(check, message, number + 1)


def _spacing(subject: Subject, section: Section, wanted: int) -> Iterator[Problem]:
    blanks: list[int] = []
    has_content = False
    for number in section.body:
        first = subject.lines[number].lstrip()[:1]
        if not first:
            blanks.append(number + 1)
            continue
        if blanks:
            yield _problem("extra-empty-line", "Remove this empty line inside a block.", blanks[0])
            blanks = []
        if first != "#":
            has_content = True
        elif has_content and not landmark(subject.lines[number])[0]:
            message = "Move this comment to the top of its block."
            yield _problem("misplaced-comment", message, number + 1)
    rule = "Two empty lines end a sentence" if wanted == 2 else "One empty line ends a block"
    if len(blanks) > wanted:
        yield _problem("extra-empty-line", f"{rule}. Remove this one.", blanks[wanted])
    elif len(blanks) < wanted and (section.body or section.kind != HEADER):
        last = (section.body[-1] if section.body else section.start) + 1
        yield _problem("missing-empty-line", f"{rule}. Add one after this line.", last)
