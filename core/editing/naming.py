"""What annotators call a node or a word: its short variable, its concept, its spelling."""

import re
from collections.abc import Iterable

from core.align.matching import fold
from core.errors import EditError
from core.model import Graph, Kind, Sentence
from core.model.labels import without_sense

SELECTED = "."
"""Stands for the selected node."""
AT = "@"
"""Before word numbers, as in `@3` and `@3-4`: for scripts that are slow to type."""

_SENTENCE_PREFIX = re.compile(r"^s\d+(?=[^\W\d])")
_POSITIONS = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")


def short_name(graph: Graph, var: str) -> str:
    """`b2` for `s14b2`, unless that would name another node too."""
    short = _SENTENCE_PREFIX.sub("", var)
    return short if _with_variable(graph, short) == [var] else var


def name_of(graph: Graph, var: str) -> str:
    """The proper name of an entity, or nothing."""
    name = graph.value(var, ":name")
    return " ".join(graph.name_words(name)) if name else ""


def node_text(graph: Graph, var: str) -> str:
    """`buy-01`, or `person “Ada Byron”`."""
    name = name_of(graph, var)
    return f"{graph.concepts[var]} “{name}”" if name else graph.concepts[var]


def words_text(sentence: Sentence, positions: Iterable[int]) -> str:
    return " ".join(sentence.words[p - 1] for p in positions if p <= len(sentence.words))


def _with_variable(graph: Graph, text: str) -> list[str]:
    if text in graph.concepts:
        return [text]
    return [v for v in graph.concepts if v.endswith(text) and _SENTENCE_PREFIX.sub("", v) == text]


def by_variable(graph: Graph, text: str) -> str | None:
    found = _with_variable(graph, text)
    return found[0] if len(found) == 1 else None


def _spellings(sentence: Sentence, var: str) -> list[list[str]]:
    """What a node may be called, from the most exact."""
    graph = sentence.graph
    concept = fold(graph.concepts[var])
    words = [words_text(sentence, [position]) for position in graph.words(var)]
    return [[concept], [without_sense(concept)], [*map(fold, words + name_of(graph, var).split())]]


def matching_nodes(sentence: Sentence, text: str, *, prefix: bool = False) -> list[str]:
    """The nodes that the text names best. A name's words mean the entity that bears it."""
    graph, key = sentence.graph, fold(text)
    if found := _with_variable(graph, text):
        return found
    if is_position(text):
        words = set(find_words(sentence, [text]))
        return _without_names(graph, [v for v in graph.concepts if words & set(graph.words(v))])
    spellings = {var: _spellings(sentence, var) for var in graph.concepts}
    for rank in range(3):
        if found := [var for var, own in spellings.items() if key in own[rank]]:
            return _without_names(graph, found)
    if not prefix or len(key) < 2:  # One letter is a variable, perhaps a mistyped one.
        return []
    found = [v for v, own in spellings.items() if any(s.startswith(key) for r in own for s in r)]
    return _without_names(graph, found)


def is_position(text: str) -> bool:
    return text.startswith(AT) and text[1:2].isdecimal()


def _without_names(graph: Graph, variables: list[str]) -> list[str]:
    names = {e.target for e in graph.edges if e.role == ":name" and e.source in variables}
    return [var for var in variables if var not in names]


def find_node(sentence: Sentence, text: str, selected: str | None = None) -> str:
    """The one node that the text names; the selected one for no text. Raises EditError."""
    graph = sentence.graph
    if text in ("", SELECTED):
        if selected is None or selected not in graph.concepts:
            raise EditError("Select a node first, or name it by its variable, concept or word.")
        return selected
    found = matching_nodes(sentence, text, prefix=True)
    if not found:
        raise EditError(f"No node is called “{text}”.")
    if len(found) > 1:
        choices = ", ".join(f"{short_name(graph, v)} ({node_text(graph, v)})" for v in found[:6])
        raise EditError(f"“{text}” could be {choices}. Use its variable.")
    return found[0]


def occurrences(sentence: Sentence, words: Iterable[str]) -> list[tuple[int, ...]]:
    """The runs of positions at which these words stand, case and accents aside."""
    wanted, forms = [*map(fold, words)], [*map(fold, sentence.words)]
    starts = (n for n in range(len(forms)) if wanted and forms[n : n + len(wanted)] == wanted)
    return [tuple(range(start + 1, start + 1 + len(wanted))) for start in starts]


def covered(graph: Graph) -> set[int]:
    """The positions of the words that have a node."""
    return {position for words in graph.alignment.values() for position in words}


def find_words(sentence: Sentence, texts: list[str]) -> tuple[int, ...]:
    """The positions that `3`, `3-5`, `3,7` or the words themselves mean. Raises EditError.

    Of a word that occurs twice, the one without a node is meant.
    """
    pieces = (piece for text in texts for piece in text.removeprefix(AT).split(",") if piece)
    ranges = [_POSITIONS.fullmatch(piece) for piece in pieces]
    if ranges and all(ranges):
        positions = [p for r in ranges if r for p in range(int(r[1]), int(r[2] or r[1]) + 1)]
        if positions and max(positions) <= len(sentence.words):
            return tuple(position for position in positions if position)
    runs = occurrences(sentence, texts)
    if not runs and len(texts) > 1:
        return tuple(p for text in texts for p in find_words(sentence, [text]))
    if not runs and texts:
        start = fold(texts[0])
        runs = [(p,) for p, word in enumerate(sentence.words, 1) if fold(word).startswith(start)]
    if not runs:
        raise EditError(f"This sentence has no word “{' '.join(texts)}”.")
    taken = covered(sentence.graph)
    runs = [run for run in runs if taken.isdisjoint(run)] or runs
    if len(runs) > 1:
        places = " or ".join(str(run[0]) for run in runs)
        raise EditError(f"“{' '.join(texts)}” could be word {places}. Use its number.")
    return runs[0]


def free_operand(graph: Graph, var: str) -> str:
    """The `:opN` that a node's next member gets."""
    roles = (edge.role[3:] for edge in graph.outgoing(var) if edge.role.startswith(":op"))
    return f":op{max((int(n) for n in roles if n.isdecimal()), default=0) + 1}"


def edge_text(graph: Graph, source: str, role: str, target: str, kind: Kind) -> str:
    """`buy-01 :ARG1 book`."""
    value = target if kind is Kind.ATTRIBUTE else node_text(graph, target)
    return f"{node_text(graph, source)} {role} {value}"
