"""Writing `.umr`: whole sentences in the canonical form, or only the blocks that changed."""

import re
from collections.abc import Mapping

from core.formats.alignment import format_ranges, parse_line
from core.formats.files import clean, newline_of, split_lines
from core.formats.meta import format_guessed, format_meta
from core.formats.penman import format_graph
from core.formats.relations import format_relations
from core.formats.umr import ALIGNMENTS, HEADER, TYPED, landmark, sections, tier_of
from core.model import Block, Graph, Sentence, Tier

SEPARATOR = "#" * 80
_HEADINGS: dict[str, str] = {
    Block.GRAPH: "# sentence level graph:",
    ALIGNMENTS: "# alignment:",
    Block.DOCUMENT: "# document level annotation:",
}


def write_sentence(sentence: Sentence, *, complete: bool = True) -> str:
    """The canonical form. `complete` writes `0-0` for the nodes that nobody has aligned."""
    graph = sentence.graph
    alignment = {var: graph.words(var) for var in graph.concepts} if complete else graph.alignment
    # A Sentence tier must spell the words, so a text with contractions (`del`) goes in a comment.
    spelled = "".join(sentence.words)
    texts = [
        t for t in sentence.tiers if t.name == "Sentence" and "".join(t.text.split()) != spelled
    ]
    lines = [SEPARATOR, format_meta(_fields(sentence)), *map(_text_line, texts)]
    lines += [f"# :: snt{sentence.number}", *_word_lines(sentence)]
    lines += [*(_tier_line(tier) for tier in sentence.tiers if tier not in texts), ""]
    for kind, heading in _HEADINGS.items():
        body = _alignment_lines(alignment) if kind == ALIGNMENTS else _body(sentence, Block(kind))
        lines += [heading, *body, ""]
    return "\n".join(lines) + "\n\n"


def rewrite(source: str, old: Sentence, new: Sentence) -> str:
    """`source`, which reads as `old`, changed as little as it takes to read as `new`.

    Alignment lines that could not be read stay in their block.
    """
    raw = split_lines(source)
    newline = newline_of(source)
    found = sections(raw)
    pieces: dict[str, list[str]] = {}
    for section in found:
        end = section.body[-1] + 1 if section.body else section.start + (section.kind != HEADER)
        pieces.setdefault(section.kind, []).extend(raw[section.start : end])
    pieces[HEADER] = _rewrite_header(pieces[HEADER], old, new, newline)
    realigned = old.graph.alignment != new.graph.alignment
    for kind, heading in _HEADINGS.items():
        # `~e.N` markers in the graph's text would overrule the alignment block.
        has_markers = kind == Block.GRAPH and "~e." in source
        if _content(old, kind) == _content(new, kind) and not (has_markers and realigned):
            continue
        if kind == ALIGNMENTS:
            before = [clean(raw[n]).rstrip("\n") for s in found if s.kind == kind for n in s.body]
            body = _kept_alignments(before, old.graph, new.graph)
            body += _alignment_lines(new.graph.alignment)
        else:
            body = _body(new, Block(kind))
        blanks = 2 if kind == Block.DOCUMENT else 1
        pieces[kind] = [line + newline for line in (heading, *body, *[""] * blanks)]
    order = [HEADER, *_HEADINGS] if len(pieces) > len({s.kind for s in found}) else list(pieces)
    texts = ["".join(pieces[kind]) for kind in order if pieces.get(kind)]
    return "".join(ended(text, newline) for text in texts[:-1]) + "".join(texts[-1:])


def ended(text: str, newline: str) -> str:
    """The text with a line end, so that more can follow it."""
    return text if not text or text[-1] in "\r\n" else text + newline


def block_text(sentence: Sentence, block: Block) -> str:
    """A block as the file has it: formatted, or untouched if it could not be read."""
    if block in sentence.unreadable:
        return sentence.unreadable[block]
    if block is Block.GRAPH:
        text = format_graph(sentence.graph)
    else:
        text = format_relations(sentence.relations, sentence.number)
    return "\n".join(filter(None, (*map(_comment, sentence.comments.get(block, ())), text)))


def _comment(line: str) -> str:
    """One such as `# :: snt2` would start another sentence when the file is read again."""
    return f"# {line}" if landmark(line)[0] else line


