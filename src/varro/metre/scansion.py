"""A scanned passage, as arrays parallel to its lines, its words and its syllables."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from varro.metre.automaton import Automaton
from varro.metre.junctions import BIT, LICENCES
from varro.metre.ragged import Flags, Floats, Ints, offsets, row_sums, spread
from varro.metre.spans import Span, syllable_spans
from varro.metre.words import Words
from varro.models import ModelFile
from varro.report import AnnotatedLine, Mark
from varro.text import WORD, Passage

_COUNTED = ("elision", "prodelision")  # too common for notes to name the words


class Syllables(NamedTuple):
    """Arrays parallel to the pronounced syllables of the lines that scan."""

    line: Ints
    word: Ints
    long: Flags  # the last of a line counts as long
    place: Ints  # as ``Words.place``; in a hexameter 4 × foot + 0 (long), 2 or 3 (the rest)
    foot: Ints  # counted from 0
    ictus: Flags
    stressed: Flags
    ends_word: Flags
    elided: Flags  # it is what remains of the end of an elided word


class Syllable(NamedTuple):
    """A syllable of a line, as written."""

    start: int  # its characters in the line
    end: int
    word: int  # in the passage
    quantity: str  # - or u, x for the last, or nothing if it is elided
    place: int  # -1 if it is elided
    foot: int
    ictus: bool
    stressed: bool
    break_after: str  # strong caesura, weak caesura, diaeresis, or nothing


@dataclass(eq=False, repr=False)
class Scansion:
    passage: Passage
    automaton: Automaton
    model: ModelFile
    pattern: Ints  # for each line, an index into ``automaton.patterns``, or -1
    confidence: Floats  # the probability that the metre and the quantities are right
    runner_up: Ints
    runner_up_confidence: Floats
    words: Words
    faults: dict[int, str]  # why a line has no pattern

    @classmethod
    def blank(cls, passage: Passage, automaton: Automaton, model: ModelFile) -> "Scansion":
        first, second = np.full((2, len(passage)), -1)
        likeliest, next_likeliest = np.zeros((2, len(passage)))
        words = Words.unscanned(len(passage.word_ids))
        return cls(passage, automaton, model, first, likeliest, second, next_likeliest, words, {})

    def describe(self, patterns: Ints, name: Callable[[int], str]) -> list[str]:
        """The name of each of some patterns, or nothing for -1."""
        names = {pattern: name(pattern) for pattern in set(patterns.tolist()) - {-1}} | {-1: ""}
        return list(map(names.__getitem__, patterns.tolist()))

    @property
    def scanned(self) -> Flags:
        return self.pattern >= 0

    @cached_property
    def metre(self) -> list[str]:
        automaton = self.automaton
        return self.describe(self.pattern, lambda p: automaton.metres[automaton.metre[p]].name)

    def in_metre(self, name: str) -> Flags:
        named = np.array([metre.name == name for metre in self.automaton.metres])
        return self.scanned & named[self.automaton.metre[self.pattern]]

    @cached_property
    def feet(self) -> list[str]:
        return self.describe(self.pattern, self.automaton.feet_of)

    @cached_property
    def quantities(self) -> list[str]:
        return self.describe(self.pattern, lambda p: self.automaton.patterns[p].quantities)

    def count(self, licence: str) -> Ints:
        """How many words of each line take a licence."""
        return row_sums(self.words.licences & BIT[licence] > 0, self.passage.line_starts)

    @cached_property
    def notes(self) -> list[str]:
        """Each line's licences, or why it does not scan."""
        patterns, licences = self.automaton.patterns, self.words.licences
        variants = self.describe(self.pattern, lambda p: _tally(patterns[p].variants))
        notes = [[variant] if variant else [] for variant in variants]
        for name in _COUNTED:
            counts = self.count(name)
            for line in np.flatnonzero(counts).tolist():
                notes[line].append(_tally((name,) * counts[line]))
        rare = licences & ~sum(BIT[name] for name in _COUNTED)
        words = np.flatnonzero(rare)
        lines = self.passage.line_of_word[words]
        indices = words - self.passage.line_starts[lines]
        texts = self.passage.lines
        for line, index, bits in zip(
            *(a.tolist() for a in (lines, indices, rare[words])), strict=True
        ):
            notes[line].append(f"{licence_names(bits)} ({WORD.findall(texts[line])[index]})")
        for line, fault in self.faults.items():
            notes[line].append(fault)
        return list(map("; ".join, notes))

    @cached_property
    def syllables(self) -> Syllables:
        words, automaton = self.words, self.automaton
        word, index = spread(words.syllables)
        line = self.passage.line_of_word[word]
        at = self.pattern[line] * automaton.longest + words.start[word] + index
        to_come = words.syllables[word] - 1 - index
        return Syllables(
            line,
            word,
            words.shape[word] >> to_come & 1 > 0,
            automaton.places.take(at),
            automaton.feet.take(at),
            automaton.ictus.take(at),
            index == words.stress[word],
            to_come == 0,
            (to_come == 0) & words.elided[word],
        )

    @cached_property
    def syllable_starts(self) -> Ints:
        """Like ``line_starts``, for ``syllables``."""
        return offsets(self.words.syllables)[self.passage.line_starts]

    @cached_property
    def breaks(self) -> Ints:
        """For each of ``syllables``, an index into ``BREAKS``."""
        s = self.syllables
        inside_foot = np.roll(s.foot, -1) == s.foot
        # Latin runs an elided word into the next; Greek verse counts the break all the same.
        apart = s.ends_word & ~(s.elided & (self.passage.language == "latin"))
        apart[self.syllable_starts[1:][self.scanned] - 1] = False
        return np.select([~apart, ~inside_foot, s.ictus], [0, 3, 1], 2)

    def syllables_of(self, line: int) -> list[Syllable]:
        """A line's syllables, the elided among them. A line that does not scan has none."""
        if self.pattern[line] < 0:
            return []
        s, quantities = self.syllables, self.quantities[line]
        first = self.syllable_starts[line]
        found = []
        matches = WORD.finditer(self.passage.lines[line])
        for word, match in enumerate(matches, int(self.passage.line_starts[line])):
            for index, span in enumerate(self.spans_of(word, match[0])):
                where = match.start() + span.start, match.start() + span.end, word
                if index >= self.words.syllables[word]:
                    found.append(Syllable(*where, "", -1, -1, False, False, ""))
                    continue
                at = first + self.words.start[word] + index
                place = int(s.place[at]), int(s.foot[at]), bool(s.ictus[at]), bool(s.stressed[at])
                found.append(
                    Syllable(*where, quantities[at - first], *place, BREAKS[self.breaks[at]])
                )
        return found

    def spans_of(self, word: int, spelling: str) -> tuple[Span, ...]:
        words = self.words
        masks = words.vowel_starts[word], words.vowel_ends[word], words.vowels[word]
        return syllable_spans(spelling, *map(int, masks))

    def annotate(self, line: int) -> AnnotatedLine:
        """Quantities above the syllables, with the feet, the main caesura and elisions."""
        syllables = self.syllables_of(line)
        spoken = [syllable for syllable in syllables if syllable.quantity]
        after = {a: "|" for a, b in zip(spoken, spoken[1:], strict=False) if a.foot != b.foot}
        if (caesura := self.main_caesura[line]) >= 0:
            after[spoken[caesura]] = "‖"
        marks = []
        for syllable in syllables:
            bits = int(self.words.licences[syllable.word])
            tip = ", ".join(filter(None, [syllable.break_after, licence_names(bits)]))
            if syllable.quantity:
                sign, category = after.get(syllable, ""), ""
            else:
                sign, category = "‿", "elided"
            start, end, _, quantity = syllable[:4]
            marks.append(Mark(start, end, quantity, after=sign, category=category, tip=tip))
        aside = self.faults.get(line) or self.feet[line] or self.metre[line]
        return AnnotatedLine(marks, aside)

    @cached_property
    def main_caesura(self) -> Ints:
        """For each line, the syllable before the first break where its metre wants one, or -1."""
        automaton, s = self.automaton, self.syllables
        index = np.arange(len(s.line)) - self.syllable_starts[s.line]
        wanted = automaton.caesura | automaton.word_end
        if self.passage.language == "greek":  # Latin prefers the fourth foot to a weak third
            wanted = wanted | automaton.weak_caesura
        main = np.full(len(self.pattern), -1)
        for places in (automaton.weak_caesura, wanted):
            found = np.flatnonzero(places[self.pattern[s.line], index] & (self.breaks > 0))[::-1]
            main[s.line[found]] = index[found]
        return main


BREAKS = ("", "strong caesura", "weak caesura", "diaeresis")


@cache
def licence_names(bits: int) -> str:
    return ", ".join(name for name in LICENCES if bits & BIT[name])


@cache
def _tally(names: tuple[str, ...]) -> str:
    return "; ".join(name if n == 1 else f"{n} {name}s" for name, n in Counter(names).items())
