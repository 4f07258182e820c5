"""Keeps the cheapest choices for many words or lines at once."""

import numpy as np

from varro.support.arrays import Floats, Ints
from varro.text.ragged import rows_and_places


def costs_of(log_odds: Floats) -> tuple[Floats, Floats]:
    """The costs of no and of yes."""
    no, yes = np.maximum(log_odds, 0), np.maximum(-log_odds, 0)
    doubtful = np.flatnonzero(np.isfinite(log_odds))
    # As np.logaddexp does it, with the slow part worked out once for both
    common = np.logaddexp(0, -np.abs(log_odds[doubtful]))
    no[doubtful] += common
    yes[doubtful] += common
    return no, yes


def affordable(spent: Floats, costs: Floats, budget: float) -> tuple[Ints, Ints, Floats]:
    """The row, column and total of each cost that the budget covers, with what its row spent."""
    totals = costs.ravel() + np.repeat(spent, costs.shape[1])
    cells = np.flatnonzero(totals < budget)
    row = cells // costs.shape[1]
    return row, cells - row * costs.shape[1], totals[cells]


def cheapest(row: Ints, cost: Floats, limit: int) -> Ints:
    """The indices of at most ``limit`` cheapest items of each row, given items in row order."""
    counts = np.bincount(row)
    if not len(row) or counts.max() <= limit:
        return np.arange(len(row))
    kept = counts[row] <= limit
    crowded = np.flatnonzero(~kept)
    _, rank = rows_and_places(counts[counts > limit])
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
        going_on = np.flatnonzero(~done)
        row, choices, cost = row[going_on], choices[going_on], cost[going_on]
        parent, choice, cost = affordable(cost, costs.take(starts[row] + index, axis=0), budget)
        kept = cheapest(row[parent], cost, limit)
        parent, choice = parent[kept], choice[kept]
        row, cost = row[parent], cost[kept]
        choices = choices[parent] | choice << 2 * index
    rows, all_choices, all_costs = map(np.concatenate, zip(*finished, strict=True))
    return rows, all_choices, all_costs
