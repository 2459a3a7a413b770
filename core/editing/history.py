"""Changes to a document's entries, as values that can be applied, reversed and journalled."""

from collections.abc import Iterable
from typing import NamedTuple

from core.formats.document import Entry


class Splice(NamedTuple):
    """At `index`, the entries `old` give way to `new`."""

    index: int  # type: ignore[assignment]
    old: tuple[Entry, ...]
    new: tuple[Entry, ...]


class Step(NamedTuple):
    """What one undo takes back. `focus` is the sentence to show then."""

    label: str
    focus: int
    splices: tuple[Splice, ...]

    def reversed(self) -> "Step":
        return self._replace(
            splices=tuple(Splice(i, new, old) for i, old, new in self.splices[::-1])
        )

    @property
    def keeps_order(self) -> bool:
        """True unless sentences were inserted or deleted."""
        return all(len(splice.old) == len(splice.new) for splice in self.splices)


def spliced(entries: Iterable[Entry], splices: Iterable[Splice]) -> tuple[Entry, ...]:
    """The entries after each splice in turn."""
    result = list(entries)
    for index, old, new in splices:
        result[index : index + len(old)] = new
    return tuple(result)
