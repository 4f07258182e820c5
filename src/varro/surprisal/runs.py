"""Runs of unexpected lines, and the chance of finding one as strong if lines came in any order."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from varro.surprisal.characters.background import background_bits
from varro.surprisal.characters.letters import Letters
from varro.text import Passage
from varro.text.ragged import Flags, Floats, Ints, offsets

# Chosen by planting other poets in the Odyssey, the Aeneid and the Metamorphoses.
LENGTHS = (5, 10)
_CEILING = 0.995  # a quantile: one freak verse does not make a run
_NAME_WEIGHT = 0.5
_BACKGROUND_WEIGHT = 0.7
_BOOK_PRIOR = 100  # lines: a shorter book's own level is not trusted

FEWEST_LINES = 100
SIGNIFICANCE = 0.05
LISTED = 0.3  # weaker runs are listed too, as such: ten foreign lines often reach no more
_GRADES = 60
_FARTHEST = 500  # lines that a run may grow by on each side


class Run(NamedTuple):
    start: int
    stop: int
    p_book: float  # the chance of so strong a run anywhere in its book
    p_text: float  # and anywhere in the whole text

    @property
    def significant(self) -> str:
        if self.p_text < SIGNIFICANCE:
            return "in the whole text"
        return "in its book" if self.p_book < SIGNIFICANCE else "no"


def strangeness(letters: Letters, bits: Floats, text: Passage, names: Flags) -> Floats:
    """How much less expected each line is here than in the language at large.

    It is scaled so that short and long lines vary alike.
    """
    excess = bits - _BACKGROUND_WEIGHT * background_bits(letters, text)
    weight = np.repeat(np.where(names, _NAME_WEIGHT, 1), letters.word_lengths)
    return letters.per_letter((excess - excess.mean()) * weight) * np.sqrt(letters.line_lengths)


def find_runs(scores: Floats, book: Ints) -> list[Run]:
    """The runs to be listed, in order. Each grows from the strongest window that is still free."""
    lines = np.flatnonzero(~np.isnan(scores))
    if len(lines) < FEWEST_LINES:
        return []
    grades, book = _grade(scores[lines], book[lines]), book[lines]
    places = np.bincount(book)[book].clip(FEWEST_LINES)
    runs, taken = [], np.zeros(len(lines), bool)
    for rate, first, past in sorted(_windows(grades, places)):
        if taken[first:past].any():
            continue
        bar = (grades[first:past].mean() + grades.mean()) / 2  # nearer the run's level than usual
        start = first - _reach(grades[:first][::-1], taken[:first][::-1], bar)
        stop = past + _reach(grades[past:], taken[past:], bar)
        taken[start:stop] = True
        p_book, p_text = _anywhere(rate, np.array([places[first], len(lines)])).tolist()
        runs.append(Run(int(lines[start]), int(lines[stop - 1]) + 1, p_book, p_text))
    return sorted(runs)


def _windows(grades: Ints, places: Ints) -> Iterator[tuple[float, int, int]]:
    """Each window strong enough to list: how often chance makes one so strong, and its bounds."""
    totals, chance = offsets(grades), np.bincount(grades) / len(grades)
    for length in LENGTHS:
        rate = len(LENGTHS) * _crossing_rates(chance, length)[totals[length:] - totals[:-length]]
        for start in np.flatnonzero(_anywhere(rate, places[: len(rate)]) < LISTED).tolist():
            yield rate[start], start, start + length


def _reach(grades: Ints, taken: Flags, bar: float) -> int:
    """How many of the next lines belong to a run: as many as add most above ``bar``."""
    gains = np.where(taken[:_FARTHEST], -np.inf, grades[:_FARTHEST] - bar)
    return int(np.append(0, np.cumsum(gains)).argmax())


def _grade(scores: Floats, book: Ints) -> Ints:
    """Scores as whole numbers, each measured from the level of its own book."""
    scores = scores.clip(max=np.quantile(scores, _CEILING))
    scores -= scores.mean()
    scores -= (np.bincount(book, scores) / (np.bincount(book) + _BOOK_PRIOR))[book]
    return np.rint((scores - scores.min()) / (np.ptp(scores) or 1) * _GRADES).astype(np.int64)


def _crossing_rates(chance: Floats, length: int) -> Floats:
    """For each total, how often a window of independent lines reaches it and the last did not.

    Counting such crossings, and not windows, allows for the overlap of neighbouring windows.
    """
    shared = np.ones(1)
    for _ in range(length - 1):
        shared = np.convolve(shared, chance)
    at_least = np.cumsum(chance[::-1])[::-1]
    crossings = np.convolve(shared, at_least * (1 - at_least))
    crossings += np.convolve(shared, at_least) / FEWEST_LINES  # the first window has no last
    return np.maximum.accumulate(crossings[::-1])[::-1]  # a low total is never the rarer


def _anywhere(rate: Floats | float, places: Ints) -> Floats:
    return -np.expm1(-rate * places)
