"""How often each kind of ending occurs, and would occur if each clause's words were shuffled."""

import math
from typing import NamedTuple

import numpy as np

from varro.rhythm.clausulae import Clausulae
from varro.rhythm.endings import NO_WORD, accent_intervals, endings_of, last_words
from varro.rhythm.types import CURSUS, cursus_of
from varro.support.arrays import Flags, Floats, Ints
from varro.text.ragged import offsets, row_sums, stretches

SEED = 0
_WORDS_SHUFFLED, _FEWEST_SHUFFLES, _MOST_SHUFFLES = 300_000, 2, 400


class Comparison(NamedTuple):
    """A count of some kind among ``total`` cases, beside the share that chance gives it."""

    found: int
    total: int
    by_chance: float
    draws: float = math.inf  # how many cases that share was estimated from

    @property
    def share(self) -> float:
        return self.found / self.total if self.total else math.nan

    @property
    def p(self) -> float:
        """Two-sided, by the normal approximation to the binomial with Yates's correction."""
        variance = self.total * self.by_chance * (1 - self.by_chance)
        if not variance > 0:
            return math.nan
        excess = max(abs(self.found - self.total * self.by_chance) - 0.5, 0)
        return math.erfc(excess / math.sqrt(2 * variance * (1 + self.total / self.draws)))


class Tally(NamedTuple):
    """How many endings are of each kind, in the text and in its shuffles."""

    found: Ints
    shuffled: Ints

    @property
    def shares(self) -> Floats:
        return self.found / max(self.found.sum(), 1)

    def of(self, kinds: Flags | int) -> Comparison:
        draws = int(self.shuffled.sum())
        by_chance = int(self.shuffled[kinds].sum()) / draws if draws else math.nan
        return Comparison(int(self.found[kinds].sum()), int(self.found.sum()), by_chance, draws)


def tallies(clausulae: Clausulae) -> tuple[Tally, Tally | None]:
    """Of the types, and of the cursus."""
    counted, types, quantities = clausulae.counted, clausulae.types, clausulae.quantities
    rows = _shuffled(clausulae.starts[counted], np.diff(clausulae.starts)[counted])
    endings = endings_of(rows, quantities, clausulae.passage.work.language.prosody)

    def tally(found: Ints, shuffled: Ints, kinds: int) -> Tally:
        both = found[counted], shuffled[~endings.unspelt]
        return Tally(*(np.bincount(some, minlength=kinds) for some in both))

    of_types = tally(clausulae.type, types.of(endings.shapes), len(types.names))
    if clausulae.cursus is None:
        return of_types, None
    # Any clause tends to end in a long word, which by itself would pass for a cursus. So that
    # word keeps its place.
    last = np.resize(clausulae.starts[counted + 1] - 1, (len(rows), 1))
    others = np.take_along_axis(rows, np.argsort(rows == last, kind="stable"), 1)[:, :-1]
    cursus = cursus_of(*accent_intervals(np.hstack([last, others]), quantities))
    return of_types, tally(clausulae.cursus, cursus, len(CURSUS))


def hiatus_by_chance(clausulae: Clausulae) -> Comparison | None:
    """The words that are in hiatus, among all."""
    if (found := clausulae.junctions) is None:
        return None
    ends, starts, both = (
        row_sums(flags, clausulae.starts) for flags in (*found, found.open_end & found.open_start)
    )
    # In a shuffle of n words, any one of them comes straight before another once in n.
    expected, words = ((ends * starts - both) / np.diff(clausulae.starts)).sum(), len(found.hiatus)
    return Comparison(int(clausulae.hiatus.sum()), words, float(expected) / words)


def _shuffled(starts: Ints, lengths: Ints) -> Ints:
    """As ``last_words``, for several shuffles of each clause."""
    times = np.clip(_WORDS_SHUFFLED // max(lengths.sum(), 1), _FEWEST_SHUFFLES, _MOST_SHUFFLES)
    starts, lengths = np.tile(starts, times), np.tile(lengths, times)
    words, bounds = stretches(starts, lengths), offsets(lengths)
    keys = np.repeat(np.arange(len(lengths)), lengths) + np.random.default_rng(SEED).random(
        len(words)
    )
    places = last_words(bounds[:-1], bounds[1:])
    return np.where(places == NO_WORD, NO_WORD, words[np.argsort(keys)][places])
