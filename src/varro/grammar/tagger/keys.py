"""Forms, stems and endings as 64-bit keys, so that a whole vocabulary is looked up at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike, NDArray

from varro.support.arrays import Array, Hashes, Ints
from varro.text.ragged import changes, stretches

_LONGEST = 24  # letters; the rest of a longer word is ignored
_WEIGHTS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**64) for n in range(_LONGEST)], np.uint64)
Table = NDArray[np.uint32] | Hashes  # sorted keys, which may be ``shortened``
_FILTER_BITS = 19
_SALT = np.uint64(0xD6E8FEB86659FD93)


class Spellings:
    """The keys of every beginning and ending of some strings.

    Where they have been stripped of accents, ``accented`` is the same strings with them.
    """

    def __init__(self, strings: Sequence[str], accented: "Spellings | None" = None) -> None:
        self.accented = accented
        padded = np.array(strings, f"U{_LONGEST}")
        self.lengths = np.strings.str_len(padded)
        width = self.lengths.max(initial=0)
        self._letters = padded.view(np.uint32).reshape(len(strings), _LONGEST)[:, :width].T.copy()
        self._beginnings = _running_keys(self._letters)

    @cached_property
    def _endings(self) -> Hashes:
        backwards = self.lengths - 1 - np.arange(len(self._letters))[:, None]  # negative: padding
        return _running_keys(np.take_along_axis(self._letters, backwards, 0))

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def whole(self) -> Hashes:
        return self._beginnings[-1]

    @property
    def exact(self) -> Hashes:
        """As ``whole``, with any accents."""
        return (self if self.accented is None else self.accented).whole

    @property
    def as_endings(self) -> Hashes:
        return self._endings[-1]

    def beginning(self, letters: int) -> Hashes:
        return self._beginnings[min(letters, len(self._letters))]

    def ending(self, letters: int) -> Hashes:
        return self._endings[min(letters, len(self._letters))]

    def cuts(self, longest_ending: int) -> tuple[Ints, Hashes, Hashes]:
        """Every cut into a stem and an ending, which may be empty: string, stem and ending."""
        strings, cut = np.nonzero(self.lengths[:, None] > np.arange(longest_ending + 1))
        stems = self._beginnings[self.lengths[strings] - cut, strings]
        return strings, stems, self._endings[cut, strings]


def _running_keys(letters: NDArray[np.uint32]) -> Hashes:
    """A row for each number of letters, from none."""
    keys = np.zeros((len(letters) + 1, letters.shape[1]), np.uint64)
    for n, row in enumerate(letters):
        np.add(keys[n], row * _WEIGHTS[n], out=keys[n + 1])
    return keys


def salted(keys: Hashes, numbers: Array | Sequence[int]) -> Hashes:
    """The keys of pairs of a string and a number."""
    return keys + np.asarray(numbers).astype(np.uint64) * _SALT


def shortened(keys: Hashes, dtype: DTypeLike = np.uint32) -> Array:
    """The first bits of each key, which are enough to tell a lexicon's words apart."""
    return (keys >> np.uint64(64 - 8 * np.dtype(dtype).itemsize)).astype(dtype)


def find(table: Table, keys: Hashes) -> Ints:
    """Where each key first is in a table, or -1."""
    if not len(table):
        return np.full(keys.shape, -1)
    # Searching roughly in order is kinder to the cache.
    order = np.argsort(shortened(keys, np.uint16), axis=None, kind="stable")
    rows, keys = np.empty(keys.shape, np.int64), shortened(keys, table.dtype)
    rows.ravel()[order] = np.searchsorted(table, keys.ravel()[order])
    return np.where(table.take(rows, mode="clip") == keys, rows, -1)


def join(table: Table, keys: Hashes) -> tuple[Ints, Ints]:
    """Every match in a table: the positions among the keys, and the rows."""
    places = np.arange(len(keys))
    if len(keys) > len(table):  # most are absent, as their first bits show more quickly
        present = np.zeros(1 << _FILTER_BITS, bool)
        present[table >> (8 * table.itemsize - _FILTER_BITS)] = True
        places = np.flatnonzero(present[keys >> (64 - _FILTER_BITS)])
    first = find(table, keys[places])
    places, first = places[first >= 0], first[first >= 0]
    counts = np.searchsorted(table, table[first], "right") - first
    return np.repeat(places, counts), stretches(first, counts)


def ranked(groups: Array, scores: Array) -> tuple[Ints, Ints]:
    """The order by group and then by falling score, and each item's place in its group."""
    order = np.argsort(groups * 4096.0 - scores, kind="stable")  # scores are far below 2048
    positions = np.arange(len(order))
    firsts = np.where(changes(groups[order]), positions, 0)
    return order, positions - np.maximum.accumulate(firsts)


def best(groups: Array, scores: Array) -> Ints:
    """The position of the highest score in each group."""
    order, places = ranked(groups, scores)
    return order[places == 0]
