"""Reading `.umr` in all its dialects. Blank lines mean nothing; headings do."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from core import limits
from core.errors import InputError
from core.formats.alignment import parse_line
from core.formats.files import clean
from core.formats.meta import parse_guessed, parse_meta
from core.formats.penman import scan
from core.formats.relations import scan_relations
from core.model import Block, Graph, Sentence, Tier

HEADER, ALIGNMENTS = "header", "alignment"
TYPED = "# typed:"
"""Starts each comment line that holds text which does not parse yet."""

_S = r"[ \t\xa0]"
_HEADINGS = (
    rf"\#{_S}*(?:(?P<graph>sentence[ \t\xa0-]+level{_S}+graph)"
    rf"|(?P<alignment>alignments?{_S}*(?::|(?![^\r\n])))"
    rf"|(?P<document>document[ \t\xa0-]+level{_S}+(?:annotation|graph)))"
)
_HEADER_LINES = (
    rf"(?P<rule>\#{{20,}})|(?P<meta>\#{_S}*meta-info)|(?P<sent_id>\#{_S}*sent_id{_S}*=)"
    rf"|(?P<snt>\#{_S}*::{_S}*snt(?=\d))|(?P<index>index{_S}*:)|(?P<words>words{_S}*:)"
)
_LANDMARK = re.compile(rf"\ufeff?{_S}*(?:{_HEADINGS}|{_HEADER_LINES})", re.IGNORECASE)
_LANDMARKS = re.compile(rf"\n\ufeff?{_S}*+(?=[\#iw])(?:{_HEADINGS}|{_HEADER_LINES})", re.IGNORECASE)
_HEADING = re.compile(rf"\n\ufeff?{_S}*+(?:{_HEADINGS})", re.IGNORECASE)
_TIER = re.compile(r"(tx|mb|ge|ps|tr|Words|Morphemes)(?:\t|(?<=[xbesr]) +(?!.*:))|([^:]{1,40}):")
_TEXT = re.compile(r"\s*#\s*text\s*=")
_BLOCKS = (Block.GRAPH, ALIGNMENTS, Block.DOCUMENT)


class Split(NamedTuple):
    """A file's text in pieces that join to it exactly."""

    head: str
    sentences: list[str]
    tail: str


def _landmarks(text: str) -> Iterator[re.Match[str]]:
    """Each starts at its line's offset in the text. One kind of line end is quicker to find."""
    return _LANDMARKS.finditer("\n" + text.replace("\r", "\n"))


def is_umr(text: str) -> bool:
    """Whether the text has a line that only `.umr` files have."""
    found = set()
    for match in _landmarks(text[:200_000]):
        found.add(match.lastgroup)
        if found & {"meta", "snt", "graph"} or found >= {"index", "words"}:
            return True
    return False


def split(text: str) -> Split:
    """Cut a file into sentences, whether or not separators stand between them."""
    starts: list[int] = []
    seen: set[str | None] = set()
    in_blocks = has_content = False
    for match in _landmarks(text):
        kind = match.lastgroup
        heading = kind in _BLOCKS
        if heading:
            opens = kind == Block.GRAPH and kind in seen
        else:
            opens = has_content and (in_blocks or kind in seen or kind == "rule")
        if opens or not starts:
            starts.append(match.start() + (text[match.start()] == "\ufeff" and not starts))
            seen, in_blocks, has_content = set(), False, False
        seen.add(kind)
        in_blocks = in_blocks or heading
        has_content = has_content or heading or kind in ("snt", "words")
    if has_content or not starts:
        starts.append(len(text))
    pieces = [text[start:end] for start, end in pairwise(starts)]
    return Split(text[: starts[0]], pieces, text[starts[-1] :])


def split_blocks(blocks: Iterable[str], path: Path | None = None) -> Split:
    """`split`, of a text that comes in blocks which may end anywhere."""
    head, sentences, tail = "", list[str](), ""
    for block in filter(None, blocks):
        if max(map(len, (head, *sentences[-1:], tail))) > 4 * limits.SENTENCE_CHARACTERS:
            raise InputError(
                f"no sentence starts for megabytes after sentence {len(sentences)}", path
            )
        # The last sentence so far may go on in this block.
        if len(sentences) > 1:
            start, found, tail = split(sentences.pop() + tail + block)
            sentences += [start + found[0], *found[1:]] if found else []
            tail = tail if found else start + tail
        else:
            head, sentences, tail = split("".join([head, *sentences, tail, block]))
    return Split(head, sentences, tail)


def landmark(line: str) -> tuple[str, str]:
    """What kind of line this is, and the text after its label.

    The kind is a block's heading (graph, alignment, document), a header line (rule, meta,
    sent_id, snt, index, words), or empty.
    """
    match = _LANDMARK.match(line)
    return (match.lastgroup or "", line[match.end() :].strip()) if match else ("", line.strip())


