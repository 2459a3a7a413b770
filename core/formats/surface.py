"""The files of the Surface Realisation shared task.

They look like CoNLL-U without comments, but the lemma stands in the second column and the
word form, where it is given at all, in the third.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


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
