"""Counts letter sequences once, in such a way that any fold's share can be subtracted.

A *gram* is a sequence of letters within a line, which line breaks pad on the left. Its *context*
is all but its last letter. A *cell* is a gram within one fold. What a model that leaves out a fold
knows of a gram is the gram's count less the cell's, so every fold's model comes from one count,
however many folds there are.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Flags, Floats, Ints
from varro.surprisal.characters.letters import Letters
from varro.text.ragged import changes, offsets, sort_with_places

PART = 60_000  # symbols counted at once, whose arrays stay in the processor's cache


class Split(NamedTuple):
    """What each line is for. A fold's model knows the lines learned, less those it withholds."""

    fold: Ints  # never decreases
    learned: Flags
    withheld: Flags

    @classmethod
    def leaving_out(cls, fold: Ints, learned: Flags | None = None) -> "Split":
        """Each fold is scored by a model of the others."""
        learned = np.ones(len(fold), bool) if learned is None else learned
        return cls(fold, learned, learned)


class Counts(NamedTuple):
    whole: Ints  # for each gram, over all folds
    left: Ints  # for each cell, once its fold is left out


class Tally(NamedTuple):
    """Grams of one length, which may recur."""

    letters: NDArray[np.unsignedinteger[Any]]  # row n has the letter n before each gram's last
    fold: Ints
    learned: Ints | Flags  # how often
    withheld: Ints | Flags


@dataclass(frozen=True)
class Grams:
    """The cells of one length, in the order of context, last letter and fold."""

    cells: Tally
    cell_of: Ints  # for each of the symbols, or the longer cells, that were counted
    gram: Ints  # for each cell
    context: Ints  # for each cell
    first_cell: Ints  # for each gram

    @property
    def length(self) -> int:
        return len(self.cells.letters)

    def shorter(self) -> "Grams":
        """The same without their first letters."""
        return _merge(self.cells._replace(letters=self.cells.letters[:-1]))

    @cached_property
    def counts(self) -> Counts:
        whole = np.bincount(self.gram, self.cells.learned).astype(np.int64)
        return Counts(whole, whole[self.gram] - self.cells.withheld)

    def per_context(self, whole: Floats | Ints, left: Floats | Ints) -> Floats:
        """For each cell, a quantity summed over its context's grams, with its fold left out."""
        totals = np.bincount(self.context[self.first_cell], whole)
        lost = np.bincount(self._context_in_fold, whole[self.gram] - left)
        return np.subtract(totals[self.context], lost[self._context_in_fold], dtype=float)

    @cached_property
    def _context_in_fold(self) -> Ints:
        fold = self.cells.fold
        keys, places = sort_with_places(self.context * (int(fold.max()) + 1) + fold)
        return _scattered(_groups(changes(keys)), places)


class Text:
    """Every symbol, with what is needed to count the grams that end at it."""

    def __init__(self, letters: Letters, split: Split, longest: int) -> None:
        self.split = split
        self.line = np.repeat(np.arange(len(letters), dtype=np.int32), letters.line_lengths)
        self.padding = longest - 1
        self.padded = np.insert(letters.symbols, letters.line_starts[:-1].repeat(self.padding), 0)

    def count(self, length: int, symbols: Ints) -> Grams:
        """The grams that end at some symbols."""
        line = self.line[symbols]
        at = symbols + line * np.int64(self.padding)
        letters = np.array([self.padded[self.padding - n :].take(at) for n in range(length)])
        fold, learned, withheld = self.split
        return _sort_and_merge(Tally(letters, fold[line], learned[line], withheld[line]))

    def count_all(self, length: int) -> Grams:
        starts = range(0, size := len(self.line), PART)
        parts = [self.count(length, np.arange(start, min(start + PART, size))) for start in starts]
        cells = [part.cells for part in parts]
        grams = _sort_and_merge(Tally(*map(np.hstack, zip(*cells, strict=True))))
        firsts = offsets(np.array([len(part.gram) for part in parts]))  # of each part's cells
        cell_of = np.empty(size, np.int32)
        for start, part, first in zip(starts, parts, firsts, strict=False):
            cell_of[start : start + PART] = grams.cell_of[first:][part.cell_of]
        return replace(grams, cell_of=cell_of)


def _sort_and_merge(tally: Tally) -> Grams:
    contexts = tally.letters[:0:-1]
    order = np.lexsort(contexts) if len(contexts) else np.arange(len(tally.fold))
    grams = _merge(Tally._make(column.take(order, -1) for column in tally))
    return replace(grams, cell_of=_scattered(grams.cell_of, order))


def _merge(tally: Tally) -> Grams:
    """The cells of a tally that is in the order of its contexts, read backwards."""
    letters, folds = tally.letters, int(tally.fold.max()) + 1
    new_context = np.zeros(len(tally.fold), bool)
    new_context[0] = True
    for row in letters[1:]:
        new_context[1:] |= row[1:] != row[:-1]
    context = _groups(new_context)
    grams = context * (int(letters[0].max()) + 1) + letters[0]
    keys, places = sort_with_places(grams * folds + tally.fold)
    new_cell = changes(keys)
    cell_of, example = _scattered(_groups(new_cell), places), places[np.flatnonzero(new_cell)]
    new_gram = changes(grams[example])
    uses = (np.bincount(cell_of, role).astype(np.int64) for role in tally[2:])
    cells = Tally(letters.take(example, 1), tally.fold[example], *uses)
    first_cell = np.flatnonzero(new_gram)
    return Grams(cells, cell_of, _groups(new_gram), context[example], first_cell)


def _groups(opens: Flags) -> Ints:
    """For each item, the number of its group, given which items open one."""
    numbers = opens.astype(np.int64)
    numbers[0] = 0
    return numbers.cumsum(out=numbers)


def _scattered(values: Ints, places: Ints) -> Ints:
    unsorted = np.empty_like(values)
    unsorted[places] = values
    return unsorted
