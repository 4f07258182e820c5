"""Runs of unexpected lines, and how often untouched works have one as strong.

A poem's lines are not independent: a simile or a catalogue is a run of its own. So the chance of a
run is not worked out for shuffled lines, but measured in real works.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from varro.support.arrays import Flags, Floats, Ints
from varro.surprisal.characters.background import background_bits
from varro.surprisal.characters.letters import Letters
from varro.text import Passage

FEWEST_LINES = 100
SIGNIFICANCE = 0.05
LISTED = 0.5  # a run is listed if it is stronger than the strongest of a typical untouched book

# Untouched works have exp(intercept - slope × strength) runs a line that are at least so strong.
_INTERCEPT, _SLOPE = -1.30, 1.93  # from python -m training.surprise_runs
_WEAKEST = 2.0

# Chosen by planting other poets in the Odyssey and in five Latin epics.
_WINDOW = 10
_CEILING = 0.995  # a quantile: one freak verse does not make a run
_BOOK_PRIOR = 100  # lines: a shorter book's own level is not trusted
_FARTHEST = 500  # lines that a run may grow by on each side


class Run(NamedTuple):
    start: int
    stop: int
    p_book: float  # the chance of so strong a run in an untouched text as long as its book
    p_text: float  # and in one as long as the whole text

    @property
    def stands_out(self) -> bool:
        return self.p_text < SIGNIFICANCE

    @property
    def significant(self) -> str:
        if self.stands_out:
            return "in the whole text"
        return "in its book" if self.p_book < SIGNIFICANCE else "no"


def strangeness(letters: Letters, bits: Floats, text: Passage) -> Floats:
    """How much less expected each line is here than in the language at large.

    ``bits`` has a row for the model, which knows the author's phrases, and one for a model as plain
    as the language's, which knows his sounds and endings. Short and long lines vary alike.
    """
    excess = bits.mean(axis=0)
    excess -= background_bits(letters, text)
    return (letters.per_letter(excess) - excess.mean()) * np.sqrt(letters.line_lengths)


def find_runs(scores: Floats, book: Ints) -> list[Run]:
    """The runs to be listed, in order."""
    sizes, runs = np.bincount(book).clip(FEWEST_LINES), []
    for strength, start, stop in strong_stretches(scores, book):
        rate = np.exp(_INTERCEPT - _SLOPE * strength)
        chances = -np.expm1(-rate * np.array([sizes[book[start]], len(scores)]))
        runs.append(Run(start, stop, *chances.tolist()))
    return sorted(run for run in runs if run.p_book < LISTED)


def strong_stretches(scores: Floats, book: Ints) -> Iterator[tuple[float, int, int]]:
    """Each one's strength and bounds. Each grows from the strongest window that is still free."""
    lines = np.flatnonzero(~np.isnan(scores))
    if len(lines) < FEWEST_LINES:
        return
    scores, taken = _levelled(scores[lines], book[lines]), np.zeros(len(lines), bool)
    strengths = _strengths(scores)
    for first in np.argsort(-strengths, kind="stable")[: np.sum(strengths > _WEAKEST)].tolist():
        if taken[first : (past := first + _WINDOW)].any():
            continue
        bar = scores[first:past].mean() / 2  # nearer the run's level than the usual one
        start = first - _reach(scores[:first][::-1], taken[:first][::-1], bar)
        stop = past + _reach(scores[past:], taken[past:], bar)
        taken[start:stop] = True
        yield float(strengths[first]), int(lines[start]), int(lines[stop - 1]) + 1


def _levelled(scores: Floats, book: Ints) -> Floats:
    """Each score from the level of its own book."""
    scores = scores.clip(max=np.quantile(scores, _CEILING))
    scores -= scores.mean()
    return scores - (np.bincount(book, scores) / (np.bincount(book) + _BOOK_PRIOR))[book]


def _strengths(scores: Floats) -> Floats:
    """Each window's total, in standard deviations of the text's ordinary windows."""
    totals = np.convolve(scores, np.ones(_WINDOW), "valid")
    low, middle, high = np.quantile(totals, [0.16, 0.5, 0.84])
    deviation = max((high - low) / 2, scores.std() * np.sqrt(_WINDOW), 1e-9)
    return (totals - middle) / deviation


def _reach(scores: Floats, taken: Flags, bar: float) -> int:
    """How many of the next lines belong to a run: as many as add most above ``bar``."""
    gains = np.where(taken[:_FARTHEST], -np.inf, scores[:_FARTHEST] - bar)
    return int(np.append(0, np.cumsum(gains)).argmax())
