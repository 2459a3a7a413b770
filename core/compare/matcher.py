"""The mapping of nodes under which two graphs share most triples, proved to be the best.

If each edge were scored at its two ends apart, the best mapping would be a plain assignment of
nodes to nodes. So the point that two edges earn by matching is split between their ends. The
assignment then gives an upper bound, since an end may collect its share without the other, and
its real score gives a lower one. For most pairs of graphs the two meet at once. Otherwise shares
move away from the ends that collected unearned (Lagrangian relaxation), candidates that cannot
beat the best score drop out, and where the bound stalls the search branches. Only large graphs
with little in common outlast that, and go to an integer program.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from time import monotonic
from typing import NamedTuple

from core.compare.assignment import assign
from core.compare.problem import Problem, Triples

TIME_LIMIT = 30.0
"""Seconds for one pair of graphs."""

_PATIENCE = 400_000
"""How many candidates are looked at, round after round, before SciPy is worth its import."""
_WORTH_IMPORTING = 1.0
_STALLED_ROUNDS = 6
_PROGRESS = 0.05
_SLOWING = 0.85
_ROUNDING = 1e-5


class Match(NamedTuple):
    """`bound` exceeds `matched` only if time ran out; the best score then lies between them."""

    mapping: dict[int, int]
    matched: float
    bound: float


def match(
    left: Triples,
    right: Triples,
    credit: Mapping[tuple[int, int], float] | None = None,
    time_limit: float = TIME_LIMIT,
) -> Match:
    """The best mapping. `credit` is what a pair of nodes earns in place of a shared label."""
    deadline = monotonic() + time_limit
    problem = Problem(left, right, credit or {})
    branches, work = [_Branch(problem)], 0
    while branches:
        branch = branches[-1]
        if branch.tighten():
            branches.pop()
            continue
        work += sum(map(len, branch.rows))
        remaining = deadline - monotonic()
        if remaining < 0 or (work > _PATIENCE and remaining > _WORTH_IMPORTING):
            break
        if branch.stalled >= _STALLED_ROUNDS and branch.wanted not in branch.gone:
            branches.append(branch.split())
    bound = max((branch.bound for branch in branches), default=0)
    if branches and remaining > 0:
        from core.compare.integer_program import solve

        candidates = sorted({candidate for branch in branches for candidate in branch.candidates()})
        bound = min(bound, solve(problem, candidates, remaining))
    spare = max(0, int((bound - problem.best + _ROUNDING) / problem.unit)) * problem.unit
    mapping = dict(sorted(divmod(candidate, problem.width) for candidate in problem.chosen))
    return Match(mapping, problem.best, problem.best + spare)


class _Branch:
    """The mappings that use only some of the candidates.

    Attributes:
        shares: each end's part of what its pair of edges is worth.
        rows: the most that each remaining candidate could earn, by left and right node.
        gone: the candidates that are ruled out.
        bound: the lowest upper bound so far.
        stalled: the rounds since the bound last fell by much.
        wanted: a candidate that was not chosen in the last round, though an edge counted on it.
    """

    def __init__(self, problem: Problem):
        self.problem = problem
        self.shares = [worth / 2 for worth in problem.worth for _ in (0, 1)]
        self.rows: list[dict[int, float]] = [{} for _ in range(problem.height)]
        for candidate, earned in problem.alone.items():
            self.rows[candidate // problem.width][candidate % problem.width] = earned
        self.gone: set[int] = set()
        self._appraise(problem.slots)
        self.bound: float = problem.most
        self.stalled, self.wanted, self.pace = 0, -1, 1.0

    def candidates(self) -> list[int]:
        return [i * self.problem.width + j for i, row in enumerate(self.rows) for j in row]

    def tighten(self) -> bool:
        """One round. True once nothing in this branch can beat the best mapping."""
        problem, width = self.problem, self.problem.width
        columns, prices = assign(self.rows, width)
        chosen = {i * width + j for i, j in enumerate(columns) if j >= 0}
        problem.offer(chosen)
        bound = sum(row[j] for row, j in zip(self.rows, columns, strict=True) if j >= 0)
        if bound < self.bound - _PROGRESS:
            self.stalled = 0
        else:
            self.stalled += 1
            self.pace *= _SLOWING
        self.bound = min(bound, self.bound)
        better = problem.best + problem.unit - _ROUNDING
        if self.bound < better:
            return True
        changed = self._move_shares(chosen, self.pace * (bound - problem.best))
        hopeless = []
        for i, (row, own) in enumerate(zip(self.rows, columns, strict=True)):
            least = (row[own] - prices[own] if own >= 0 else 0) - (bound - better)
            hopeless += [i * width + j for j, gain in row.items() if gain - prices[j] < least]
        self._appraise(changed | self._drop(hopeless))
        return False

    def split(self) -> "_Branch":
        """Give up the wanted candidate, and return the branch that has it without its rivals."""
        self.stalled, self.pace = 0, 1.0
        other = copy(self)
        other.shares, other.gone = self.shares.copy(), self.gone.copy()
        other.rows = [row.copy() for row in self.rows]
        width = self.problem.width
        i, j = divmod(self.wanted, width)
        rivals = [i * width + k for k in self.rows[i] if k != j]
        rivals += [k * width + j for k, row in enumerate(self.rows) if j in row and k != i]
        other._appraise(other._drop(rivals))
        self._appraise(self._drop([self.wanted]))
        return other

    def _move_shares(self, chosen: set[int], amount: float) -> set[int]:
        """Move `amount` in all from ends that collect alone; return the candidates concerned."""
        shares, ends = self.shares, self.problem.ends
        unearned = []
        for candidate in chosen:
            for slot in self.problem.slots.get(candidate, {}).values():
                end = max(slot, key=shares.__getitem__)
                if shares[end] > 0 and ends[end ^ 1] not in chosen:
                    unearned.append(end)
        self.wanted = ends[max(unearned, key=shares.__getitem__) ^ 1]
        for end in unearned:
            moved = min(amount / len(unearned), shares[end])
            shares[end] -= moved
            shares[end ^ 1] += moved
        return {ends[end ^ side] for end in unearned for side in (0, 1)}

    def _drop(self, candidates: Iterable[int]) -> set[int]:
        """Rule candidates out; return those that lose an edge by it."""
        problem, changed = self.problem, set()
        for candidate in candidates:
            del self.rows[candidate // problem.width][candidate % problem.width]
            self.gone.add(candidate)
            for slot in problem.slots.get(candidate, {}).values():
                for end in slot:
                    self.shares[end] = self.shares[end ^ 1] = 0
                    changed.add(problem.ends[end ^ 1])
        return changed

    def _appraise(self, candidates: Iterable[int]) -> None:
        shares, alone, slots = self.shares, self.problem.alone, self.problem.slots
        width = self.problem.width
        for candidate in candidates:
            if candidate not in self.gone:
                total = alone.get(candidate, 0)
                for slot in slots[candidate].values():
                    total += shares[slot[0]] if len(slot) == 1 else max([shares[n] for n in slot])
                self.rows[candidate // width][candidate % width] = total
