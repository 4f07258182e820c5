"""The default character model: interpolated Kneser-Ney, with discounts that grow with the count."""

from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from varro.surprisal.characters.grams import Counts, Grams, Split, count_grams
from varro.surprisal.characters.letters import Floats, Letters

# Chosen for the fewest bits on the Odyssey and the Aeneid.
_STRENGTH, _POWER = 0.1, 0.3
_DISCOUNT, _DISCOUNT_A_LETTER, _GREATEST_DISCOUNT = 0.5, 0.045, 0.9


def letter_bits(letters: Letters, split: Split, order: int) -> Floats:
    """The surprise, in bits, of each symbol, given up to ``order - 1`` before it in its line."""
    probability = np.array([1 / len(letters.alphabet)])
    shorter_cell_at = np.zeros_like(letters.symbols)
    for grams, longer in pairwise(chain(count_grams(letters, split, order), [None])):
        assert grams is not None
        # How many letters short of its length each cell is, because its line starts there.
        shortfall = grams.length - 1 - letters.columns[grams.example]
        counts = _continuations(grams, longer, shortfall > 0) if longer else grams.counts
        fallback = probability[shorter_cell_at[grams.example]]
        probability = np.where(shortfall > 1, fallback, _interpolate(grams, counts, fallback))
        shorter_cell_at = grams.cell_at
    return -np.log2(probability)[shorter_cell_at]


def _continuations(grams: Grams, longer: Grams, opens_line: NDArray[np.bool_]) -> Counts:
    """How many different letters precede each gram. One that opens a line keeps its count."""
    ending = grams.cell_at[longer.example]
    seen = longer.counts.whole > 0
    whole = np.bincount(grams.gram[ending[longer.first_cell[seen]]], minlength=len(grams.context))
    vanished = seen[longer.gram] & (longer.counts.left == 0)
    left = whole[grams.gram] - np.bincount(ending[vanished], minlength=len(grams.gram))
    return Counts(
        np.where(opens_line[grams.first_cell], grams.counts.whole, whole),
        np.where(opens_line, grams.counts.left, left),
    )


def _interpolate(grams: Grams, counts: Counts, fallback: Floats) -> Floats:
    of_one = min(_DISCOUNT + _DISCOUNT_A_LETTER * grams.length, _GREATEST_DISCOUNT)
    discounts = of_one * np.arange(counts.whole.max() + 1) ** _POWER
    discount = discounts[counts.left]
    reserve = _STRENGTH + grams.per_context(discounts[counts.whole], discount)
    return (counts.left - discount + reserve * fallback) / (_STRENGTH + grams.per_context(*counts))
