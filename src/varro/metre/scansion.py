"""A scanned passage, as arrays parallel to its lines, its words and its syllables."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from varro.metre.metres.patterns import Patterns
from varro.metre.prosody.junctions import BIT, licence_names
from varro.metre.search.corrections import Corrections
from varro.metre.search.words import ScannedWords
from varro.metre.spans import Spans, syllable_spans
from varro.models import ModelFile
from varro.report import AnnotatedLine, Mark
from varro.support.arrays import Flags, Floats, Ints
from varro.text import Passage
from varro.text.prosody import Prosody
from varro.text.ragged import offsets, row_sums, rows_and_places

BREAKS = ("", "strong caesura", "weak caesura", "diaeresis", "word-end")
VARIETIES = {"comic trimeter": "trimeter"}
_COUNTED = ("elision", "prodelision")  # too common for notes to name the words


class Syllables(NamedTuple):
    """Arrays parallel to the pronounced syllables of the lines that scan."""

    line: Ints
    word: Ints
    number: Ints  # in its verse, from 0
    long: Flags  # the last of a verse counts as long
    place: Ints  # as ``ScannedWords.place``; in a hexameter 4 × foot + 0 (long), 2 or 3 (the rest)
    foot: Ints  # from 0
    ictus: Flags
    stressed: Flags
    ends_word: Flags
    elided: Flags  # it is the last that remains of an elided word
    open_weight: Flags  # the metre would take either weight there


class Syllable(NamedTuple):
    """A syllable of a line, as written."""

    start: int  # its characters in the line
    end: int
    word: int  # in the passage
    quantity: str = ""  # - or u, x for the last, or nothing if it is elided
    place: int = -1
    foot: int = -1
    ictus: bool = False
    stressed: bool = False
    break_after: str = ""  # one of BREAKS


@dataclass(eq=False, repr=False)
class Scansion:
    passage: Passage
    patterns: Patterns  # the last is empty, and stands for none
    model: ModelFile
    verse: Ints  # for each line; the parts of a verse that speakers share have the same
    pattern: Ints  # for each line, an index into ``patterns``, or -1
    confidence: Floats  # the probability that the metre and the quantities are right
    runner_up: Ints
    runner_up_confidence: Floats
    words: ScannedWords
    faults: dict[int, str]  # why a line has no pattern
    corrections: Corrections

    def describe(self, patterns: Ints, name: Callable[[int], str]) -> list[str]:
        """The name of each of some patterns, or nothing for -1."""
        names = {pattern: name(pattern) for pattern in set(patterns.tolist()) - {-1}} | {-1: ""}
        return list(map(names.__getitem__, patterns.tolist()))

    @property
    def prosody(self) -> Prosody:
        return self.passage.work.language.prosody

    @property
    def scanned(self) -> Flags:
        return self.pattern >= 0

    @cached_property
    def shared(self) -> Flags:
        """Which lines are only part of a verse. Each has the whole verse's feet and quantities."""
        return np.bincount(self.verse)[self.verse] > 1

    @property
    def ends_verse(self) -> Flags:
        """The lines that are a whole verse, or the last part of one."""
        return np.diff(self.verse, append=-1) != 0

    @cached_property
    def metre(self) -> list[str]:
        return self.describe(self.pattern, lambda p: self.patterns.names(p).metre)

    @cached_property
    def kind(self) -> list[str]:
        """As ``metre``, but a variety has the name under which its features are counted."""
        return [VARIETIES.get(metre, metre) for metre in self.metre]

    @cached_property
    def feet(self) -> list[str]:
        return self.describe(self.pattern, lambda p: self.patterns.names(p).feet)

    @cached_property
    def quantities(self) -> list[str]:
        return self.describe(self.pattern, lambda p: self.patterns.names(p).quantities)

    def in_metre(self, name: str) -> Flags:
        """The lines in a metre, or in a variety of it."""
        metres = self.patterns.schemes.metres
        named = np.array([name in (metre.name, VARIETIES.get(metre.name)) for metre in metres])
        return self.scanned & named[self.patterns.metre[self.pattern]]

    def count(self, licence: str) -> Ints:
        """How many words of each line take a licence."""
        return row_sums(self.words.licences & BIT[licence] > 0, self.passage.line_starts)

    @cached_property
    def notes(self) -> list[str]:
        """Each line's licences, or why it does not scan."""
        passage = self.passage
        variants = self.describe(self.pattern, lambda p: _tally(self.patterns.variants(p)))
        notes = [[variant] if variant else [] for variant in variants]
        for name in _COUNTED:
            counts = self.count(name).tolist()
            for line in np.flatnonzero(counts).tolist():
                notes[line].append(_tally((name,) * counts[line]))
        rare = self.words.licences & ~sum(BIT[name] for name in _COUNTED)
        word, string = np.flatnonzero(rare), passage.string
        noted = np.column_stack([passage.line_of_word[word], rare[word], passage.spans[word]])
        for line, bits, start, end in noted.tolist():
            notes[line].append(f"{licence_names(bits)} ({string[start:end]})")
        for line, note in (
            *self.faults.items(),
            *((line, "part of a shared verse") for line in np.flatnonzero(self.shared).tolist()),
            *((line, "as corrected") for line in self.corrections.lines),
        ):
            notes[line].append(note)
        return list(map("; ".join, notes))

    @cached_property
    def syllables(self) -> Syllables:
        words, patterns = self.words, self.patterns
        word, index = rows_and_places(words.syllables)
        line, number = self.passage.line_of_word[word], words.start[word] + index
        at = self.pattern[line] * patterns.places.shape[1] + number
        to_come = words.syllables[word] - 1 - index
        return Syllables(
            line,
            word,
            number,
            words.shape[word] >> to_come & 1 > 0,
            patterns.places.take(at),
            patterns.schemes.foot[patterns.metre[:, None], patterns.places >> 1].take(at),
            patterns.unmask(patterns.ictus).take(at),
            index == words.stress[word],
            to_come == 0,
            (to_come == 0) & words.elided[word],
            patterns.unmask(patterns.ancipitia).take(at),
        )

    @cached_property
    def syllable_starts(self) -> Ints:
        """Like ``line_starts``, for ``syllables``."""
        return offsets(self.words.syllables)[self.passage.line_starts]

    @cached_property
    def breaks(self) -> Ints:
        """For each of ``syllables``, an index into ``BREAKS``."""
        s, patterns = self.syllables, self.patterns
        # Latin runs an elided word into the next; Greek verse counts the break all the same.
        apart = s.ends_word & (~s.elided | self.prosody.writes_elision)
        apart &= np.roll(s.number, -1) > 0
        dactylic = patterns.schemes.dactylic[patterns.metre]
        ends_foot = np.roll(s.foot, -1) != s.foot
        return np.select(
            [~apart, ~dactylic[self.pattern][s.line], ends_foot, s.ictus], [0, 4, 3, 1], 2
        )

    @cached_property
    def main_caesura(self) -> Flags:
        """For each of ``syllables``: is it before its verse's first break where one is wanted?"""
        patterns, s = self.patterns, self.syllables
        wanted = patterns.before("^") | patterns.before("||")
        if self.prosody.weak_caesura_is_main:
            wanted = wanted | patterns.weak_caesura
        main = np.full(len(self.pattern), -1)
        for mask in (patterns.weak_caesura, wanted):
            found = np.flatnonzero(
                patterns.unmask(mask)[self.pattern[s.line], s.number] & (self.breaks > 0)
            )
            main[self.verse[s.line[found[::-1]]]] = s.number[found[::-1]]
        return main[self.verse[s.line]] == s.number

    @cached_property
    def spans(self) -> Spans:
        return syllable_spans(self.passage, self.words)

    def syllables_of(self, line: int) -> list[Syllable]:
        """A line's syllables, the elided among them. A line that does not scan has none."""
        written = slice(
            *np.searchsorted(self.spans.word, self.passage.line_starts[line : line + 2])
        )
        spoken = slice(*self.syllable_starts[line : line + 2])
        s, offset = self.syllables, int(self.passage.line_offsets[line])
        columns = s.number, s.place, s.foot, s.ictus, s.stressed, self.breaks
        sounds = zip(*(column[spoken].tolist() for column in columns), strict=True)
        found = []
        for word, index, start, end in zip(*(c[written].tolist() for c in self.spans), strict=True):
            syllable = Syllable(start - offset, end - offset, word)
            if index < self.words.syllables[word]:
                number, place, foot, ictus, stressed, kind = next(sounds)
                quantity = self.quantities[line][number]
                syllable = Syllable(
                    *syllable[:3], quantity, place, foot, ictus, stressed, BREAKS[kind]
                )
            found.append(syllable)
        return found

    def annotate(self, line: int) -> AnnotatedLine:
        """Quantities above the syllables, with the feet, the main caesura and elisions."""
        syllables = self.syllables_of(line)
        spoken = [syllable for syllable in syllables if syllable.quantity]
        after = {one: "|" for one, other in pairwise(spoken) if one.foot != other.foot}
        caesura = self.main_caesura[slice(*self.syllable_starts[line : line + 2])]
        after |= {spoken[number]: "‖" for number in np.flatnonzero(caesura)}
        marks = []
        for syllable in syllables:
            start, end, word, quantity = syllable[:4]
            stress = "accent" if syllable.stressed else ""
            licences = licence_names(int(self.words.licences[word]))
            tip = ", ".join(filter(None, [stress, syllable.break_after, licences]))
            # An elided syllable is tied to the next word, and a prodelided est to the last.
            tied = not quantity and self.words.elided[word]
            sign = "‿" if tied else after.get(syllable, "")
            category = "" if quantity else "elided"
            marks.append(Mark(start, end, quantity, after=sign, category=category, tip=tip))
        return AnnotatedLine(marks, self.faults.get(line) or self.feet[line] or self.metre[line])


@cache
def _tally(names: tuple[str, ...]) -> str:
    return "; ".join(name if n == 1 else f"{n} {name}s" for name, n in Counter(names).items())
