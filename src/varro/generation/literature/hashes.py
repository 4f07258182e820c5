"""Hashes of words and of runs of words, and sets of them that keep none of the text."""

import math
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Flags, Hashes
from varro.text import Passage

_ODD = np.uint64(0x9E3779B97F4A7C15)


def word_hashes(words: Sequence[str]) -> Hashes:
    digests = (blake2b(word.encode(), digest_size=8).digest() for word in words)
    return np.frombuffer(b"".join(digests), "<u8")


def passage_hashes(passage: Passage) -> Hashes:
    used, places = np.unique(passage.word_ids, return_inverse=True)
    return word_hashes([passage.work.vocabulary.forms[word] for word in used.tolist()])[places]


def run_hashes(words: Hashes, length: int) -> Hashes:
    """One hash for each run of ``length`` words, in order."""
    count = max(len(words) - length + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(length):
        hashes = (hashes ^ hashes >> np.uint64(29) ^ words[offset : offset + count]) * _ODD
    return hashes


class Sieve:
    """A Bloom filter: it knows every hash that it was given, and a few others by chance."""

    def __init__(self, bits: NDArray[np.uint8], probes: int) -> None:
        self.bits, self.probes = bits, probes

    @classmethod
    def of(cls, hashes: Hashes, probes: int) -> "Sieve":
        """A sieve that errs once in ``2 ** probes`` questions."""
        hashes = np.unique(hashes)
        flags = np.zeros(8 * math.ceil(len(hashes) * probes / math.log(2) / 8 + 64), bool)
        for probe in range(probes):
            flags[_places(hashes, np.uint64(probe), len(flags))] = True
        return cls(np.packbits(flags, bitorder="little"), probes)

    def holds(self, hashes: Hashes) -> Flags:
        probes = np.arange(self.probes, dtype=np.uint64)[:, None]
        places = _places(hashes, probes, 8 * len(self.bits))
        return np.asarray((self.bits[places >> 3] >> (places & 7) & 1).all(axis=0))


def _places(hashes: Hashes, probe: np.uint64 | Hashes, size: int) -> NDArray[np.int64]:
    mixed = (hashes + probe * (hashes >> np.uint64(32) | np.uint64(1))) * _ODD
    return ((mixed >> np.uint64(24)) % np.uint64(size)).astype(np.int64)
