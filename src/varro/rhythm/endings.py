"""The quantities and accents with which runs of words end, in the text's order or any other."""

from typing import NamedTuple

import numpy as np

from varro.metre.macrons import Quantities
from varro.support.arrays import Flags, Ints
from varro.text.prosody import Prosody

SYLLABLES = 7  # the longest clausula
WORDS = 8  # nearly always enough to hold them
NO_WORD = -1


class Endings(NamedTuple):
    """Each ending is as many whole words as it takes to have ``SYLLABLES``."""

    words: Ints
    syllables: Ints  # as pronounced
    heavy: Ints  # one bit a syllable, the last lowest
    unsure: Ints  # likewise
    unspelt: Flags  # one of the words is an abbreviation, a numeral or foreign
    of_word: Ints  # how many syllables each word supplies: a row an ending, the last word first

    @property
    def shapes(self) -> Ints:
        """The last ``SYLLABLES`` at most, after a leading 1: see ``varro.metre.quantities_of``."""
        lead = 1 << np.minimum(self.syllables, SYLLABLES)
        return lead | self.heavy & lead - 1


def last_words(starts: Ints, ends: Ints) -> Ints:
    """A row for each run of words, with its last first and ``NO_WORD`` before its start."""
    words = ends[:, None] - 1 - np.arange(WORDS)
    return np.where(words >= starts[:, None], words, NO_WORD)


def endings_of(rows: Ints, q: Quantities, prosody: Prosody) -> Endings:
    """Latin elides, and leaves a short final vowel short before any consonants. Greek is read as
    it is printed. The last syllable is heavy if it is closed, or if its vowel is long.
    """
    words, syllables, heavy, unsure = np.zeros((4, len(rows)), np.int64)
    unspelt, of_word = np.zeros(len(rows), bool), np.zeros(rows.shape, np.int8)
    following = np.ones(len(rows), np.int64)  # the consonants that open what comes next
    for place, column in enumerate(rows.T):
        row = np.flatnonzero((column != NO_WORD) & (syllables < SYLLABLES))
        word = column[row]
        count, coda, onset = q.syllables[word], q.coda[word], following[row]
        closed = (coda + onset > 1) & ((coda > 0) | prosody.writes_elision)
        elided = (onset == 0) & (coda == q.ends_in_m[word]) & (count > 0)
        elided &= not prosody.writes_elision
        heavy[row] |= (q.heavy[word] | closed & (count > 0)) >> elided << syllables[row]
        unsure[row] |= (q.unsure[word] & ~closed.astype(np.int64)) >> elided << syllables[row]
        of_word[row, place] = count - elided
        syllables[row] += count - elided
        words[row] += 1
        unspelt[row] |= (count == 0) & (q.onset[word] == 0)
        following[row] = q.onset[word] + onset * (count == 0)  # δ᾽ is only a consonant
    return Endings(words, syllables, heavy, unsure, unspelt, of_word)


def accent_intervals(rows: Ints, q: Quantities) -> tuple[Ints, Ints]:
    """The syllables between the last two Latin accents, or -1; and those after the last.

    As in the cursus, nothing is elided and a monosyllable has no accent of its own.
    """
    counts = np.where(rows == NO_WORD, 0, q.syllables[rows])
    after_word = counts.cumsum(axis=1) - counts
    after_accent = after_word + np.where((counts > 2) & (q.heavy[rows] & 2 == 0), 2, 1)
    rank = (counts > 1).cumsum(axis=1) * (counts > 1)
    last, previous = ((after_accent * (rank == n)).sum(axis=1) for n in (1, 2))
    return np.where(previous > 0, previous - last - 1, -1), last
