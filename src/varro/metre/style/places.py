"""Sets of places in each verse, as bits, off which its features are read."""

import numpy as np

from varro.metre.scansion import Scansion
from varro.support.arrays import Flags, Ints
from varro.text.ragged import changes, row_sums


class Places:
    """A value for each line. The parts of a verse that speakers share all have the whole's."""

    def __init__(self, scansion: Scansion) -> None:
        self.scansion, s = scansion, scansion.syllables
        self._first_lines = np.append(np.flatnonzero(changes(scansion.verse)), len(scansion.verse))
        self.filled, self.long = self.of(s.place >= 0), self.of(s.long)
        self.stressed, self.elided = self.of(s.stressed), self.of(s.elided)
        self.breaks = self.of(scansion.breaks > 0)

    def in_verse(self, counts: Ints | Flags) -> Ints:
        """From a count for each line, that for its verse."""
        return row_sums(counts, self._first_lines)[self.scansion.verse]

    def of(self, syllables: Flags) -> Ints:
        scansion = self.scansion
        bits = syllables << scansion.syllables.place
        return self.in_verse(row_sums(bits, scansion.syllable_starts))

    @staticmethod
    def at(places: Ints, place: int) -> Flags:
        return places >> place & 1 > 0

    def is_long(self, element: int) -> Flags:
        return self.at(self.long, 2 * element)

    def is_pair(self, element: int) -> Flags:
        return self.at(self.filled, 2 * element + 1)

    def break_after(self, element: int) -> Flags:
        return self.breaks >> 2 * element + self.is_pair(element) & 1 > 0

    def break_inside(self, element: int) -> Flags:
        return self.at(self.breaks, 2 * element) & self.is_pair(element)
