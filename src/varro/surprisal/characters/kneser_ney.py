"""The default character model: interpolated Kneser-Ney, with discounts that grow with the count."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from varro.support.arrays import Flags, Floats, Ints
from varro.surprisal.characters.grams import PART, Counts, Grams, Split, Text
from varro.surprisal.characters.letters import Letters
from varro.text.ragged import changes, offsets

# Chosen for the fewest bits on the Odyssey and the Aeneid.
_STRENGTH, _POWER = 0.1, 0.3
_DISCOUNT, _DISCOUNT_A_LETTER, _GREATEST_DISCOUNT = 0.5, 0.045, 0.9

_SHORT = 3  # letters: longer grams are counted a part of the text at a time
_HUGE = 10_000_000  # symbols: for more, memory matters more than the eighth decimal


def letter_bits(letters: Letters, split: Split, *orders: int) -> Floats:
    """A row for each order: each symbol's surprise, given ``order - 1`` before it in its line."""
    text, size = Text(letters, split, max(orders)), len(letters.symbols)
    found = np.empty((len(orders), size), np.float32 if size > _HUGE else np.float64)

    def estimate(longest: Grams, shortest: int, symbols: Ints | slice, below: Floats) -> Floats:
        """Fills in the orders that these grams reach, and gives what longer grams fall back on."""
        for grams, fallback, cell in _levels(longest, shortest, below):
            for row in np.flatnonzero(np.equal(orders, grams.length)):
                bits = -np.log2(_interpolate(grams, grams.counts, fallback))
                found[row, symbols] = bits[cell][longest.cell_of]
        return fallback

    short = text.count_all(min(max(orders), _SHORT))
    of_short = estimate(short, 1, slice(None), np.full(len(short.gram), 1 / len(letters.alphabet)))
    for symbols in _parts(short) if max(orders) > _SHORT else ():
        grams = text.count(max(orders), symbols)
        below = np.empty(len(grams.gram))
        below[grams.cell_of] = of_short[short.cell_of[symbols]]
        estimate(grams, _SHORT, symbols, below)
    return found


def _parts(short: Grams) -> list[Ints]:
    """Sets of symbols that share no context as long as those of ``short``."""
    sizes = np.bincount(short.context, np.bincount(short.cell_of)).astype(np.int64)
    starts = offsets(sizes)[:-1]
    part = (starts // PART).astype(np.uint16)
    symbols = np.argsort(part[short.context][short.cell_of], kind="stable")
    return np.split(symbols, starts[changes(part)][1:])


def _levels(longest: Grams, shortest: int, below: Floats) -> Iterator[tuple[Grams, Floats, Ints]]:
    """Grams from the shortest up, with their cells' probabilities by shorter ones.

    With each comes the cell in it of each of the longest cells, whose probabilities by grams
    shorter than all these are ``below``.
    """
    levels, cells = [longest], [np.arange(len(longest.gram))]
    while levels[0].length > shortest:
        levels.insert(0, levels[0].shorter())
        cells.insert(0, levels[0].cell_of[cells[0]])
    fallback: Floats = np.empty(len(levels[0].gram))
    fallback[cells[0]] = below
    for (grams, longer), cell in zip(pairwise(levels), cells, strict=False):
        yield grams, fallback, cell
        fallback = _interpolate(grams, _continuations(grams, longer), fallback)[grams.cell_of]
    yield longest, fallback, cells[-1]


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
