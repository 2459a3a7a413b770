"""A file of gold deep structures as graphs, each beside the tree that it was made from."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from core.convert.surface.deep import role_of, symbol
from core.convert.surface.structure import lemma
from core.errors import EditError, InputError
from core.formats.files import read_text
from core.formats.surface import Row, read_structures
from core.model import Edge, Graph, Kind, Sentence

_LOOK_AHEAD = 50


def official_graphs(path: Path, sentences: Sequence[Sentence]) -> tuple[dict[int, Graph], int]:
    """The graph for each sentence's index that has one, and the number of structures in the file.

    The files hold neither text nor ids, and either side may lack sentences. So a structure goes
    to the next tree that has its lemmas.
    """
    structures = read_structures(read_text(path), path)
    if not any(row.relation == "ROOT" for rows in structures for row in rows):
        raise InputError("holds no deep structure: no node has the relation ROOT", path)
    lemmas = [Counter(map(lemma, s.tree.words if s.tree else ())) for s in sentences]
    graphs: dict[int, Graph] = {}
    start = 0
    for number, rows in enumerate(structures, 1):
        wanted = Counter(row.lemma for row in rows if row.lemma != "_")
        ahead = range(start, min(start + _LOOK_AHEAD, len(lemmas)) if graphs else len(lemmas))
        index = next((n for n in ahead if _fits(wanted, lemmas[n])), None)
        if index is not None:
            try:
                graphs[index], start = _graph(rows, sentences[index]), index + 1
            except EditError:
                raise InputError(f"structure {number} is not a connected tree", path) from None
    return graphs, len(structures)


def _fits(wanted: Counter[str], lemmas: Counter[str]) -> bool:
    """Function words and punctuation go, but seldom more than three words in four."""
    return wanted <= lemmas and 4 * wanted.total() >= lemmas.total() > 0


def _graph(rows: list[Row], sentence: Sentence) -> Graph:
    concepts = {f"n{line}": symbol(row.lemma) for line, row in enumerate(rows, 1)}
    edges, alignment, top = [], {}, "n1"
    for var, row in zip(concepts, rows, strict=True):
        if row.head:
            edges.append(Edge(f"n{row.head}", role_of(row.relation), var))
        else:
            top = var
        for name, value in row.features.items():
            if name == "original_id" and value.isdecimal():
                alignment[var] = sentence.positions.get(int(value), ())
            elif name.rstrip("0123456789") not in ("id", "lin", "original_id"):
                edges.append(Edge(var, f":{name}", symbol(value or "_"), Kind.ATTRIBUTE))
    return Graph.build(top, concepts, edges, alignment)
