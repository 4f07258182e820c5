"""Rows of unequal length kept in flat arrays: lines of words, words of syllables or letters."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Flags, Floats, Ints

Item = TypeVar("Item")


def offsets(counts: Ints | Flags) -> Ints:
    """Where each row starts, followed by where the last one ends."""
    starts = np.zeros(len(counts) + 1, np.result_type(np.asarray(counts), np.int64))
    starts[1:] = counts
    return np.cumsum(starts, out=starts)


def rows_and_places(counts: Ints) -> tuple[Ints, Ints]:
    """For every item of every row: its row, and its index in the row."""
    row = np.repeat(np.arange(len(counts)), counts)
    places = np.arange(len(row))
    places -= offsets(counts)[row]
    return row, places


def stretches(starts: Ints, counts: Ints) -> Ints:
    """The ranges from each start, of each length, end to end."""
    before = offsets(counts)
    items = np.repeat(starts - before[:-1], counts)
    items += np.arange(len(items))
    return items


def row_sums(values: Ints | Flags, starts: Ints) -> Ints:
    """The sum of each row. Rows may be empty."""
    return np.diff(offsets(values)[starts])


def row_totals(values: Floats | Ints | Flags, starts: Ints) -> Floats:
    """As ``row_sums``, for fractions, which a running sum would round."""
    totals, filled = np.zeros(len(starts) - 1), np.diff(starts) > 0
    totals[filled] = np.add.reduceat(values, starts[:-1][filled], dtype=float)
    return totals


def changes(values: NDArray[np.integer[Any]]) -> Flags:
    """Where a value differs from the one before it, and at the first."""
    found = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=found[1:])
    return found


def sort_with_places(keys: Ints) -> tuple[Ints, Ints]:
    """Keys of 0 or more in order, and where each came from: a stable argsort, but faster."""
    shift = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + shift > 63:
        places = np.argsort(keys, kind="stable")
        return keys[places], places
    packed = np.left_shift(keys, shift, dtype=np.int64)
    packed |= np.arange(len(keys))
    packed.sort()
    places = packed & (1 << shift) - 1
    packed >>= shift
    return packed, places


def renumber(ids: Ints) -> tuple[Ints, Ints]:
    """The ids that are used, in order, and each id's place among them. Ids must not be huge."""
    used = np.zeros(ids.max(initial=-1) + 1, bool)
    used[ids] = True
    return np.flatnonzero(used), (np.cumsum(used) - 1)[ids]


def numbered(items: Iterable[Item]) -> tuple[list[Item], Ints]:
    """The distinct items, as they first come, and each item's place among them."""
    numbers: defaultdict[Item, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, items), np.int64)
    return list(numbers), ids