def tier_of(line: str) -> Tier | None:
    """A header line as a tier; None for comments but `# text =`, and for text without a label."""
    if text := _TEXT.match(line):
        return Tier("Sentence", line[text.end() :].strip())
    match = None if line.lstrip().startswith("#") else _TIER.match(line.strip())
    if not match:
        return None
    return Tier((match[1] or match[2]).strip(), line.strip()[match.end() :].strip())


@dataclass
class Section:
    """A sentence's header or one of its blocks, as line numbers from 0; `body` has no heading."""

    kind: str
    start: int
    body: list[int] = field(default_factory=list)


def sections(lines: list[str]) -> list[Section]:
    """A sentence's lines, divided at the headings."""
    found = [Section(HEADER, 0)]
    for number, line in enumerate(lines):
        first = line.lstrip()[:1]
        if first == "#" and (kind := landmark(line)[0]) in _BLOCKS:
            found.append(Section(kind, number))
            continue
        if first == "(" and len(found) == 1 and "/" in line:  # a graph without its heading
            found.append(Section(Block.GRAPH, number))
        found[-1].body.append(number)
    return found


def read_sentence(source: str, number: int) -> Sentence:
    """One piece of `split`. `number` serves where it has no `snt` line."""
    lines = clean(source).split("\n")
    bodies: dict[str, list[str]] = {HEADER: [], **{kind: [] for kind in _BLOCKS}}
    for section in sections(lines):
        bodies[section.kind] += [lines[n] for n in section.body]
    header = read_header(bodies[HEADER], number)
    texts, typed = {}, {}
    for block in Block:
        body = bodies[block]
        if pending := [line[len(TYPED) + 1 :] for line in body if line.startswith(TYPED)]:
            typed[block] = "\n".join(pending)
        texts[block] = "\n".join(line for line in body if not line.startswith(TYPED)).strip()
    reading, document = scan(texts[Block.GRAPH]), scan_relations(texts[Block.DOCUMENT])
    unreadable, comments = {}, {}
    for block, faults, remarks in (
        (Block.GRAPH, reading.faults, reading.comments),
        (Block.DOCUMENT, document.faults, document.comments),
    ):
        if faults:
            unreadable[block] = texts[block]
        elif remarks:
            comments[block] = tuple(remarks)
    graph = _aligned(reading.graph, bodies[ALIGNMENTS])
    meta = dict(header.meta)
    if guessed := meta.pop("guessed", ""):
        graph = replace(graph, guessed=parse_guessed(guessed, graph))
    return Sentence(
        header.words, header.number, meta, header.tiers, graph, tuple(document.relations),
        unreadable=unreadable, typed=typed, comments=comments,
    )  # fmt: skip


def read_header(lines: list[str], number: int) -> Sentence:
    """The words, number, fields and tiers in a sentence's header lines."""
    words: list[str] = []
    meta: dict[str, str] = {}
    tiers: list[Tier] = []
    for line in lines:
        kind, rest = landmark(line)
        if kind == "meta":
            meta.update(parse_meta(rest))
        elif kind == "sent_id":
            meta.setdefault("sent_id", rest)
        elif kind == "snt":
            digits, rest = re.split(r"(?<=\d)(?!\d)", rest, maxsplit=1)
            number, words = int(digits[:9]), words or rest.split()
        elif kind == "words":
            words = rest.split()
        elif not kind and (tier := tier_of(line)):
            tiers.append(tier)
    words = words or next((t.text.split() for t in tiers if t.name in ("tx", "Words")), [])
    return Sentence(tuple(words), number, meta, tuple(tiers))


def header_of(source: str, number: int) -> Sentence:
    """A sentence without its blocks: many times cheaper than `read_sentence`."""
    heading = _HEADING.search("\n" + source)
    return read_header(clean(source[: heading.start() if heading else None]).split("\n"), number)


def unread_alignments(source: str, graph: Graph) -> list[str]:
    """The lines of a sentence's alignment block that align no node of its graph."""
    lines = clean(source).split("\n")
    body = (lines[n].strip() for s in sections(lines) if s.kind == ALIGNMENTS for n in s.body)
    read = ((line, *parse_line(line)) for line in body if line and not line.startswith("#"))
    return [
        line for line, var, words in read if words is None or (words and var not in graph.concepts)
    ]


def _aligned(graph: Graph, lines: list[str]) -> Graph:
    alignment = dict(graph.alignment)
    for var, positions in map(parse_line, filter(None, lines)):
        if positions is not None and var in graph.concepts:
            known = alignment.get(var)
            alignment[var] = tuple(sorted({*known, *positions})) if known else positions
    return Graph(graph.top, graph.concepts, graph.edges, alignment)
