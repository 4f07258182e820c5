"""Recognises a passage that a profile was made from, in any edition, without keeping the text."""

import zlib

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from varro.authorship.learning.profiles import Block, Profiles
from varro.text import Passage
from varro.text.runs import GOLDEN_RATIO, run_hashes

_RUN = 5  # words in a fingerprint
_KEEP_ONE_IN = 12
_SHARED = 0.1  # of a passage's fingerprints, or of a block's: more than quotation or formula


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


def earlier_copies(passage: Passage) -> NDArray[np.int64]:
    """For each word, where the run of words that ends with it last ended, or -1."""
    earlier = np.full(len(passage.word_ids), -1)
    runs = run_hashes(passage.word_ids, _RUN)
    order = np.argsort(runs, kind="stable")
    again = np.flatnonzero(runs[order[1:]] == runs[order[:-1]])
    earlier[order[again + 1] + _RUN - 1] = order[again] + _RUN - 1
    return earlier


def overlapping_blocks(profiles: Profiles, passage: Passage) -> list[Block]:
    """The blocks made from the same stretch of text as any part of the passage."""
    prints = np.setdiff1d(fingerprints(passage), [0])
    lengths = np.array([len(block) for block in profiles.fingerprints])
    found = np.isin(np.concatenate(profiles.fingerprints), prints)
    shared = np.bincount(np.repeat(np.arange(len(lengths)), lengths)[found], minlength=len(lengths))
    overlaps = shared >= np.maximum(_SHARED * np.minimum(len(prints), lengths), min(len(prints), 2))
    blocks = profiles.blocks
    stretches = {blocks[i][:3] for i in np.flatnonzero(overlaps & (shared > 0)).tolist()}
    return [block for block in blocks if block[:3] in stretches]
