"""Hashes of words and of runs of words, by which texts are compared without being kept.

Saved models hold these hashes, so ``word_hashes`` and ``run_hashes`` must never change.
"""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from varro.support.arrays import Array, Hashes, Ints
from varro.text.corpus import Passage
from varro.text.ragged import rows_and_places

GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)  # Knuth's multiplier: the high bits mix best


def word_hashes(words: Iterable[str]) -> Hashes:
    digests = (blake2b(word.encode(), digest_size=8).digest() for word in words)
    return np.frombuffer(b"".join(digests), "<u8")


def passage_hashes(passage: Passage, folded: bool = False) -> Hashes:
    """A hash for each word: of its normalised form or, ``folded``, the same in every edition."""
    used, places = np.unique(passage.word_ids, return_inverse=True)
    forms = passage.work.vocabulary.forms_of(used)
    return word_hashes(passage.work.language.fold(forms) if folded else forms)[places]


def run_hashes(words: Array, length: int) -> Hashes:
    """One hash for each run of ``length`` words, in order. The words are hashes, or ids."""
    count = max(len(words) - length + 1, 0)
    return hash_together(words[offset : offset + count] for offset in range(length))


def hash_together(columns: Iterable[Array]) -> Hashes:
    """One hash for each row of some columns of whole numbers."""
    rest = (column.astype(np.uint64, copy=False) for column in columns)
    hashes = next(rest) * GOLDEN_RATIO
    for column in rest:
        hashes = (hashes ^ hashes >> 29 ^ column) * GOLDEN_RATIO
    return hashes


def bag_hashes(words: Hashes, starts: Ints) -> Hashes:
    """One hash for each line, whatever the order of its words: the sum of theirs."""
    return np.diff(np.concatenate([np.zeros(1, np.uint64), np.cumsum(words)])[starts])


def line_hashes(words: Hashes, starts: Ints) -> Hashes:
    """One hash for each line, of its words in their order."""
    _, places = rows_and_places(np.diff(starts))
    return bag_hashes(hash_together([places, words, places]), starts)
