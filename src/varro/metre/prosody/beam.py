"""Keeps the cheapest choices for many words or lines at once."""

import numpy as np

from varro.text.ragged import Floats, Ints, spread


def cheapest(row: Ints, cost: Floats, limit: int) -> Ints:
    """The indices of at most ``limit`` cheapest items of each row, given items in row order."""
    counts = np.bincount(row)
    if not len(row) or counts.max() <= limit:
        return np.arange(len(row))
    kept = counts[row] <= limit
    crowded = np.flatnonzero(~kept)
    _, rank = spread(counts[counts > limit])
    kept[crowded[np.lexsort((cost[crowded], row[crowded]))][rank < limit]] = True
    return np.flatnonzero(kept)


def combinations(
    starts: Ints, costs: Floats, spent: Floats, budget: float, limit: int
) -> tuple[Ints, Ints, Floats]:
    """Every affordable way to make one choice for each item of a row.

    ``costs`` has a column for each of up to four choices, and ``spent`` is what each row has
    cost already. Returns the rows, their choices (two bits an item, the first lowest) and costs.
    """
    counts = np.diff(starts)
    row = np.flatnonzero(spent < budget)
    choices, cost = np.zeros(len(row), np.int64), spent[row]
    finished = []
    for index in range(counts.max(initial=0) + 1):
        done = counts[row] == index
        finished.append((row[done], choices[done], cost[done]))
        row, choices, cost = row[~done], choices[~done], cost[~done]
        totals = cost[:, None] + costs[starts[row] + index]
        parent, choice = np.nonzero(totals < budget)
        kept = cheapest(row[parent], totals[parent, choice], limit)
        parent, choice = parent[kept], choice[kept]
        row, cost = row[parent], totals[parent, choice]
        choices = choices[parent] | choice << 2 * index
    rows, all_choices, all_costs = map(np.concatenate, zip(*finished, strict=True))
    return rows, all_choices, all_costs
