"""The default character model: interpolated Kneser-Ney, with discounts that grow with the count."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from varro.surprisal.characters.grams import Counts, Grams, Split, Text
from varro.surprisal.characters.letters import Letters
from varro.text.ragged import Flags, Floats, Ints, changes, offsets, sort_with_places

# Chosen for the fewest bits on the Odyssey and the Aeneid.
_STRENGTH, _POWER = 0.1, 0.3
_DISCOUNT, _DISCOUNT_A_LETTER, _GREATEST_DISCOUNT = 0.5, 0.045, 0.9

_SHORT = 3  # letters: longer grams are counted a part of the text at a time
_PART = 60_000  # symbols, whose arrays stay in the processor's cache


def letter_bits(letters: Letters, split: Split, order: int) -> Floats:
    """The surprise, in bits, of each symbol, given up to ``order - 1`` before it in its line."""
    text = Text(letters, split, order)
    uniform = np.full(len(letters.symbols), 1 / len(letters.alphabet))
    short = text.count(min(order, _SHORT))
    if order <= _SHORT:
        return -np.log2(_probability(short, 1, uniform))
    probability = _probability(short, 1, uniform, with_longest=False)
    for symbols in _parts(short):
        probability[symbols] = _probability(
            text.count(order, symbols), _SHORT, probability[symbols]
        )
    return -np.log2(probability)


def _parts(short: Grams) -> Iterator[Ints]:
    """Sets of symbols that share no context as long as those of ``short``."""
    _, symbols = sort_with_places(short.context[short.cell_of])
    starts = offsets(np.bincount(short.context[short.cell_of]))
    cuts = starts[:-1][changes(starts[:-1] // _PART)]
    return iter(np.split(symbols, cuts[1:]))


def _probability(
    longest: Grams, shortest: int, below: Floats, *, with_longest: bool = True
) -> Floats:
    """For each symbol counted, given its probability under grams shorter than ``shortest``."""
    levels = [longest]
    while levels[0].length > shortest:
        levels.insert(0, levels[0].shorter())
    example = levels[0].example
    for grams in levels[1:]:
        example = grams.example[example]
    probability = below[example]
    for grams, longer in pairwise(levels):
        probability = _interpolate(grams, _continuations(grams, longer), probability)[grams.cell_of]
    if with_longest:
        probability = _interpolate(longest, longest.counts, probability)
    return probability[longest.cell_of]


def _continuations(grams: Grams, longer: Grams) -> Counts:
    """How many different letters precede each gram. One that opens a line keeps its count."""
    ending, seen = grams.cell_of, longer.counts.whole > 0
    whole = np.bincount(grams.gram[ending[longer.first_cell]], seen).astype(np.int64)
    vanished = seen[longer.gram] & (longer.counts.left == 0)
    left = whole[grams.gram] - np.bincount(ending, vanished).astype(np.int64)
    opens_line = np.flatnonzero(_padded(grams, 1))
    whole[grams.gram[opens_line]] = grams.counts.whole[grams.gram[opens_line]]
    left[opens_line] = grams.counts.left[opens_line]
    return Counts(whole, left)


def _padded(grams: Grams, letters: int) -> Flags:
    """The cells that reach back past their line's start by so many letters."""
    return (grams.cells.letters[-min(letters, grams.length)] == 0) & (grams.length > letters)


def _interpolate(grams: Grams, counts: Counts, fallback: Floats) -> Floats:
    of_one = min(_DISCOUNT + _DISCOUNT_A_LETTER * grams.length, _GREATEST_DISCOUNT)
    discounts = of_one * np.arange(counts.whole.max() + 1) ** _POWER
    discount = discounts[counts.left]
    reserve = _STRENGTH + grams.per_context(discounts[counts.whole], discount)
    total = _STRENGTH + grams.per_context(*counts)
    # A gram that only adds more padding knows no more than the shorter one.
    return np.where(
        _padded(grams, 2), fallback, (counts.left - discount + reserve * fallback) / total
    )
