"""Rows of unequal length kept in flat arrays: lines of words, words of syllables or letters."""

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
