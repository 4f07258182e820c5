"""Finds the runs of words that a text shares with many others, by seed and extension.

The others are kept in their order, as a few bits of each word's hash: one *digit* a word, several
digits to a *cell*. A few cells in a row are a *seed*. Where the text has the same seed, the match
is extended digit by digit, as BLAST extends one (Altschul and others 1990). The fewer bits a word
has, the longer a run must be to be told from chance.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from varro.support.arrays import Array, Flags, Hashes, Ints
from varro.text.ragged import changes, offsets, stretches
from varro.text.runs import hash_together, run_hashes

_MOST_PLACES = 8  # of one seed that are followed: the first
_MOST_EXTENDED = 16  # words, past a seed
_LONG_TEXT = 10_000  # words: for fewer, one pass over the cells is quicker than sorting them
_BATCH = 200_000  # words of a text that are looked up at once


class Matches(NamedTuple):
    """Runs of words that a text shares with works, as parallel arrays."""

    start: Ints  # in the text
    length: Ints
    work: Ints
    place: Ints  # where it starts in the work
    occurrences: Ints  # in the works, of the run's rarest seed

    @property
    def stop(self) -> Ints:
        return self.start + self.length

    def select(self, kept: Flags | Ints) -> "Matches":
        return Matches(*(column[kept] for column in self))

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        none = [np.zeros(0, np.int64)] * len(cls._fields)
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))


class RunTable:
    def __init__(self, cells: Array, starts: Ints, words_per_cell: int, seed_cells: int) -> None:
        self.cells = cells
        self.starts = starts  # the first word of each work, and the end
        self.words_per_cell, self.seed_cells = words_per_cell, seed_cells
        self._base = int((np.iinfo(cells.dtype).max + 1) ** (1 / words_per_cell))
        self._place_values = self._base ** np.arange(words_per_cell)
        self._place_mask = np.uint64(2 ** len(cells).bit_length() - 1)
        self._sorted: dict[int, Hashes] = {}  # every seed, by its length

    @classmethod
    def exact(cls, works: Sequence[Hashes], shortest: int) -> Self:
        """With 32 bits of each word, which leave nothing to chance."""
        return cls(np.zeros(0, np.uint32), np.zeros(1, np.int64), 1, shortest)._holding(works)

    @classmethod
    def compact(cls, works: Sequence[Hashes], words_per_cell: int) -> Self:
        """With cells of 16 bits. It finds runs of 3, 5, 8, 11... words for 1, 2, 3, 4... a cell."""
        seed_cells = 3 if words_per_cell == 1 else 2
        empty = cls(np.zeros(0, np.uint16), np.zeros(1, np.int64), words_per_cell, seed_cells)
        return empty._holding(works)

    def _holding(self, works: Sequence[Hashes]) -> Self:
        padding = np.zeros(self.words_per_cell - 1, self.cells.dtype)
        digits = np.concatenate([*map(self._digits, works), padding])
        cells = self._cells_at_each_word(digits)[:: self.words_per_cell].copy()
        starts = offsets(np.array([len(words) for words in works], np.int64))
        return type(self)(cells, starts, self.words_per_cell, self.seed_cells)

    @property
    def shortest(self) -> int:
        """A run of so many words holds a whole seed, wherever in a cell it begins."""
        return (self.seed_cells + 1) * self.words_per_cell - 1

    @cached_property
    def of_pairs(self) -> "RunTable":
        """The same works, with seeds of two cells."""
        return RunTable(self.cells, self.starts, self.words_per_cell, 2)

    def matches(self, words: Hashes) -> Matches:
        """The longest runs, of at least ``shortest`` words. Works count as they were given."""
        found = _merged(Matches.join(self._batches(self._digits(words))))
        return found.select(found.length >= self.shortest)

    def may_hold(self, words: Hashes) -> bool:
        """Whether a work has this very run. One below ``shortest`` is often found by chance."""
        seed_cells = min((len(words) + 1) // self.words_per_cell - 1, self.seed_cells)
        if seed_cells < 1:
            return False
        digits, known = self._digits(words), self._all_seeds(seed_cells)
        seeds = self._seeds(digits, seed_cells)[: self.words_per_cell]
        for start, (first, stop) in enumerate(zip(*self._ranges(seeds, known), strict=True)):
            if first < stop:
                places = self._places(known[first:stop]) - start
                places = places[(places >= 0) & (places <= self.starts[-1] - len(words))]
                theirs = self._digits_at(places[:, None] + np.arange(len(words)))
                if (theirs == digits).all(axis=1).any():
                    return True
        return False

    def _digits(self, words: Hashes) -> Array:
        return (words % np.uint64(self._base)).astype(self.cells.dtype)

    def _digits_at(self, places: Ints) -> Array:
        if self.words_per_cell == 1:
            return self.cells[places]
        cell, digit = np.divmod(places, self.words_per_cell)
        return self.cells[cell] // self._place_values[digit] % self._base

    def _cells_at_each_word(self, digits: Array) -> Array:
        if len(digits) < self.words_per_cell:
            return digits[:0]
        return np.correlate(digits, self._place_values.astype(digits.dtype))

    def _seeds(self, digits: Array, seed_cells: int) -> Hashes:
        """The seed that begins at each word of a text."""
        cells = self._cells_at_each_word(digits)
        steps = range(0, seed_cells * self.words_per_cell, self.words_per_cell)
        count = max(len(cells) - steps[-1], 0)
        return hash_together(cells[step : step + count] for step in steps)

    def _in_order(self, seeds: Hashes, places: Ints) -> Hashes:
        """Sorted seeds, each with its cell's place instead of its low bits."""
        seeds &= ~self._place_mask
        seeds |= places.view(np.uint64)
        seeds.sort()
        return seeds

    def _all_seeds(self, seed_cells: int) -> Hashes:
        if seed_cells not in self._sorted:
            seeds = run_hashes(self.cells, seed_cells)
            self._sorted[seed_cells] = self._in_order(seeds, np.arange(len(seeds)))
        return self._sorted[seed_cells]

    def _seeds_for(self, digits: Array) -> Hashes:
        """For a short text, only the seeds whose cells are all in it."""
        size = self.seed_cells
        if len(digits) > _LONG_TEXT or size in self._sorted:
            return self._all_seeds(size)
        in_text = np.zeros(1 << 16, bool)
        in_text[self._cells_at_each_word(digits).astype(np.uint16)] = True
        sampled = np.flatnonzero(in_text[self.cells[::size].astype(np.uint16, copy=False)])
        places = (sampled[:, None] * size - np.arange(size)).ravel()
        places = places[(places >= 0) & (places + size <= len(self.cells))]
        for offset in range(size):
            places = places[in_text[self.cells[places + offset].astype(np.uint16, copy=False)]]
        return self._in_order(hash_together(self.cells[places + n] for n in range(size)), places)

    def _ranges(self, seeds: Hashes, known: Hashes) -> tuple[Ints, Ints]:
        """Where each seed's entries start and stop among those in order."""
        first = known.searchsorted(seeds & ~self._place_mask)
        return first, known.searchsorted(seeds | self._place_mask, "right")

    def _places(self, entries: Hashes) -> Ints:
        return (entries & self._place_mask).view(np.int64) * self.words_per_cell

    def _look_up(self, seeds: Hashes, known: Hashes) -> tuple[Ints, Ints, Ints]:
        """For each hit: which seed, its word in the table, and how many hits that seed has."""
        order = np.argsort(seeds)  # in order, the searches stay in the processor's cache
        first, stop = self._ranges(seeds[order], known)
        taken = np.minimum(stop - first, _MOST_PLACES)
        places = self._places(known[stretches(first, taken)])
        return order.repeat(taken), places, (stop - first).repeat(taken)

    def _batches(self, digits: Array) -> Iterator[Matches]:
        known, width = self._seeds_for(digits), self.seed_cells * self.words_per_cell
        for first in range(0, len(digits), _BATCH):
            seeds = self._seeds(digits[first : first + _BATCH + width - 1], self.seed_cells)
            start, place, counts = self._look_up(seeds, known)
            start += first
            work = self.starts[:-1].searchsorted(place, "right") - 1
            length = np.minimum(width, self.starts[work + 1] - place)
            hits = Matches(start, length, work, place - self.starts[work], counts)
            same = self._digits_at(place) == digits[start]  # a seed's hash has lost its low bits
            yield self._extended(_merged(hits.select(same)), digits)

    def _extended(self, runs: Matches, digits: Array) -> Matches:
        theirs = self.starts[runs.work] + runs.place
        left = np.minimum(len(digits) - runs.start, self.starts[runs.work + 1] - theirs)
        before = self._agreeing(
            digits, runs.start - 1, theirs - 1, -1, np.minimum(runs.start, runs.place)
        )
        after = self._agreeing(digits, runs.stop, theirs + runs.length, 1, left - runs.length)
        return runs._replace(
            start=runs.start - before,
            length=before + runs.length + after,
            place=runs.place - before,
        )

    def _agreeing(self, digits: Array, ours: Ints, theirs: Ints, step: int, room: Ints) -> Ints:
        """For how many words text and table agree, from each pair of places on."""
        agreed, going = np.zeros(len(ours), np.int64), np.arange(len(ours))
        for distance in range(_MOST_EXTENDED):
            going = going[room[going] > distance]
            shift = step * distance
            going = going[digits[ours[going] + shift] == self._digits_at(theirs[going] + shift)]
            if not len(going):
                break
            agreed[going] += 1
        return agreed


def _merged(runs: Matches) -> Matches:
    """Runs that meet or overlap, in both text and work, as one."""
    runs = runs.select(np.lexsort((runs.start, runs.place - runs.start, runs.work)))
    aligned = np.cumsum(changes(runs.work) | changes(runs.place - runs.start), dtype=np.int64)
    firsts, stops = join_spans(aligned, runs.start, runs.stop)
    return runs.select(firsts)._replace(
        length=stops - runs.start[firsts],
        occurrences=np.minimum.reduceat(runs.occurrences, firsts),
    )


def join_spans(group: Ints, start: Ints, stop: Ints, gap: int = 0) -> tuple[Ints, Ints]:
    """Of spans sorted by group and start: the first of each chain of them, and where it stops."""
    apart = group * (stop.max(initial=0) + gap + 1)
    reached = np.maximum.accumulate(apart + stop)
    begins = np.ones(len(start), bool)
    begins[1:] = (apart + start)[1:] > reached[:-1] + gap
    firsts = np.flatnonzero(begins)
    return firsts, np.maximum.reduceat(stop, firsts)
