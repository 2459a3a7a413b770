"""How a word was annotated before, so that the same word gets the same treatment."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from core.formats.document import Document
from core.lexicon import english
from core.model import Graph, Sentence, Status
from core.model.labels import without_sense
from core.progress import Progress, silent
from core.search.finder import Hit, candidates, documents_with
from core.search.query import FINISHED, Query, Term, fold

MOST = 300
"""The counting stops at this many uses, which tell the habit well enough."""

_REVIEWED = frozenset({Status.ACCEPTED, Status.IN_PROGRESS, FINISHED})
_TRAITS = (":aspect", ":modal-strength", ":refer-person", ":refer-number", ":polarity")


class Precedent(NamedTuple):
    """One way to annotate a word. An empty `concept` means that it got no node.

    Each use's detail has the role that led to the node, and its attributes.
    """

    concept: str
    uses: list[Hit]

    @property
    def habit(self) -> str:
        """The commonest role and attributes."""
        return Counter(use.detail for use in self.uses).most_common(1)[0][0]


def precedents(
    document: Document,
    index: int,
    word: str,
    others: Sequence[Path] = (),
    progress: Progress = silent,
) -> list[Precedent]:
    """The word's concepts in the other sentences and in `others`, commonest first.

    Drafts are a machine's opinion, and flagged sentences are in doubt, so neither counts.
    """
    query = Query((Term(f'"{word}"'),), _REVIEWED)

    def documents() -> Iterator[Document]:
        yield document
        for other in documents_with([p for p in others if p != document.path], query, progress):
            if isinstance(other, Document):
                yield other

    uses: dict[str, list[Hit]] = {}
    found = (
        (source, place)
        for source in documents()
        for place in candidates(source, query, progress)
        if source is not document or place != index
    )
    for _, (source, place) in zip(range(MOST), found, strict=False):
        sentence = source[place]
        for var in _nodes_for(sentence, word):
            text, graph = " ".join(sentence.words), sentence.graph
            hit = Hit(source.path, place, sentence.number, text, var, _context(graph, var))
            uses.setdefault(graph.concepts.get(var, ""), []).append(hit)
    return sorted((Precedent(*item) for item in uses.items()), key=lambda p: -len(p.uses))


def _nodes_for(sentence: Sentence, word: str) -> Iterable[str]:
    """The word's nodes, or "" where it has none. Unaligned graphs answer by spelling."""
    graph, wanted = sentence.graph, fold(word)
    positions = [n for n, form in enumerate(sentence.words, 1) if fold(form) == wanted]
    if not positions:
        return []
    if any(graph.alignment.values()):
        return [
            var
            for position in positions
            for var in [v for v, words in graph.alignment.items() if position in words] or [""]
        ]
    stems = {wanted, *(wanted.removesuffix(end) for end in ("s", "es", "d", "ed", "ing"))}
    stems.update(without_sense(sense.id) for stem in tuple(stems) for sense in english.senses(stem))
    return [var for var, concept in graph.concepts.items() if without_sense(concept) in stems]


def _context(graph: Graph, var: str) -> str:
    above = graph.parent_edge(var)
    traits = [edge.target for edge in graph.attributes(var) if edge.role in _TRAITS]
    return ", ".join([above.role if above else "top", *traits]) if var else ""
