"""What the annotator types into a search box: words, filters and a graph pattern, all to hold.

bought book*  "the red book"  status:draft  problem:any  (buy-01 :ARG0 person)
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from core.formats.document import Entry
from core.formats.files import clean
from core.formats.meta import parse_meta
from core.model import Sentence, Status
from core.search.pattern import Glob, Node, PatternError, clues, parse_pattern

NEW, FINISHED = "new", "finished"
"""A sentence without a status field: it has no graph yet, or is someone's finished work."""
STATUSES = (Status.FLAGGED, NEW, Status.DRAFT, Status.IN_PROGRESS, Status.ACCEPTED, FINISHED)

_FILTER = re.compile(r'"[^"]*"|(?<!\S)(status|problem):(\S*)', re.IGNORECASE)
_PATTERN_START = re.compile(r'"[^"]*"|(?<!\S)(\(|(?:[^\s(:!"]\S*\s+)?!?:[^\W\d_]|(?:\S+\s+)?:\*)')
_META = re.compile(r"#[ \t\xa0]*meta-info([^\r\n]*)", re.IGNORECASE)
_GRAPH = re.compile(r"[\r\n][ \t]*\(\s*[^\s()/]+\s*/(?!\s*sentence\s*[:)])")
_CAPITALS = re.compile(r"[A-Z][A-Z]")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]+")


def fold(text: str) -> str:
    """Text as it is compared: in lower case, with composed accents."""
    lower = text.lower()
    return lower if lower.isascii() else unicodedata.normalize("NFC", lower)


def status_of(entry: Entry) -> str:
    """One of STATUSES, mostly without parsing. Where the file gives none, the graph decides."""
    fields = _META.search(entry.source)
    if fields and "status" in fields[1].lower():
        status = parse_meta(fields[1]).get("status", "").lower()
        if status:
            return status if status in STATUSES else Status.IN_PROGRESS
    graph = _GRAPH.search(entry.source)
    if not graph:
        return NEW
    # A converter's placeholders are in capitals, as little else in a graph is.
    blocks = entry.source[graph.start() :].replace(":ARG", "")
    in_doubt = blocks != blocks.lower() and _CAPITALS.search(blocks) and entry.sentence.why_not_gold
    return Status.DRAFT if in_doubt else FINISHED


@dataclass(frozen=True)
class Term:
    """A word, a word with wildcards or a quoted phrase. An `open` one may end inside a word."""

    text: str
    open: bool = False

    @cached_property
    def _glob(self) -> Glob | None:
        has_wildcards = self.text[0] != '"' and ("*" in self.text or "|" in self.text)
        return Glob(self.text) if has_wildcards else None

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        text = self.text.strip('"') or self.text
        if _UNSPACED.fullmatch(text):  # The annotator cannot know where such words were cut.
            return re.compile(" ?".join(text))
        words = r"\s+".join(map(re.escape, text.split()))
        start = r"(?<!\w)" if re.match(r"\w", text) else ""
        end = r"(?!\w)" if re.search(r"\w$", text) and not self.open else ""
        return re.compile(start + words + end, re.IGNORECASE)

    @property
    def clue(self) -> tuple[str, ...]:
        if self._glob:
            return self._glob.clue
        if _UNSPACED.fullmatch(self.text.strip('"')):
            return (self.text.strip('"')[0],)
        return (max(re.split(r'["\\\s:]', self.text), key=len),)

    def is_in(self, text: str) -> bool:
        if self._glob:
            return any(map(self._glob.fits, text.split()))
        return bool(self._regex.search(text))


@dataclass(frozen=True)
class Query:
    """`problem` fits the id of a check; `statuses` is empty for any."""

    terms: tuple[Term, ...] = ()
    statuses: frozenset[str] = frozenset()
    problem: Glob | None = None
    pattern: Node | None = None

    def __bool__(self) -> bool:
        return bool(self.terms or self.statuses or self.problem or self.pattern)

    @cached_property
    def _clues(self) -> list[tuple[str, ...]]:
        found = [
            *(term.clue for term in self.terms),
            *(clues(self.pattern) if self.pattern else ()),
        ]
        useful = {tuple(map(fold, clue)) for clue in found if all(clue)}
        return sorted(useful, key=lambda clue: -min(map(len, clue)))

    def may_be_in(self, text: str) -> bool:
        """False if a file's or a sentence's raw text rules a match out, which saves parsing it."""
        if not self._clues:
            return True
        text = fold(text)
        return all(any(option in text for option in clue) for clue in self._clues)

    def fits_words(self, entry: Entry) -> bool:
        """Whether each term is in the words, a tier, the id or the note, or is a concept."""
        if not self.terms:
            return True
        header = entry.header
        text = "\n".join((*_texts(header), f"snt{header.number}"))
        return all(
            term.is_in(text) or term.is_in("\n".join(entry.sentence.graph.concepts.values()))
            for term in self.terms
        )


def _texts(sentence: Sentence) -> list[str]:
    fields = (sentence.sent_id, sentence.meta.get("note", ""))
    return [" ".join(sentence.words), *(tier.text for tier in sentence.tiers), *fields]


def parse_query(text: str, *, while_typing: bool = False) -> Query:
    """Raises PatternError. `while_typing` lets a word match the start of a longer one."""
    filters: dict[str, str] = {}

    def take(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        filters[match[1].lower()] = match[2].lower()
        return " "

    text = _FILTER.sub(take, clean(text))
    statuses = frozenset(re.findall(r"[^|,]+", filters.get("status", "")))
    if unknown := statuses.difference(STATUSES):
        raise PatternError(f"{min(unknown)} is no status. Use one of {', '.join(STATUSES)}.")
    problem = None
    if "problem" in filters:
        problem = Glob("*" if filters["problem"] in ("", "any") else filters["problem"])
    start = next((m.start() for m in _PATTERN_START.finditer(text) if m[1]), len(text))
    words = re.findall(r'"[^"]*\S[^"]*"|\S+', text[:start])
    terms = tuple(Term(word, while_typing and word[0] != '"') for word in words)
    return Query(terms, statuses, problem, parse_pattern(text[start:]) if text[start:] else None)
