"""Metres as an automaton over the weights of syllables.

A run of syllables is one integer: a 1, then a bit for each syllable, 1 for long. That is both a
word's *shape* and the automaton's *state*, the line so far, so a step is a shift and a look-up.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from varro.metre.metres.definitions import MOST_SYLLABLES, Metre
from varro.support.arrays import Flags, Ints

START, DEAD = 1, 0
TABULATED = 20  # syllables
_BITS, _SIGNS = str.maketrans("-xu", "110"), str.maketrans("10", "-u")


def shape_of(quantities: str) -> int:
    return int("1" + quantities.translate(_BITS), 2)


def quantities_of(shape: int) -> str:
    return f"{shape:b}"[1:].translate(_SIGNS)


def length_of(shapes: Ints) -> Ints:
    return np.frexp(shapes)[1].astype(np.int64) - 1


class Automaton:
    """Accepts a line in any of some metres. The last syllable of a line is of either weight.

    It is exact up to ``TABULATED`` syllables. Beyond those, and in early prosody, where a long
    may count as a short, it judges by length alone and leaves the rest to ``Schemes.parse``.
    """

    def __init__(self, metres: Sequence[Metre]) -> None:
        self.metres = metres
        self.longest = min(max(metre.longest for metre in metres), MOST_SYLLABLES)
        size = 2 << min(self.longest, TABULATED)
        self._alive, self._complete = np.zeros((2, size + 1), bool)  # the last: all beyond
        for metre in metres:
            if metre.early:
                self._alive[START:] = self._complete[min(1 << len(metre.elements), size) :] = True
                continue
            for states in _states(metre, size):
                self._alive[states] = self._alive[states >> 1] = True
            self._complete[states | 1] = self._complete[states & ~1] = True
            self._alive[states ^ 1] = True
        self._alive[size] = self._complete[size] = self.longest > TABULATED
        self._alive[DEAD] = False

    def step(self, state: Ints, bits: Ints, length: Ints) -> Ints:
        """Live states after ``length`` more syllables; ``DEAD`` where no line can go on so."""
        state = state << length | bits
        return state * (self._alive.take(state, mode="clip") & (state < 2 << self.longest))

    def advance(self, state: int, shapes: Ints) -> Ints:
        """The state after each of some words, such as a generator's whole vocabulary."""
        length = length_of(shapes)
        return self.step(np.array([state]), shapes - (1 << length), length) * (state != DEAD)

    def accepts(self, state: Ints) -> Flags:
        return self._complete.take(state, mode="clip")


def _states(metre: Metre, limit: int) -> Iterator[Ints]:
    """Those below a limit, after each element in turn."""
    states = np.array([START])
    for element in metre.elements:
        fillings = {option.quantities for option in element.options}
        states = np.concatenate([states << len(signs) | (signs == "-") for signs in fillings])
        yield (states >> (states >= limit))[states < 2 * limit]
        states = states[states < limit]
        if len(states) > limit:
            states = np.unique(states)
    yield states


@lru_cache(32)
def automaton_of(metres: tuple[Metre, ...]) -> Automaton:
    return Automaton(metres)
