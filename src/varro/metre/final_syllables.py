"""What a scansion tells the tagger: the quantities with which each word ends."""

import numpy as np

from varro.grammar import FINAL_SYLLABLES, LONG, SHORT
from varro.metre.scansion import Scansion
from varro.support.arrays import Ints

_CONFIDENCE = 0.9


def final_quantities(scansion: Scansion) -> Ints:
    """A row a word, from its last syllable backwards. Nothing is known of an elided syllable, the
    last of a verse, or those of a doubtful line."""
    syllables, words = scansion.syllables, scansion.words
    last = np.cumsum(words.syllables) - 1 + words.elided
    from_end = last[syllables.word] - np.arange(len(syllables.word))
    known = (from_end < FINAL_SYLLABLES) & (np.roll(syllables.number, -1) > 0)
    known &= scansion.confidence[syllables.line] >= _CONFIDENCE
    quantities = np.zeros((len(last), FINAL_SYLLABLES), int)
    quantities[syllables.word[known], from_end[known]] = np.where(
        syllables.long[known], LONG, SHORT
    )
    return quantities
