"""A passage's clauses, and how each ends."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from varro.metre.macrons import Quantities
from varro.rhythm.endings import SYLLABLES, Endings, accent_intervals, endings_of, last_words
from varro.rhythm.hiatus import Junctions, junctions
from varro.rhythm.types import TYPES, Types, cursus_of
from varro.support.arrays import Flags, Ints
from varro.text import LACUNA, Passage
from varro.text.ragged import row_sums
from varro.text.words import match_starts

COUNTED = 0
REASONS = ("", "too short", "abbreviation, numeral or foreign word", "uncertain text", "unfinished")
_PAUSE = re.compile("[;:\u00b7\u0387\u037e]")
_STOP = re.compile("[.?!;:\u00b7\u0387\u037e]")
_UNCERTAIN = re.compile(rf"[\[\]<>{{}}⟨⟩†]|{LACUNA.pattern}")


@dataclass(frozen=True, eq=False, repr=False)
class Clausulae:
    """Arrays parallel to a passage's clauses."""

    passage: Passage
    quantities: Quantities
    starts: Ints  # like ``line_starts``
    endings: Endings
    left_out: Ints  # an index into ``REASONS``, or ``COUNTED``

    @property
    def types(self) -> Types:
        return TYPES[self.passage.language]

    @cached_property
    def counted(self) -> Ints:
        return np.flatnonzero(self.left_out == COUNTED)

    @cached_property
    def type(self) -> Ints:
        """An index into ``types.names``."""
        return self.types.of(self.endings.shapes)

    def words_of(self, clauses: Ints) -> tuple[Ints, Ints]:
        """The first and the last word of some clauses' endings."""
        ends = self.starts[clauses + 1]
        return ends - self.endings.words[clauses], ends - 1

    def signs(self, clause: int) -> str:
        """The quantities of the words that end a clause."""
        return self.types.signs(
            1 << int(self.endings.syllables[clause]) | int(self.endings.heavy[clause])
        )

    @cached_property
    def doubtful(self) -> Flags:
        """Whether the type would be another if one guessed length were wrong."""
        shapes, doubtful = self.endings.shapes, np.zeros(len(self.type), bool)
        for syllable in range(SYLLABLES):
            doubtful |= self.types.of(shapes ^ self.endings.unsure & 1 << syllable) != self.type
        return doubtful

    @cached_property
    def cursus(self) -> Ints | None:
        """In Latin, an index into ``CURSUS``."""
        if self.passage.work.language.prosody.writes_accents:
            return None
        rows = last_words(self.starts[:-1], self.starts[1:])
        return cursus_of(*accent_intervals(rows, self.quantities))

    @cached_property
    def junctions(self) -> Junctions | None:
        """Only Greek shows its hiatus, since Latin does not write its elisions."""
        shown = self.passage.work.language.prosody.writes_elision
        return junctions(self.passage, self.quantities) if shown else None

    @cached_property
    def hiatus(self) -> Flags:
        """For each word, whether it is in hiatus with the next of its clause."""
        if self.junctions is None:
            return np.zeros(self.starts[-1], bool)
        hiatus = self.junctions.hiatus
        hiatus[self.starts[1:] - 1] = False
        return hiatus


def find_clausulae(passage: Passage, quantities: Quantities) -> Clausulae:
    """A clause ends with its sentence, or at a colon, a semicolon or a raised dot."""
    string, word_starts = passage.string, passage.spans[:, 0]
    pauses = np.searchsorted(word_starts, match_starts(_PAUSE, string))
    starts = np.union1d(passage.sentence_starts, pauses)
    rows = last_words(starts[:-1], starts[1:])
    endings = endings_of(rows, quantities, passage.work.language.prosody)

    fewest = TYPES[passage.language].fewest_syllables
    short = np.where(
        endings.words == np.diff(starts), endings.syllables, row_sums(quantities.syllables, starts)
    )
    # What stands between the last word and the stop, as a lacuna or a figure may, is part of it.
    first, last = word_starts[starts[1:] - endings.words], passage.spans[starts[1:] - 1, 1]
    stops = np.append(match_starts(_STOP, string), len(string))
    stop = stops[np.searchsorted(stops, last)]
    stop = np.minimum(stop, np.append(word_starts, len(string))[starts[1:]])
    doubts = match_starts(_UNCERTAIN, string)
    figures = match_starts(re.compile(r"\d+"), string)
    unfinished = (stop == len(string)) & (passage.stop < len(passage.work.lines))
    faults = [
        (short < fewest) & ~endings.unspelt,
        endings.unspelt | (np.searchsorted(figures, stop) > np.searchsorted(figures, first)),
        np.searchsorted(doubts, stop, "right") > np.searchsorted(doubts, first - 1),
        unfinished & (passage.work.sentence_starts is None),
    ]
    left_out = np.select(faults, range(1, len(REASONS)), COUNTED)
    return Clausulae(passage, quantities, starts, endings, left_out)
