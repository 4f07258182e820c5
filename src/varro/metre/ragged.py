"""Rows of unequal length kept in flat arrays, and searches through many of them at once."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]


def offsets(counts: Ints) -> Ints:
    """Where each row starts, followed by where the last one ends."""
    return np.concatenate([[0], np.cumsum(counts)])


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """For every item of every row: its row, and its index in the row."""
    row = np.repeat(np.arange(len(counts)), counts)
    return row, np.arange(len(row)) - offsets(counts)[row]


def row_sums(values: Ints | Flags, starts: Ints) -> Ints:
    """The sum of each row. Rows may be empty."""
    return np.diff(np.concatenate([[0], np.cumsum(values)])[starts])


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
