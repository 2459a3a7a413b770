"""The files of the Surface Realisation shared task.

They look like CoNLL-U without comments, but the lemma stands in the second column and the
word form, where it is given at all, in the third.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from core.errors import InputError
from core.formats.files import split_lines


class Row(NamedTuple):
    """One node. `head` is a line of the same structure, counted from 1, or 0 for the root."""

    lemma: str
    upos: str
    features: Mapping[str, str]
    head: int
    relation: str
    form: str = "_"
    xpos: str = "_"


def format_structure(rows: Iterable[Row]) -> str:
    """One structure, with the blank line that ends it."""
    lines = []
    for line, row in enumerate(rows, 1):
        features = "|".join(f"{name}={value}" for name, value in row.features.items()) or "_"
        columns = (line, row.lemma, row.form, row.upos, row.xpos, features, row.head, row.relation)
        lines.append("\t".join(map(str, columns)) + "\t_\t_\n")
    return "".join(lines) + "\n"


def read_structures(text: str, path: Path) -> list[list[Row]]:
    """Every structure in a file. Raises InputError at the first line that is no node."""
    blocks: list[list[tuple[int, list[str]]]] = [[]]
    for number, raw in enumerate(split_lines(text.removeprefix("\ufeff")), 1):
        if not raw.strip():
            blocks.append([])
        elif not raw.startswith("#"):
            blocks[-1].append((number, raw.rstrip().split("\t")))
    return [[_row(*line, len(block), path) for line in block] for block in blocks if block]


def _row(number: int, columns: list[str], size: int, path: Path) -> Row:
    if len(columns) < 8 or not columns[6].isdecimal() or int(columns[6][:9]) > size:
        message = "not a node of a Surface Realisation structure, with its head in column 7"
        raise InputError(message, path, number)
    _, lemma, form, upos, xpos, column, head, relation = columns[:8]
    pairs = (feature.partition("=") for feature in column.split("|"))
    features = {name: value for name, equals, value in pairs if equals}
    return Row(lemma, upos, features, int(head), relation, form, xpos)
