"""The mapping problem as an integer program, for the few pairs that the quick search leaves."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from core.compare.problem import Problem


def solve(problem: Problem, candidates: Sequence[int], seconds: float) -> float:
    """Offer the problem the best mapping among these candidates; return a bound on its score.

    There is a variable for each candidate and one for each pair of like edges. A node is mapped
    once at most, and an edge pair counts only as far as both its ends are chosen.
    """
    column = {candidate: n for n, candidate in enumerate(candidates)}
    gains = [problem.alone.get(candidate, 0) for candidate in candidates]
    rows: dict[Hashable, dict[int, int]] = {}
    for candidate, n in column.items():
        for node in enumerate(divmod(candidate, problem.width)):
            rows.setdefault(node, {})[n] = 1
    nodes = len(rows)
    edge_column = {}
    for pair, worth in enumerate(problem.worth):
        if problem.ends[2 * pair] in column and problem.ends[2 * pair + 1] in column:
            edge_column[pair] = len(gains)
            gains.append(worth)
    for candidate, n in column.items():
        for edge, slot in problem.slots.get(candidate, {}).items():
            if row := {edge_column[end >> 1]: 1 for end in slot if end >> 1 in edge_column}:
                rows["slot", candidate, edge] = row | {n: -1}
    cells = np.array([(r, *cell) for r, row in enumerate(rows.values()) for cell in row.items()])
    places = cells[:, :2].T.astype(np.int32)
    matrix = coo_array((cells[:, 2], tuple(places)), shape=(len(rows), len(gains)))
    result = milp(
        -np.array(gains),
        constraints=LinearConstraint(matrix, ub=np.arange(len(rows)) < nodes),
        integrality=np.ones(len(gains)),
        bounds=Bounds(0, 1),
        # Presolving takes longer than it saves here.
        options={"time_limit": seconds, "mip_rel_gap": 0, "presolve": False},
    )
    if result.x is None:
        return problem.most
    problem.offer({candidate for candidate, n in column.items() if result.x[n] > 0.5})
    return -result.mip_dual_bound
