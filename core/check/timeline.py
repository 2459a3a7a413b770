"""Finds temporal relations that cannot all hold.

Each event or time is an interval with a start and an end, and each relation orders some of these
points: `(A :after B)` puts the end of A strictly before the start of B. A set of relations is
impossible exactly when the orderings lead from a point back to itself through a strict step.
"""

from __future__ import annotations

from core.model import Relation

_Point = tuple[str, bool]  # an interval, and True for its end
_Step = tuple[_Point, _Point, bool]  # the first is not after the second; True if strictly before
_State = tuple[_Point, bool]  # a point, and whether a strict step led to it


def _steps(relation: Relation) -> list[_Step]:
    group, a, role, b = relation
    if group != ":temporal" and role != ":same-event":
        return []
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
    return bool(_steps(relation))


class Timeline:
    """The orderings that relations impose, each with the position of its sentence."""

    def __init__(self) -> None:
        self._onward: dict[_Point, list[tuple[_Point, bool, Relation, int]]] = {}

    def add(self, relation: Relation, position: int) -> None:
        for earlier, later, strict in _steps(relation):
            self._onward.setdefault(earlier, []).append((later, strict, relation, position))

    def forget(self, relation: Relation) -> None:
        """Undo `add` for a relation of the last sentence, all of whose relations must go."""
        for earlier, _, _ in _steps(relation):
            self._onward[earlier].pop()

    def contradiction(self, new: Relation, past: Timeline, position: int) -> list[Relation]:
        """A shortest chain of relations that rules out `new`; empty if it can hold.

        Besides this timeline's relations, those of `past` before `position` count.
        """
        for goal, start, strict in _steps(new):
            came: dict[_State, tuple[_State, Relation | None] | None] = {(start, strict): None}
            queue = list(came)
            for state in queue:
                point, is_strict = state
                if is_strict and point == goal:
                    return _chain(came, state) or [new]
                earlier = (step for step in past._onward.get(point, ()) if step[3] < position)
                to_end = ((point[0], True), False, None, position)
                for later, is_gap, relation, _ in (to_end, *self._onward.get(point, ()), *earlier):
                    if (reached := (later, is_strict or is_gap)) not in came:
                        came[reached] = state, relation
                        queue.append(reached)
        return []


def _chain(
    came: dict[_State, tuple[_State, Relation | None] | None], end: _State
) -> list[Relation]:
    relations = []
    while step := came[end]:
        end, relation = step
        relations += [relation] if relation else []
    return list(dict.fromkeys(reversed(relations)))
