"""Hiatus in Greek prose: a long vowel or a diphthong that ends a word, before a vowel."""

from typing import NamedTuple

import numpy as np

from varro.languages.greek.spelling import normalise
from varro.metre.macrons import Quantities
from varro.support.arrays import Flags
from varro.text import Passage

# After the article and these little words even careful writers allow it, or intend crasis.
_LITTLE_WORDS = "ἡ οἱ αἱ τοῦ τῷ τῇ τῶι τῆι τώ καί ἤ εἰ μή δή ὦ εὖ"
_ALLOWED_AFTER = frozenset(map(normalise, _LITTLE_WORDS.split()))


class Junctions(NamedTuple):
    """For each word."""

    open_end: Flags  # before a vowel it would make hiatus
    open_start: Flags

    @property
    def hiatus(self) -> Flags:
        """Whether there is hiatus with the next word, whatever punctuation is between."""
        return self.open_end & np.append(self.open_start, False)[1:]


def junctions(passage: Passage, quantities: Quantities) -> Junctions:
    """A short vowel is not counted, since an editor chooses whether to print or elide it."""
    forms, ids = passage.distinct_words()
    allowed = np.fromiter(map(_ALLOWED_AFTER.__contains__, forms), bool)[ids]
    open_end = (quantities.coda == 0) & (quantities.heavy & 1 > 0) & ~allowed
    return Junctions(open_end, (quantities.onset == 0) & (quantities.syllables > 0))
