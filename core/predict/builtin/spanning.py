"""The best tree under a table of scores (Chu and Liu 1965, Edmonds 1967)."""

import numpy as np

_ROOT_COST = 1e6


def best_heads(scores: np.ndarray) -> list[int]:
    """Each item's head, given `scores[item, head]`. Item 0 is the root, and gets one dependent."""
    table = np.maximum(scores.astype(np.float64), -_ROOT_COST / 100)
    table[:, 0] -= _ROOT_COST  # every tree pays this once, and none gains by paying twice
    np.fill_diagonal(table, -np.inf)
    return [int(head) for head in _heads(table)]


def _heads(table: np.ndarray) -> np.ndarray:
    heads = table.argmax(1)
    heads[0] = 0
    cycle = _cycle(heads)
    if not cycle:
        return heads
    rest = [item for item in range(len(heads)) if item not in cycle]
    leaving = table[rest][:, cycle]
    entering = table[cycle][:, rest] - table[cycle, heads[cycle]][:, None]
    smaller = np.full((len(rest) + 1, len(rest) + 1), -np.inf)
    smaller[:-1, :-1] = table[rest][:, rest]
    smaller[:-1, -1], smaller[-1, :-1] = leaving.max(1), entering.max(0)
    *outside, way_in = _heads(smaller)
    for place, head in enumerate(outside):
        heads[rest[place]] = cycle[leaving[place].argmax()] if head == len(rest) else rest[head]
    heads[cycle[entering[:, way_in].argmax()]] = rest[way_in]
    return heads


def _cycle(heads: np.ndarray) -> list[int]:
    rooted = {0}
    for item in range(1, len(heads)):
        path: list[int] = []
        while item not in rooted:
            if item in path:
                return path[path.index(item) :]
            path.append(item)
            item = int(heads[item])
        rooted.update(path)
    return []
