"""Metres as an automaton over the weights of syllables.

A run of syllables is one integer: a 1, then a bit for each syllable, 1 for long. That is both a
word's *shape* and the automaton's *state*, the line so far, so a step is a shift and a look-up.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from varro.metre.metres.definitions import Element, Metre
from varro.support.arrays import Flags, Ints
from varro.text.ragged import rows_and_places

START, DEAD = 1, 0
_BITS, _SIGNS = str.maketrans("-xu", "110"), str.maketrans("10", "-u")


def shape_of(quantities: str) -> int:
    return int("1" + quantities.translate(_BITS), 2)


def quantities_of(shape: int) -> str:
    return f"{shape:b}"[1:].translate(_SIGNS)


class Pattern(NamedTuple):
    """One way to fill a metre's scheme."""

    quantities: str = ""
    places: bytes = b""  # for each syllable: twice its element, plus one for a second short
    probability: float = 1.0
    variants: tuple[str, ...] = ()


class Names(NamedTuple):
    metre: str
    feet: str  # D or S for each foot that may be either
    quantities: str


def patterns(metre: Metre) -> list[Pattern]:
    """Every pattern of a metre. The last syllable of a line is of either weight."""
    found = [Pattern()]
    for index, element in enumerate(metre.elements):
        steps = list(_steps(element, index))
        found = [
            Pattern(quantities + q, places + at, probability * p, variants + names)
            for quantities, places, probability, variants in found
            for q, at, p, names in steps
        ]
    merged: dict[str, Pattern] = {}
    for pattern in sorted(found, key=lambda pattern: -pattern.probability):
        quantities = pattern.quantities[:-1] + "x"
        first = merged.get(quantities, Pattern(quantities, pattern.places, 0, pattern.variants))
        merged[quantities] = first._replace(probability=first.probability + pattern.probability)
    return list(merged.values())


def _steps(element: Element, index: int) -> Iterator[Pattern]:
    total = sum(option.odds for option in element.options)
    for rank, (quantities, odds, name) in enumerate(element.options):
        name = name or ("resolution" if rank and quantities == "uu" else "")
        places = bytes(range(2 * index, 2 * index + len(quantities)))
        yield Pattern(quantities, places, odds / total, (name,) if name else ())


class Automaton:
    """Accepts a line in any of some metres, and tells which of their patterns it fills."""

    def __init__(self, metres: Sequence[Metre]) -> None:
        self.metres = metres
        of_metre = [patterns(metre) for metre in metres]
        self.patterns = [pattern for some in of_metre for pattern in some]
        self.metre = np.repeat(np.arange(len(metres)), list(map(len, of_metre)))
        self.shapes = np.array([shape_of(pattern.quantities) for pattern in self.patterns])
        self.lengths = np.array([len(pattern.places) for pattern in self.patterns])
        self.costs = -np.log([pattern.probability for pattern in self.patterns])
        self._by_shape = np.argsort(self.shapes)

        self.longest = int(self.lengths.max())
        self._alive = np.zeros((2 << self.longest) + 1, bool)  # the last stands for all beyond
        self._alive[self.shapes[:, None] >> np.arange(self.longest + 1)] = True
        self._alive[self.shapes - 1] = True
        self._alive[DEAD] = False

        # A row for each pattern and a column for each of its syllables
        padded = b"".join(pattern.places.ljust(self.longest, b"\xff") for pattern in self.patterns)
        self.places = np.frombuffer(padded, np.int8).reshape(-1, self.longest).astype(np.int64)
        tables = np.array([_element_table(metre) for metre in metres])
        foot, ictus, pair, caesura, word_end = np.moveaxis(
            tables[self.metre[:, None], self.places >> 1], 2, 0
        )
        element_ends = np.diff(self.places >> 1, append=-1) != 0
        self.feet, self.ictus = foot, ictus > 0
        self.caesura, self.word_end = (caesura > 0) & element_ends, (word_end > 0) & element_ends
        # Where two shorts follow a metre's first caesura, a break between them serves as well.
        first_caesura = self.caesura & (self.caesura.cumsum(axis=1) == 1)
        self.weak_caesura = np.roll(first_caesura, 1, axis=1) & ~element_ends & (pair > 0)
        self.bridge = (self.places >= 0) & ~element_ends & (pair == 0)  # inside a resolution

    def step(self, state: Ints, bits: Ints, length: Ints) -> Ints:
        """The states after ``length`` more syllables; ``DEAD`` where no line can go on so."""
        state = np.where(state == DEAD, DEAD, state << length | bits)
        return state * self._alive[np.minimum(state, len(self._alive) - 1)]

    def advance(self, state: int, shapes: Ints) -> Ints:
        """The state after each of some words, such as a generator's whole vocabulary."""
        length = np.frexp(shapes)[1].astype(np.int64) - 1
        return self.step(np.array([state]), shapes - (1 << length), length)

    def accepts(self, state: Ints) -> Flags:
        return np.isin(state | 1, self.shapes)

    def matches(self, state: Ints) -> tuple[Ints, Ints]:
        """Every pair of an index into ``state`` and a pattern that it completes."""
        shapes = self.shapes[self._by_shape]
        first = np.searchsorted(shapes, state | 1)
        which, index = rows_and_places(np.searchsorted(shapes, state | 1, "right") - first)
        return which, self._by_shape[first[which] + index]

    def names_of(self, pattern: int) -> Names:
        metre = self.metres[self.metre[pattern]]
        quantities, places, *_ = self.patterns[pattern]
        feet = "".join("D" if 2 * element + 1 in places else "S" for element in metre.dactyls)
        return Names(metre.name, feet, quantities)


def _element_table(metre: Metre) -> Ints:
    """For each element: its foot; whether it is a long, or two shorts; what follows it."""
    table = np.zeros((32, 5), np.int64)
    for index, (options, foot, then) in enumerate(metre.elements):
        basic = options[0].quantities
        table[index] = foot, basic == "-", basic == "uu", then == "^", then == "||"
    return table


@lru_cache(32)
def automaton_of(metres: tuple[Metre, ...]) -> Automaton:
    return Automaton(metres)
