"""A whole lexicon, with definitions and examples, in one file that opens in milliseconds.

Its sorted lines are `!` with the format's version, `l` with a lemma and the ids of its senses,
and `r` with an id and the roleset as JSON.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.errors import InputError
from core.lexicon.roleset import Alias, Argument, Example, Role, Roleset
from core.lexicon.sorted_lines import rows_starting, sorted_lines

_FIRST = ("!", "triptych-rolesets", "1")
_LAST = ("~", "end")


class RolesetIndex:
    def __init__(self, data: bytes):
        self.data = data

    @staticmethod
    def of(rolesets: Iterable[Roleset]) -> RolesetIndex:
        rows: list[Iterable[str]] = [_FIRST, _LAST]
        senses: dict[str, list[str]] = {}
        for roleset in rolesets:
            rows.append(("r", roleset.id, json.dumps(roleset[1:6], separators=(",", ":"))))
            for lemma in roleset.lemmas:
                senses.setdefault(lemma, []).append(roleset.id)
        rows += (("l", lemma, *sorted(ids)) for lemma, ids in senses.items())
        return RolesetIndex(sorted_lines(rows))

    @staticmethod
    def open(path: Path) -> RolesetIndex:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", path) from error
        if not (data.startswith(sorted_lines([_FIRST])) and data.endswith(sorted_lines([_LAST]))):
            raise InputError("is damaged or from another version; install the lexicon again", path)
        return RolesetIndex(data)

    def roleset(self, id: str) -> Roleset | None:
        row = next(rows_starting(self.data, f"r\t{id}\t"), None)
        if not row:
            return None
        definition, aliases, roles, frames, examples = json.loads(row[2])
        return Roleset(
            id,
            definition,
            tuple(Alias(*alias) for alias in aliases),
            tuple(
                Role(label, description, function, tuple(verbnet), tuple(map(tuple, framenet)))
                for label, description, function, verbnet, framenet in roles
            ),
            tuple(frames),
            tuple(
                Example(tuple(words), tuple(predicate), tuple(Argument(*a) for a in arguments))
                for words, predicate, arguments in examples
            ),
        )

    def ids(self, prefix: str) -> Iterator[str]:
        return (row[1] for row in rows_starting(self.data, f"r\t{prefix}"))

    def lemmas(self, prefix: str) -> Iterator[tuple[str, list[str]]]:
        """The lemmas that start so, each with its rolesets' ids."""
        return ((row[1], row[2:]) for row in rows_starting(self.data, f"l\t{prefix}"))
