"""The heaviest one-to-one assignment of rows to columns, with the prices that prove it.

SciPy can assign too, but importing it takes longer than scoring a few hundred sentences, and it
does not give the prices.
"""

from collections.abc import Sequence


def assign(rows: Sequence[dict[int, float]], width: int) -> tuple[list[int], list[float]]:
    """Each row's column, or -1, and each column's price. `rows[i][j]` is what i gains from j.

    At those prices no row would rather have another column, and a free column costs nothing.
    """
    columns, owners, prices = [-1] * len(rows), [-1] * width, [0.0] * width
    waiting = []
    for i, row in enumerate(rows):
        if row:
            j = max(row, key=row.__getitem__)
            if owners[j] < 0:
                columns[i], owners[j] = j, i
            else:
                waiting.append(i)
    for start in waiting:
        # Dijkstra: the chain of displacements that loses least, ending in a free column or in a
        # row that goes without.
        losses = {j: prices[j] - gain for j, gain in rows[start].items()}
        came_from = dict.fromkeys(losses, start)
        settled: dict[int, float] = {}
        least, i, end = 0.0, start, -1
        while losses:
            j = min(losses, key=losses.__getitem__)
            loss = losses.pop(j)
            if loss >= least:
                break
            owner = owners[j]
            if owner < 0:
                least, i, end = loss, came_from[j], j
                break
            settled[j] = loss
            row = rows[owner]
            loss += row[j] - prices[j]
            if loss < least:
                least, i = loss, owner
            for k, gain in row.items():
                further = loss + prices[k] - gain
                if further < least and k not in settled and further < losses.get(k, 0.0):
                    losses[k], came_from[k] = further, owner
        for j, loss in settled.items():
            prices[j] += least - loss
        while True:
            end, columns[i] = columns[i], end
            if columns[i] >= 0:
                owners[columns[i]] = i
            if i == start:
                break
            i = came_from[end]
    return columns, prices
