"""What a philologist counts in a line of verse, for every line at once."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from varro.metre.metres.definitions import shipped_repertoire
from varro.metre.prosody.junctions import LICENCES
from varro.metre.scansion import Scansion
from varro.support.arrays import Flags, Ints
from varro.text.ragged import row_sums

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
OTHER = "lyric line"  # stands for every metre that has no features of its own
_LENGTHS = ("a monosyllable", "a disyllable", "a trisyllable", "a word of four or more syllables")
_Counts = Iterator[tuple[str, Ints | Flags]]


class Feature(NamedTuple):
    name: str
    metre: str  # the one that it applies to; a name may recur with another metre


class LineFeatures(NamedTuple):
    """The same columns for every passage in one language."""

    features: list[Feature]
    counts: Ints  # a row for each line and a column for each feature
    applies: Flags  # likewise: whether the line is in the feature's metre


def line_features(scansion: Scansion) -> LineFeatures:
    """Feet, caesurae, bridges, accent, line endings and licences."""
    line = _Line(scansion)
    licences = [(name, scansion.count(name)) for name in LICENCES]

    def counts(metre: str) -> _Counts:
        yield from _OF_METRE[metre](line) if metre in _OF_METRE else ()
        yield from line.ending(metre)
        yield from licences

    return tabulate(scansion, counts)


def tabulate(scansion: Scansion, counts_for: Callable[[str], _Counts]) -> LineFeatures:
    """Named counts for each of the chief metres and for the rest, kept to whole lines in each."""
    known = [metre.name for metre in shipped_repertoire(scansion.passage.language).metres]
    groups = {name: scansion.in_metre(name) for name in known if name in _OF_METRE}
    groups[OTHER] = scansion.scanned & ~np.any(list(groups.values()), axis=0)
    features, counts, applies = [], [], []
    for metre, lines in groups.items():
        whole = lines & ~scansion.shared
        for name, values in counts_for(metre):
            features.append(Feature(name, metre))
            counts.append((values * whole).astype(np.int8))
            applies.append(whole)
    return LineFeatures(features, np.array(counts).T, np.array(applies).T)


class _Line:
    """Sets of places in each line, as bits, and the features that are read off them."""

    def __init__(self, scansion: Scansion) -> None:
        self.scansion = scansion
        s, breaks = scansion.syllables, scansion.breaks
        self.filled, self.long = self._places(s.place >= 0), self._places(s.long)
        self.stressed, self.elided = self._places(s.stressed), self._places(s.elided)
        self.breaks = self._places(breaks > 0)

    def _places(self, flags: Flags) -> Ints:
        return row_sums(flags << self.scansion.syllables.place, self.scansion.syllable_starts)

    @staticmethod
    def at(places: Ints, place: int) -> Flags:
        return places >> place & 1 > 0

    def break_after(self, element: int) -> Flags:
        last = 2 * element + self.at(self.filled, 2 * element + 1)
        return self.breaks >> last & 1 > 0

    def break_inside(self, element: int) -> Flags:
        return self.at(self.breaks, 2 * element) & self.at(self.filled, 2 * element + 1)

    def dactyl(self, element: int, foot: str, diaeresis: str = "") -> _Counts:
        """The features of the foot whose long is at ``element``."""
        start = 2 * element
        yield f"spondee in the {foot} foot", ~self.at(self.filled, start + 3)
        yield f"strong caesura in the {foot} foot", self.break_after(element)
        # A foot has one caesura: the first word-end in it.
        first = ~self.at(self.breaks | self.elided, start)
        yield f"weak caesura in the {foot} foot", self.break_inside(element + 1) & first
        yield diaeresis or f"diaeresis after the {foot} foot", self.break_after(element + 1)
        yield f"elision in the {foot} foot", self.elided >> start & 15 > 0
        if not self.scansion.prosody.writes_accents:
            conflict = ~self.at(self.stressed, start)
            yield f"conflict of ictus and accent in the {foot} foot", conflict

    def hexameter(self) -> _Counts:
        for foot, name in enumerate(ORDINALS[:5]):
            yield from self.dactyl(2 * foot, name, "bucolic diaeresis" if foot == 3 else "")
        yield "no caesura in the third foot", ~(self.break_after(4) | self.break_inside(5))
        if self.scansion.prosody.has_bridges:
            yield "word-end at Hermann's bridge", self.break_inside(7)
            yield "word-end at Naeke's bridge", self.break_after(7) & self.at(self.long, 14)
            yield "word-end at Hilberg's bridge", self.break_after(3) & self.at(self.long, 6)

    def pentameter(self) -> _Counts:
        for foot, name in enumerate(ORDINALS[:2]):
            yield from self.dactyl(2 * foot, name)
        for element, name in ((5, "fourth"), (7, "fifth")):
            yield from list(self.dactyl(element, name))[1:]  # these feet are always dactyls

    def trimeter(self) -> _Counts:
        for foot, name in enumerate(ORDINALS[:5]):
            if foot % 2 == 0:
                yield f"long start to the {name} foot", self.at(self.long, 4 * foot)
                yield f"anapaest in the {name} foot", self.at(self.filled, 4 * foot + 1)
            yield f"resolution in the {name} foot", self.at(self.filled, 4 * foot + 3)
            yield f"caesura in the {name} foot", self.break_after(2 * foot)
            yield f"diaeresis after the {name} foot", self.break_after(2 * foot + 1)
        yield "word-end at Porson's bridge", self.break_after(8) & self.at(self.long, 16)

    def hendecasyllable(self) -> _Counts:
        yield "short syllable in the base", ~(self.at(self.long, 0) & self.at(self.long, 2))
        for element, name in enumerate(ORDINALS[3:], 3):
            yield f"word-end after the {name} syllable", self.break_after(element)

    def ending(self, metre: str) -> _Counts:
        scansion = self.scansion
        last_word = np.append(scansion.syllables.word, 0)[scansion.syllable_starts[1:] - 1]
        syllables = np.minimum(np.append(scansion.words.syllables, 0)[last_word], len(_LENGTHS))
        for count, name in enumerate(_LENGTHS, 1):
            yield f"{metre} ends in {name}", syllables == count


_OF_METRE = {
    "hexameter": _Line.hexameter,
    "pentameter": _Line.pentameter,
    "trimeter": _Line.trimeter,
    "hendecasyllable": _Line.hendecasyllable,
}
