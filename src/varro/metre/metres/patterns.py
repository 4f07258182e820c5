"""How a line's syllables fill the elements of a metre.

A *pattern* is one way to fill a metre's scheme. Its code has the metre's number in the lowest
bits, then two bits for each element: ``SHORT``, ``LONG`` or ``PAIR``. A *mask* has a bit for each
syllable, in the order of a shape: the last syllable lowest.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from varro.metre.metres.automaton import length_of, quantities_of
from varro.metre.metres.definitions import MOST_POEMS, MOST_SYLLABLES, Metre
from varro.metre.prosody.beam import cheapest
from varro.metre.prosody.junctions import LICENCES
from varro.support.arrays import Flags, Floats, Ints

NOTHING, SHORT, LONG, PAIR = range(4)
_FILLING = {"u": SHORT, "-": LONG, "uu": PAIR}
_SYLLABLES = np.array([0, 1, 1, 2])
_METRE_BITS = MOST_POEMS.bit_length()
MOST_PARSES = 24  # of one run of syllables


class Names(NamedTuple):
    metre: str
    feet: str  # D or S for each foot that may be either
    quantities: str


class Schemes:
    """Some metres as tables, with a row for each metre and a column for each element."""

    def __init__(self, metres: Sequence[Metre]) -> None:
        self.metres = metres
        self.counts = np.array([len(metre.elements) for metre in metres])
        self.dactylic = np.array([bool(metre.dactyls) for metre in metres])
        self.dramatic = np.array([bool(metre.prosody) for metre in metres])
        size = len(metres), int(self.counts.max()) + 1
        self.probability = np.zeros((*size, 4))  # of each filling
        self.probability[:, :, NOTHING] = 1
        self.variants = np.full((*size, 4), "", object)
        self.foot, self.basic = np.zeros((2, *size), np.int64)
        self.then = np.full(size, "", "U2")
        for row, metre in enumerate(metres):
            for column, (options, foot, then) in enumerate(metre.elements):
                at, total = (row, column), sum(option.odds for option in options)
                self.foot[at], self.then[at] = foot, then
                self.basic[at] = _FILLING[options[0].quantities]
                for rank, (signs, odds, name) in reversed(list(enumerate(options))):
                    last = column == len(metre.elements) - 1
                    cell = *at, LONG if last and signs == "u" else _FILLING[signs]
                    self.probability[cell] += odds / total
                    self.variants[cell] = name or ("resolution" if rank and signs == "uu" else "")
        self.costs, self.named = -np.log(self.probability + 1e-300), self.variants != ""
        given = [dict(metre.odds) for metre in metres]
        self.licence_log_odds = np.log([[its.get(name, 1) for its in given] for name in LICENCES])

    def parse(self, shapes: Ints, shortenable: Ints, metres: Ints) -> tuple[Ints, Ints]:
        """Every pair of an index into ``shapes`` and the code of a pattern that it fills.

        ``shortenable`` masks the long syllables that may be the second short of a pair.
        """
        # Here bit p stands for the point at which p syllables remain.
        length = length_of(shapes)
        light = ((~shapes & (1 << length) - 1) | 1) << 1
        heavy = (shapes - (1 << length)) << 1
        pair = light & (light | shortenable << 1) << 1
        begins = np.array([np.zeros_like(light), light, heavy, pair], np.uint32)
        allowed = self.probability > 0

        # From which points the last n elements of each metre can be filled
        counts = self.counts[metres]
        finishes = np.zeros((counts.max() + 1, len(shapes), len(metres)), np.uint32)
        finishes[0] = 1
        for n in range(1, len(finishes)):
            for kind in (SHORT, LONG, PAIR):
                earlier = finishes[n - 1] << int(_SYLLABLES[kind]) & begins[kind, :, None]
                finishes[n] |= earlier * allowed[metres, counts - n, kind]

        whole = finishes[counts, :, np.arange(len(metres))].T >> length[:, None] & 1
        shape, column = np.nonzero(whole)
        code, point, cost = metres[column], length[shape], np.zeros(len(shape))
        found = []
        for element in range(counts.max() + 1):
            done = point == 0
            found.append((shape[done], code[done]))
            shape, column, code, point, cost = (
                a[~done] for a in (shape, column, code, point, cost)
            )
            onward = finishes[counts[column] - element - 1, shape, column][:, None] << _SYLLABLES
            fits = (onward & begins[:, shape].T) >> point[:, None] & 1 > 0
            row, filling = np.nonzero(fits & allowed[metres[column], element])
            cost = cost[row] + self.costs[metres[column[row]], element, filling]
            kept = cheapest(shape[row], cost, MOST_PARSES)
            row, filling, cost = row[kept], filling[kept], cost[kept]
            shape, column, point = shape[row], column[row], point[row] - _SYLLABLES[filling]
            code = code[row] | filling << _METRE_BITS + 2 * element
        shape, code = map(np.concatenate, zip(*found, strict=True))
        return shape, code


@lru_cache(32)
def schemes_of(metres: tuple[Metre, ...]) -> Schemes:
    return Schemes(metres)


def metre_of(codes: Ints) -> Ints:
    return codes & (1 << _METRE_BITS) - 1


class Patterns:
    """Arrays parallel to some patterns. The code 0 is that of a line with no syllables."""

    def __init__(self, schemes: Schemes, codes: Ints) -> None:
        self.schemes, self.codes, self.metre = schemes, codes, metre_of(codes)
        elements = np.arange(schemes.counts[self.metre].max(initial=0) + 1)
        self.fillings = codes[:, None] >> _METRE_BITS + 2 * elements & 3
        self._ends = _SYLLABLES[self.fillings].cumsum(axis=1)
        self.lengths = self._ends[:, -1]
        self._last_syllable = (self.fillings > 0) << self.lengths[:, None] - self._ends
        self.shapes = 1 << self.lengths | self._mask(self.fillings == LONG) | 1

    def of_elements(self, table: Flags) -> Flags:
        """From a table of ``Schemes``, the row of each pattern."""
        return table[self.metre, : self.fillings.shape[1]]

    def total(self, table: Floats | Flags) -> Floats:
        """The sum over each pattern of a table that has a value for every filling."""
        return table[self.metre[:, None], np.arange(self.fillings.shape[1]), self.fillings].sum(1)

    def _mask(self, elements: Flags) -> Ints:
        """The last syllable of each of some elements."""
        return (self._last_syllable * elements).sum(axis=1)

    def unmask(self, masks: Ints) -> Flags:
        """A column for each syllable, from a mask for each pattern."""
        from_end = self.lengths[:, None] - 1 - np.arange(MOST_SYLLABLES)
        return (masks[:, None] >> from_end.clip(0) & 1 > 0) & (from_end >= 0)

    def before(self, sign: str) -> Ints:
        """Masks the syllables that a sign of the scheme follows."""
        return self._mask(self.of_elements(self.schemes.then == sign))

    @cached_property
    def ictus(self) -> Ints:
        beats = self.of_elements(self.schemes.basic == LONG)
        return self._mask(beats) | self._mask(beats & (self.fillings == PAIR)) << 1

    @cached_property
    def weak_caesura(self) -> Ints:
        """Where two shorts follow a metre's first caesura, a break between them serves as well."""
        caesura = self.schemes.then == "^"
        first = np.roll(caesura & (caesura.cumsum(axis=1) == 1), 1, axis=1)
        pairs = self.of_elements(first & (self.schemes.basic == PAIR))
        return self._mask(pairs & (self.fillings == PAIR)) << 1

    @cached_property
    def resolutions(self) -> Ints:
        """Masks the first of two shorts that stand for one syllable, but for a dactyl's."""
        schemes = self.schemes
        single = self.of_elements(
            (schemes.basic != PAIR) & (schemes.variants[..., PAIR] != "dactyl")
        )
        return self._mask(single & (self.fillings == PAIR)) << 1

    @cached_property
    def ancipitia(self) -> Ints:
        """Masks the syllables that the metre would take with either weight."""
        allowed = self.schemes.probability > 0
        either = self.of_elements(allowed[..., SHORT] & allowed[..., LONG])
        return self._mask(either & (self.fillings != PAIR)) | 1

    @cached_property
    def places(self) -> Ints:
        """A column for each syllable: twice its element, plus one for a second short; or -1."""
        places = np.full((len(self.codes), MOST_SYLLABLES), -1)
        row, element = np.nonzero(self.fillings)
        last, pair = self._ends[row, element] - 1, self.fillings[row, element] == PAIR
        places[row, last] = 2 * element + pair
        places[row, last - pair] = 2 * element
        return places

    def names(self, pattern: int) -> Names:
        metre, fillings = self.schemes.metres[self.metre[pattern]], self.fillings[pattern].tolist()
        feet = "".join("D" if fillings[element] == PAIR else "S" for element in metre.dactyls)
        return Names(metre.name, feet, quantities_of(int(self.shapes[pattern]))[:-1] + "x")

    def variants(self, pattern: int) -> tuple[str, ...]:
        fillings = self.fillings[pattern]
        names = self.schemes.variants[self.metre[pattern], np.arange(len(fillings)), fillings]
        return tuple(filter(None, names))
