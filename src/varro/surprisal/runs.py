"""Runs of unexpected lines, and the chance of finding one as strong if lines came in any order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.surprisal.letters import Floats, Indices, Letters, starts_of

# Chosen by planting other poets in the Odyssey, the Aeneid and the Metamorphoses.
LENGTHS = (5, 10)
_CLIP = (0.2, 0.99)  # so that neither stock formulas nor one freak verse decide a run
_NAME_WEIGHT = 0.5
_BOOK_PRIOR = 100  # lines: a shorter book's own level is not trusted

FEWEST_LINES = 100
SIGNIFICANCE = 0.05
_GRADES = 60


class Run(NamedTuple):
    start: int
    stop: int
    p_book: float  # the chance of so strong a run anywhere in its book
    p_text: float  # and anywhere in the whole text


def strangeness(letters: Letters, excess: Floats, names: NDArray[np.bool_]) -> Floats:
    """Each line's bits in ``excess`` of the usual, scaled so that short and long vary alike."""
    weight = np.repeat(np.where(names, _NAME_WEIGHT, 1), letters.word_lengths)
    return letters.per_letter(excess * weight) * np.sqrt(letters.line_lengths)


def find_runs(scores: Floats, book: Indices) -> list[Run]:
    """The significant runs, in order. Windows that overlap are joined."""
    lines = np.flatnonzero(~np.isnan(scores))
    if len(lines) < FEWEST_LINES:
        return []
    grades, book = _grade(scores[lines], book[lines]), book[lines]
    totals, chance = starts_of(grades), np.bincount(grades) / len(grades)
    best = np.ones(len(lines))  # for each line, the rate of its strongest significant window
    places = np.bincount(book)[book].clip(FEWEST_LINES)
    for length in LENGTHS:
        rate = len(LENGTHS) * _crossing_rates(chance, length)[totals[length:] - totals[:-length]]
        for start in np.flatnonzero(_anywhere(rate, places[: len(rate)]) < SIGNIFICANCE):
            best[start : start + length] = best[start : start + length].clip(max=rate[start])
    runs = []
    for start, stop in np.flatnonzero(np.diff(best < 1, prepend=False, append=False)).reshape(
        -1, 2
    ):
        peak = start + best[start:stop].argmin()
        p_book, p_text = _anywhere(best[peak], np.array([places[peak], len(lines)])).tolist()
        runs.append(Run(int(lines[start]), int(lines[stop - 1]) + 1, p_book, p_text))
    return runs


def _grade(scores: Floats, book: Indices) -> Indices:
    """Scores as whole numbers, each measured from the level of its own book."""
    scores = scores.clip(*np.quantile(scores, _CLIP))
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


def _anywhere(rate: Floats, places: Indices) -> Floats:
    return -np.expm1(-rate * places)
