"""Forms, stems and endings as 64-bit keys, so that a whole vocabulary is looked up at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Array, Hashes, Ints
from varro.text.ragged import changes, stretches

_LONGEST = 24  # letters; the rest of a longer word is ignored
_WEIGHTS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**64) for n in range(_LONGEST)], np.uint64)
_SALT = np.uint64(0xD6E8FEB86659FD93)


class Spellings:
    """The keys of every beginning and ending of some strings."""

    def __init__(self, strings: Sequence[str]) -> None:
        encoded = np.array(list(map(str.encode, strings)), f"S{_LONGEST}")
        self.lengths = np.strings.str_len(encoded)
        width = self.lengths.max(initial=0)
        self._letters = encoded.view(np.uint8).reshape(len(strings), _LONGEST)[:, :width].T.copy()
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


def _running_keys(letters: NDArray[np.uint8]) -> Hashes:
    """A row for each number of letters, from none."""
    keys = np.zeros((len(letters) + 1, letters.shape[1]), np.uint64)
    for n, row in enumerate(letters):
        np.add(keys[n], row * _WEIGHTS[n], out=keys[n + 1])
    return keys


def salted(keys: Hashes, numbers: Array | Sequence[int]) -> Hashes:
    """The keys of pairs of a string and a number."""
    return keys + np.asarray(numbers).astype(np.uint64) * _SALT


def find(table: Hashes, keys: Hashes) -> Ints:
    """Where each key first is in a sorted table, or -1."""
    if not len(table):
        return np.full(keys.shape, -1)
    # Searching roughly in order is kinder to the cache.
    order = np.argsort((keys >> np.uint64(48)).astype(np.uint16), axis=None, kind="stable")
    rows = np.empty(keys.shape, np.int64)
    rows.ravel()[order] = np.searchsorted(table, keys.ravel()[order])
    return np.where(table.take(rows, mode="clip") == keys, rows, -1)


def join(table: Hashes, keys: Hashes) -> tuple[Ints, Ints]:
    """Every match in a sorted table: the positions among the keys, and the rows."""
    first = find(table, keys)
    found = np.flatnonzero(first >= 0)
    counts = np.searchsorted(table, keys[found], "right") - first[found]
    return np.repeat(found, counts), stretches(first[found], counts)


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
