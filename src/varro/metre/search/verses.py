"""A passage as the scanner takes it: verses of forms, with any marks of quantity."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from varro.metre.metres.automaton import Automaton
from varro.metre.prosody.marks import marked_forms
from varro.metre.prosody.quantities import QuantityModel
from varro.metre.prosody.readings import Readings
from varro.metre.search.corrections import Corrections
from varro.metre.search.paths import Paths, search
from varro.support.arrays import Flags, Ints
from varro.text import WORD, Passage
from varro.text.ragged import offsets, renumber, stretches

MOST_WORDS = 24  # in a verse
_VERSES_AT_ONCE, _FORMS_AT_ONCE = 2000, 60_000
_PART = re.compile(r"(.*\d)[a-z]")


class Verses:
    """A verse is a line or, in drama, several that speakers share: 170, 170b, 170c."""

    def __init__(self, passage: Passage, model: QuantityModel, corrections: Corrections) -> None:
        self.model = model
        begins = ~_continuations(passage)
        self.of_line = np.cumsum(begins) - 1
        self.starts = passage.line_starts[np.append(begins, True)]
        self.counts = np.diff(self.starts)
        self.new_poem = _poem_starts(passage.refs)[begins]
        forms, self.ids, self.marked = marked_forms(passage, corrections.forms, corrections.words)
        self.forms = model.prosody.respell(forms)

    def __len__(self) -> int:
        return len(self.counts)

    def words(self, verses: Ints) -> Ints:
        return stretches(self.starts[verses], self.counts[verses])

    def search(self, wanted: Flags, automaton: Automaton, budget: float) -> Iterator[Paths]:
        verses = np.flatnonzero(wanted & (self.counts <= MOST_WORDS))
        distinct = np.count_nonzero(np.bincount(self.ids[self.words(verses)]))
        for part in _in_parts(verses, distinct / _FORMS_AT_ONCE):
            used, ids = renumber(self.ids[self.words(part)])
            forms = [self.forms[form] for form in used.tolist()]
            readings, starts = (
                Readings(["", *forms], self.model, budget),
                offsets(self.counts[part]),
            )
            for some in _in_parts(np.arange(len(part)), len(part) / _VERSES_AT_ONCE):
                bounds = starts[some[0] : some[-1] + 2]
                words = ids[bounds[0] : bounds[-1]] + 1
                paths = search(words, bounds - bounds[0], readings, automaton, budget)
                yield replace(paths, line=part[some][paths.line])


def _in_parts(verses: Ints, parts: float) -> list[Ints]:
    return np.array_split(verses, min(math.ceil(parts), len(verses))) if parts else []


def _poem_starts(refs: Sequence[str]) -> Flags:
    poems = np.array([ref.rpartition(".")[0] for ref in refs], object)
    return poems != np.roll(poems, 1)


def _continuations(passage: Passage) -> Flags:
    """Lines that go on with a verse. An added line, such as 157a, is too long to be one."""
    refs, lines = passage.refs, passage.lines
    continues = np.zeros(len(lines), bool)
    parts = [(at, part[1]) for at, ref in enumerate(refs) if (part := _PART.fullmatch(ref))]
    if parts:
        room = 1.3 * np.percentile(list(map(len, passage.work.lines)), 80)
        for at, number in parts:
            first = at - 1
            while first > 0 and continues[first]:
                first -= 1
            same_verse = first >= 0 and refs[first] in (number, f"{number}a")
            same_verse &= all(map(WORD.search, lines[first : at + 1]))  # a lacuna is no part
            continues[at] = same_verse and sum(map(len, lines[first : at + 1])) < room
    return continues
