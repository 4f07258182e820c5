"""Counts letter sequences once, in such a way that any fold's share can be subtracted.

A *gram* is a sequence of letters within a line. A *cell* is a gram within one fold. What a model
that leaves out a fold knows of a gram is the gram's count less the cell's, so every fold's model
comes from one sort for each length of gram, however many folds there are.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.surprisal.characters.letters import Floats, Indices, Letters


class Split(NamedTuple):
    """What each line is for. A fold's model knows the lines learned, less those it withholds."""

    fold: Indices  # never decreases
    learned: NDArray[np.bool_]
    withheld: NDArray[np.bool_]

    @classmethod
    def leaving_out(cls, fold: Indices, learned: NDArray[np.bool_] | None = None) -> "Split":
        """Each fold is scored by a model of the others."""
        learned = np.ones(len(fold), bool) if learned is None else learned
        return cls(fold, learned, learned)


class Counts(NamedTuple):
    whole: Indices  # for each gram, over all folds
    left: Indices  # for each cell, once its fold is left out


@dataclass(frozen=True)
class Grams:
    """The grams of one length. Those that reach back past a line's start stop there."""

    length: int
    counts: Counts
    cell_at: Indices  # for each symbol, the cell that ends there
    example: Indices  # for each cell, a symbol at which it ends
    first_cell: Indices  # for each gram
    gram: Indices  # for each cell
    context: Indices  # for each gram, a number for all but its last letter
    context_cell: Indices  # the same, for each cell

    def per_context(self, whole: Floats | Indices, left: Floats | Indices) -> NDArray[np.number]:
        """For each cell, a quantity summed over its context's grams, with its fold left out."""
        totals = np.bincount(self.context, whole)[self.context]
        lost = np.bincount(self.context_cell, whole[self.gram] - left)
        return totals[self.gram] - lost[self.context_cell]


def count_grams(letters: Letters, split: Split, longest: int) -> Iterator[Grams]:
    """The grams of each length from 1 to ``longest``."""
    roles = Split._make(np.repeat(role, letters.line_lengths) for role in split)  # for each symbol
    openings, grams = np.flatnonzero(letters.columns == 0), None
    for length in range(1, longest + 1):
        grams = _count(letters, roles, length, *_contexts(grams, roles.fold, openings))
        yield grams


def _contexts(shorter: Grams | None, fold: Indices, openings: Indices) -> tuple[Indices, Indices]:
    """Each gram is the context of the next letter. Lines open on a context of their own."""
    if shorter is None:
        return np.zeros_like(fold), fold
    context_cell = np.roll(shorter.cell_at, 1)
    context = shorter.gram[context_cell] + 1
    context[openings], context_cell[openings] = 0, len(shorter.gram) + fold[openings]
    return context, context_cell


def _count(
    letters: Letters, roles: Split, length: int, context: Indices, context_cell: Indices
) -> Grams:
    keys, places = sort_with_places(context * len(letters.alphabet) + letters.symbols)
    new_gram = changes(keys)
    new_cell = new_gram | changes(roles.fold[places])
    cell_at = np.empty_like(places)
    cell_at[places] = np.cumsum(new_cell) - 1
    example, opens_gram = places[new_cell], new_gram[new_cell]
    gram, first_cell = np.cumsum(opens_gram) - 1, np.flatnonzero(opens_gram)
    whole = np.add.reduceat(np.bincount(cell_at[roles.learned], minlength=len(gram)), first_cell)
    left = whole[gram] - np.bincount(cell_at[roles.withheld], minlength=len(gram))
    return Grams(
        length,
        Counts(whole, left),
        cell_at,
        example,
        first_cell,
        gram,
        context[example[first_cell]],
        context_cell[example],
    )


def sort_with_places(keys: Indices) -> tuple[Indices, Indices]:
    """The keys in order, and where each came from: a stable argsort, several times faster."""
    shift = len(keys).bit_length()
    packed = (keys << shift) | np.arange(len(keys))
    packed.sort()
    return packed >> shift, packed & ((1 << shift) - 1)


def changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Where a value differs from the one before it, and at the first."""
    return np.concatenate([np.ones(min(len(values), 1), bool), values[1:] != values[:-1]])
