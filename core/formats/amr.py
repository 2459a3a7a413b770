"""AMR and PENMAN files: `# ::key value` lines and a graph, with tokens counted from 0."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.formats.files import clean
from core.formats.penman import format_graph, scan
from core.formats.text import tokenize
from core.model import Block, Graph, Kind, Sentence, Tier

# Prose may start a line with `(and/or …` or `(AP/Reuters)`; a graph goes on with a role.
_START = re.compile(
    r"^\ufeff?[ \t]*(?:(?i:#\s*::(?:snt|tok|id))\s"
    r"|\(\s*[^\s()/]+(?:\s*/\s*[^\s()]+\s+:\w| / [^\s()]+\)[ \t]*$))",
    re.M,
)
_KEY = re.compile(r"(?:^|\s)::(\S+)")
_TEXT_LINE = re.compile(r"\s*::(snt|tok)(?:\s+(.*))?", re.IGNORECASE)
_ISI = re.compile(r"(\d{1,4})-(1(?:\.\d{1,4})*)(\.r)?")
_JAMR = re.compile(r"(\d{1,4})-(\d{1,4})\|([\d.+]+)")


def is_amr(text: str) -> bool:
    return bool(_START.search(clean(text[:200_000])))


def _records(text: str) -> Iterator[tuple[dict[str, str], str]]:
    """Each graph's fields and text. Blank lines may be missing, or stand inside a record."""
    fields: dict[str, str] = {}
    lines: list[str] = []
    depth = 0
    for line in clean(text).split("\n"):
        bare = line.strip()
        found = _fields(bare[1:]) if bare.startswith("#") else {}
        new_graph = lines and line.startswith("(") and depth <= 0
        if new_graph or (found and (lines or found.keys() & fields.keys() & {"id", "snt", "tok"})):
            yield fields, "\n".join(lines).strip()
            fields, lines, depth = {}, [], 0
        fields.update(found)
        if not bare.startswith("#") and (lines or bare.startswith("(") or (fields and bare)):
            lines.append(line)
            brackets = re.sub(r'"(?:[^"\\]|\\.)*"', "", line)
            depth += brackets.count("(") - brackets.count(")")
    if fields or lines:
        yield fields, "\n".join(lines).strip()


def _fields(comment: str) -> dict[str, str]:
    if text := _TEXT_LINE.fullmatch(comment):  # a sentence may itself hold ::
        return {text[1].lower(): text[2] or ""}
    pieces = _KEY.split(comment)
    return {
        key.lower(): value.strip() for key, value in zip(pieces[1::2], pieces[2::2], strict=True)
    }


def read(text: str) -> list[Sentence]:
    """The sentences. UMR aligns nodes only: a name's strings align the name, and roles nothing."""
    sentences = []
    for number, (fields, source) in enumerate(_records(text), 1):
        reading = scan(source)
        graph = _with_listed_alignments(reading.graph, fields.pop("alignments", ""))
        running, tokens = fields.pop("snt", ""), fields.pop("tok", "")
        tokenised = graph.alignment or not re.search(r"[^\W\d][,;!?]|\w\.$", running)
        words = tokens.split() or (running.split() if tokenised else tokenize(running, "en"))
        tiers = [Tier("Sentence", running)] if running and running.split() != words else []
        meta = {"sent_id": fields.pop("id")} if "id" in fields else {}
        for key, value in fields.items():
            if len(key) == 2:  # a translation, such as ::zh
                tiers.append(Tier(f"Sentence Gloss ({key})", value))
            else:
                meta[key] = value
        unreadable = {Block.GRAPH: source} if reading.faults else {}
        sentences.append(
            Sentence(tuple(words), number, meta, tuple(tiers), graph, unreadable=unreadable)
        )
    return sentences


def _addresses(graph: Graph, first: int, *, references: bool) -> dict[str, str]:
    """The node that each address aligns. JAMR counts from 0 and passes over re-entrancies."""
    addresses = {str(first): graph.top}
    address_of = {graph.top: str(first)}
    for var in graph.concepts:
        edges = [e for e in graph.outgoing(var) if references or e.kind is not Kind.REFERENCE]
        for number, edge in enumerate(edges, first):
            address = f"{address_of[var]}.{number}"
            if edge.kind is Kind.CHILD:
                addresses[address], address_of[edge.target] = edge.target, address
            elif edge.kind is Kind.ATTRIBUTE and graph.concepts[var] == "name":
                addresses[address] = var
    return addresses


def _with_listed_alignments(graph: Graph, listed: str) -> Graph:
    """Add `::alignments`, in ISI's form or JAMR's, unless markers have aligned the graph."""
    if graph.alignment or not graph or not listed:
        return graph
    isi, jamr = _addresses(graph, 1, references=True), _addresses(graph, 0, references=False)
    words: dict[str | None, set[int]] = {}
    for item in listed.split():
        if span := _JAMR.fullmatch(item):
            for address in span[3].split("+"):
                positions = range(int(span[1]) + 1, int(span[2]) + 1)
                words.setdefault(jamr.get(address), set()).update(positions)
        elif (link := _ISI.fullmatch(item)) and not link[3]:
            words.setdefault(isi.get(link[2]), set()).add(int(link[1]) + 1)
    return replace(graph, alignment={v: tuple(sorted(w)) for v, w in words.items() if v})


def write_sentence(sentence: Sentence, *, markers: bool) -> str:
    """A record with `~e.N` markers, or else with `::alignments` in ISI's form."""
    graph = sentence.graph
    lines = [f"# ::id {sentence.sent_id}"] if sentence.sent_id else []
    lines += [f"# ::snt {sentence.text}", f"# ::tok {' '.join(sentence.words)}"]
    if not markers:
        nodes = {var: at for at, var in reversed(_addresses(graph, 1, references=True).items())}
        links = sorted(
            (word - 1, nodes[v]) for v, words in graph.alignment.items() for word in words
        )
        lines.append("# ::alignments " + " ".join(f"{word}-{address}" for word, address in links))
    lines.append(format_graph(graph, standard=True, markers=markers))
    return "\n".join(line.rstrip() for line in lines) + "\n\n"
