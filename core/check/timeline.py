"""Finds temporal relations that cannot all hold.

Each event or time is an interval with a start and an end, and each relation orders some of these
points: `(A :after B)` puts the end of A strictly before the start of B. A set of relations is
impossible exactly when the orderings lead from a point back to itself through a strict step.
"""

from collections.abc import Callable, Iterable, Iterator

from core.model import Relation

_Point = tuple[str, bool]  # an interval, and True for its end
_Step = tuple[_Point, _Point, bool]  # the first is not after the second; True if strictly before


def _steps(relation: Relation) -> list[_Step]:
    _, a, role, b = relation
    if role in (":before", ":contains"):
        a, b, role = b, a, ":after" if role == ":before" else ":contained"
    if role == ":after":
        return [((a, True), (b, False), True)]
    if role == ":overlap":
        return [((a, False), (b, True), False), ((b, False), (a, True), False)]
    if role == ":contained":
        return [((a, False), (b, False), False), ((b, True), (a, True), False)]
    if role == ":same-event":
        return [((x, end), (y, end), False) for x, y in ((a, b), (b, a)) for end in (False, True)]
    return []


def is_temporal(relation: Relation) -> bool:
    """Whether a relation orders its two ends in time, as coreference between events also does."""
    in_group = relation.group == ":temporal" or relation.role == ":same-event"
    return in_group and bool(_steps(relation))


def contradiction(new: Relation, known: Callable[[str], Iterable[Relation]]) -> list[Relation]:
    """A shortest chain of known relations that rules out `new`; empty if it can hold.

    `known` gives the relations of an interval.
    """

    def onward(point: _Point) -> Iterator[tuple[_Point, bool, Relation | None]]:
        if not point[1]:
            yield (point[0], True), False, None
        for relation in filter(is_temporal, known(point[0])):
            for earlier, later, strict in _steps(relation):
                if earlier == point:
                    yield later, strict, relation

    for goal, start, strict in _steps(new):
        chains: dict[tuple[_Point, bool], tuple[Relation, ...]] = {(start, strict): ()}
        queue = list(chains)
        for state in queue:
            if state == (goal, True):
                return list(dict.fromkeys(chains[state])) or [new]
            for point, is_strict, relation in onward(state[0]):
                if (reached := (point, state[1] or is_strict)) not in chains:
                    chains[reached] = (*chains[state], relation) if relation else chains[state]
                    queue.append(reached)
    return []
