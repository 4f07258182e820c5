"""Recognises a passage that a profile was made from, in any edition, without keeping the text."""

import zlib

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from varro.support.arrays import Flags
from varro.text import Passage
from varro.text.runs import GOLDEN_RATIO, run_hashes

_RUN = 5  # words in a fingerprint
_KEEP_ONE_IN = 12


def fingerprints(passage: Passage) -> NDArray[np.uint32]:
    """For each word, a hash of the run of words that starts there, or 0 if it is not sampled."""
    ids, words = np.unique(passage.word_ids, return_inverse=True)
    forms = passage.work.vocabulary.forms
    bare = passage.work.language.fold(forms[i] for i in ids.tolist())
    hashes = np.array([zlib.crc32(word.encode()) for word in bare], np.uint64)
    prints = np.zeros(len(words), np.uint32)
    if len(words) >= _RUN:
        # Saved profiles hold these very numbers, so they cannot be made by run_hashes.
        multipliers = np.cumprod(np.full(_RUN, GOLDEN_RATIO))
        runs = sliding_window_view(hashes[words], _RUN) @ multipliers >> 28
        prints[: len(runs)] = np.where(runs % _KEEP_ONE_IN == 0, runs >> 4, 0)
    return prints


def repeated(passage: Passage) -> Flags:
    """For each word, whether the run of words that ends with it has come before."""
    runs, again = run_hashes(passage.word_ids, _RUN), np.zeros(len(passage.word_ids), bool)
    again[_RUN - 1 :] = True
    again[np.unique(runs, return_index=True)[1] + _RUN - 1] = False
    return again
