"""A set of hashes in a few bits each (Bloom 1970). Saved generators hold its bits."""

import math
from typing import Self

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Flags, Hashes, Ints
from varro.text.runs import GOLDEN_RATIO


class BloomFilter:
    """Holds every hash that it was given, and a few others by chance."""

    def __init__(self, bits: NDArray[np.uint8], probes: int) -> None:
        self.bits, self.probes = bits, probes

    @classmethod
    def of(cls, hashes: Hashes, probes: int) -> Self:
        """A filter that errs once in ``2 ** probes`` questions."""
        hashes = np.unique(hashes)
        flags = np.zeros(8 * math.ceil(len(hashes) * probes / math.log(2) / 8 + 64), bool)
        for probe in range(probes):
            flags[_places(hashes, np.uint64(probe), len(flags))] = True
        return cls(np.packbits(flags, bitorder="little"), probes)

    def holds(self, hashes: Hashes) -> Flags:
        probes = np.arange(self.probes, dtype=np.uint64)[:, None]
        places = _places(hashes, probes, 8 * len(self.bits))
        return np.asarray((self.bits[places >> 3] >> (places & 7) & 1).all(axis=0))


def _places(hashes: Hashes, probe: np.uint64 | Hashes, size: int) -> Ints:
    mixed = (hashes + probe * (hashes >> np.uint64(32) | np.uint64(1))) * GOLDEN_RATIO
    return ((mixed >> np.uint64(24)) % np.uint64(size)).astype(np.int64)