def _content(sentence: Sentence, kind: str) -> object:
    """All that a block's text depends on."""
    graph = sentence.graph
    if kind == ALIGNMENTS:
        return graph.alignment
    block = Block(kind)
    if block is Block.GRAPH:
        value: object = graph.top, graph.concepts, graph.edges
    else:
        value = sentence.relations, sentence.relations and sentence.number
    return value, [t.get(block) for t in (sentence.unreadable, sentence.typed, sentence.comments)]


def _body(sentence: Sentence, block: Block) -> list[str]:
    typed = sentence.typed[block].split("\n") if block in sentence.typed else []
    text = block_text(sentence, block)
    comments = [f"{TYPED} {line}" if line else TYPED for line in typed]
    return comments + (text.split("\n") if text else [])


def _kept_alignments(lines: list[str], old: Graph, new: Graph) -> list[str]:
    kept: list[str] = []
    for line in lines:
        var = parse_line(line)[0]
        if (
            var in new.alignment
            or var in old.alignment
            or var in old.concepts.keys() - new.concepts
        ):
            kept += map(_comment, re.findall(r"#.*", line))
        elif line.strip():
            kept.append(line)
    return kept


def _alignment_lines(alignment: Mapping[str, tuple[int, ...]]) -> list[str]:
    return [f"{var}: {format_ranges(positions)}" for var, positions in alignment.items()]


def _fields(sentence: Sentence) -> dict[str, str]:
    guessed = sentence.graph.guessed
    return {**sentence.meta, **({"guessed": format_guessed(guessed)} if guessed else {})}


def _word_lines(sentence: Sentence) -> list[str]:
    numbers, words = ["Index:"], ["Words:"]
    for position, word in enumerate(sentence.words, 1):
        number = str(position)
        numbers.append(number.ljust(len(word)))
        words.append(word.ljust(len(number)))
    return [" ".join(numbers).rstrip(), " ".join(words).rstrip()]


def _tier_line(tier: Tier) -> str:
    return f"{tier.name}: {tier.text}".rstrip()


def _text_line(tier: Tier) -> str:
    return f"# text = {tier.text}"


def _kind_of(line: str) -> str:
    """A landmark's kind, else tier, text (the tier in a comment), or empty."""
    kind, rest = landmark(line)
    return kind or ("" if not tier_of(line) else "text" if rest.startswith("#") else "tier")


def _rewrite_header(lines: list[str], old: Sentence, new: Sentence, newline: str) -> list[str]:
    """Replace only the kinds of line whose content changed."""
    tagged = [(_kind_of(line), line) for line in lines]

    def put(kind: str, texts: list[str], after: tuple[str, ...]) -> None:
        kinds = [tag for tag, _ in tagged]
        follows = max((n + 1 for n, tag in enumerate(kinds) if tag in after), default=0)
        place = kinds.index(kind) if kind in kinds else follows
        rest = [item for item in tagged[place:] if item[0] != kind]
        tagged[place:] = [(kind, text + newline) for text in texts] + rest

    fields = _fields(new)
    if fields != _fields(old):
        if new.sent_id != old.sent_id:
            put("sent_id", [], ())
        elif any(tag == "sent_id" and landmark(line)[1] == new.sent_id for tag, line in tagged):
            fields.pop("sent_id", None)
        put("meta", [format_meta(fields)], ("rule",))
    has_words = any(tag == "words" for tag, _ in tagged)
    if new.number != old.number or (new.words != old.words and not has_words):
        put("snt", [f"# :: snt{new.number}"], ("rule", "meta", "sent_id"))
    if new.words != old.words or (new.number != old.number and not has_words):
        index, words = _word_lines(new)
        put("index", [index], ("rule", "meta", "sent_id", "snt"))
        put("words", [words], ("index",))
    if new.tiers != old.tiers:
        same = {tier_of(clean(line)): line.rstrip("\r\n") for tag, line in tagged if tag == "tier"}
        commented = any(tag == "text" for tag, _ in tagged)
        texts = [tier for tier in new.tiers if commented and tier.name == "Sentence"]
        rest = [same.get(tier) or _tier_line(tier) for tier in new.tiers if tier not in texts]
        put("text", [*map(_text_line, texts)], ())
        put("tier", rest, ("snt", "index", "words"))
    return [ended(line, newline) for _, line in tagged[:-1]] + [line for _, line in tagged[-1:]]
