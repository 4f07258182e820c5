"""What a philologist counts in a line of verse, for every line at once."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from varro.metre.metres.definitions import shipped_repertoire
from varro.metre.prosody.junctions import LICENCES
from varro.metre.scansion import Scansion
from varro.metre.style.places import Places
from varro.support.arrays import Flags, Ints

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
OTHER = "lyric line"  # stands for every metre that has no features of its own
AT_PORSONS_BRIDGE = "word-end at Porson's bridge"  # lawful or not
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
    licences = [(name, line.in_verse(scansion.count(name))) for name in LICENCES]

    def counts(metre: str) -> _Counts:
        yield from _OF_METRE[metre](line) if metre in _OF_METRE else ()
        yield from line.ending(metre)
        yield from licences

    return tabulate(scansion, counts)


def tabulate(scansion: Scansion, counts_for: Callable[[str], _Counts]) -> LineFeatures:
    """Named counts for each of the chief metres and for the rest.

    A verse that speakers share is counted at its last part.
    """
    known = [metre.name for metre in shipped_repertoire(scansion.passage.language).metres]
    groups = {name: scansion.in_metre(name) for name in known if name in _OF_METRE}
    groups[OTHER] = scansion.scanned & ~np.any(list(groups.values()), axis=0)
    features, counts, applies = [], [], []
    for metre, lines in groups.items():
        whole = lines & scansion.ends_verse
        for name, values in counts_for(metre):
            features.append(Feature(name, metre))
            counts.append((values * whole).astype(np.int8))
            applies.append(whole)
    return LineFeatures(features, np.array(counts).T, np.array(applies).T)


class _Line(Places):
    """The features of each metre."""

    def dactyl(self, element: int, foot: str, diaeresis: str = "") -> _Counts:
        """The features of the foot whose long is at ``element``."""
        start = 2 * element
        yield f"spondee in the {foot} foot", ~self.is_pair(element + 1)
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
            yield "word-end at Naeke's bridge", self.break_after(7) & self.is_long(7)
            yield "word-end at Hilberg's bridge", self.break_after(3) & self.is_long(3)

    def pentameter(self) -> _Counts:
        for foot, name in enumerate(ORDINALS[:2]):
            yield from self.dactyl(2 * foot, name)
        for element, name in ((5, "fourth"), (7, "fifth")):
            yield from list(self.dactyl(element, name))[1:]  # these feet are always dactyls

    def trimeter(self) -> _Counts:
        for foot, name in enumerate(ORDINALS[:5]):
            if foot % 2 == 0:
                yield f"long start to the {name} foot", self.is_long(2 * foot)
                yield f"anapaest in the {name} foot", self.is_pair(2 * foot)
            yield f"resolution in the {name} foot", self.is_pair(2 * foot + 1)
            yield f"caesura in the {name} foot", self.break_after(2 * foot)
            yield f"diaeresis after the {name} foot", self.break_after(2 * foot + 1)
        yield AT_PORSONS_BRIDGE, self.break_after(8) & self.is_long(8)

    def senarius(self) -> _Counts:
        yield from self._feet_with_anceps(5, anceps=0)

    def trochaics(self) -> _Counts:
        yield from self._feet_with_anceps(6, anceps=1)
        yield "resolution in the seventh foot", self.is_pair(12)

    def _feet_with_anceps(self, feet: int, anceps: int) -> _Counts:
        for foot, name in enumerate(ORDINALS[:feet]):
            yield f"long anceps in the {name} foot", self.is_long(2 * foot + anceps)
            yield f"resolved anceps in the {name} foot", self.is_pair(2 * foot + anceps)
            yield f"resolution in the {name} foot", self.is_pair(2 * foot + 1 - anceps)
            yield f"caesura in the {name} foot", self.break_after(2 * foot)
            yield f"diaeresis after the {name} foot", self.break_after(2 * foot + 1)

    def anapaests(self) -> _Counts:
        for foot, name in enumerate(ORDINALS[:4]):
            yield f"anapaest in the {name} foot", self.is_pair(2 * foot)
            yield f"dactyl in the {name} foot", self.is_pair(2 * foot + 1)

    def hendecasyllable(self) -> _Counts:
        yield "short syllable in the base", ~(self.is_long(0) & self.is_long(1))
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
    "senarius": _Line.senarius,
    "trochaic septenarius": _Line.trochaics,
    "trochaic tetrameter": _Line.trochaics,
    "anapaestic dimeter": _Line.anapaests,
}
