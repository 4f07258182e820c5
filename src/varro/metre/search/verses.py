"""A passage as the scanner takes it: verses of forms, with any marks of quantity."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from varro.languages.latin.prosody import BEGINS_WITH_CONSONANT
from varro.metre.metres.automaton import automaton_of
from varro.metre.metres.definitions import EARLY
from varro.metre.metres.patterns import Schemes
from varro.metre.prosody.marks import marked_forms
from varro.metre.prosody.quantities import QuantityModel
from varro.metre.prosody.readings import Readings
from varro.metre.search.corrections import Corrections
from varro.metre.search.paths import Paths, fit
from varro.metre.search.pronunciations import pronounce
from varro.support.arrays import Flags, Ints
from varro.text import WORD, Passage
from varro.text.ragged import offsets, renumber, stretches
from varro.text.words import match_starts, word_spans

MOST_WORDS = 24  # in a verse
_BUDGET_AT_ONCE = 32_000  # of all a batch's verses: more of it makes more paths, and takes memory
_DRAMATIC_AT_ONCE, _FORMS_AT_ONCE = 400, 60_000
_PAUSE = re.compile(r"[.?!:;—\n]")
_PART = re.compile(r"(.*\d)[a-z]")


class Verses:
    """A verse is a line or, in drama, several that speakers share: 170, 170b, 170c."""

    def __init__(self, passage: Passage, model: QuantityModel, corrections: Corrections) -> None:
        self.passage, self.model = passage, model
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

    def mark(self, word: int, form: str) -> None:
        """Have one word read as a form with marks of quantity."""
        self.ids[word] = len(self.forms)
        self.forms.append(form)

    def _after_pause(self, verses: Ints) -> Flags:
        """Which of their words begin a sentence or a row, as a new speaker's first word does."""
        first, stop = np.searchsorted(self.of_line, [verses, verses + 1])
        lines = [self.passage.lines[line] for line in stretches(first, stop - first).tolist()]
        text = "\n".join(["", *lines] if first[0] else lines)
        word_starts = word_spans(text)[:, 0]
        flags = np.zeros(len(word_starts) + 1, bool)
        flags[np.searchsorted(word_starts, match_starts(_PAUSE, text))] = True
        return flags

    @cached_property
    def before_consonant(self) -> Flags:
        """The verses whose last syllable the next verse of the work cannot elide."""
        work = self.passage.work
        following = self.starts[1:] + work.line_starts[self.passage.start]
        exists = following < len(work.word_ids)
        forms, form = work.vocabulary.distinct(work.word_ids[following[exists]])
        found = [bool(BEGINS_WITH_CONSONANT.match(each)) for each in forms]
        exists[exists] = np.array(found, bool)[form]
        return exists

    def search(
        self, wanted: Flags, schemes: Schemes, metres: Flags, budget: float
    ) -> Iterator[Paths]:
        """The paths of some verses through some of the schemes, each in its own prosody."""
        verses = np.flatnonzero(wanted & (self.counts <= MOST_WORDS))
        prosodies = np.array([metre.prosody for metre in schemes.metres])
        for prosody in sorted(set(prosodies[metres].tolist())) if len(verses) else ():
            alike = np.flatnonzero(metres & (prosodies == prosody))
            automaton = automaton_of(tuple(schemes.metres[metre] for metre in alike.tolist()))
            model = self.model.dramatic if prosody else self.model
            for some, forms, readings in self._batches(verses, model, budget):
                pauses = self._after_pause(some) if prosody == EARLY else None
                starts = offsets(self.counts[some])
                spoken = pronounce(forms, starts, pauses, readings, automaton, budget)
                spoken = replace(spoken, line=some[spoken.line])
                yield fit(spoken, schemes, alike, self.before_consonant)

    def _batches(
        self, verses: Ints, model: QuantityModel, budget: float
    ) -> Iterator[tuple[Ints, Ints, Readings]]:
        """Some of the verses, their words as indices into the readings, and the readings."""
        distinct = np.count_nonzero(np.bincount(self.ids[self.words(verses)]))
        at_once = _DRAMATIC_AT_ONCE if model.is_dramatic else _BUDGET_AT_ONCE / budget
        for part in _in_parts(verses, distinct / _FORMS_AT_ONCE):
            used, ids = renumber(self.ids[self.words(part)])
            readings = Readings(["", *map(self.forms.__getitem__, used.tolist())], model, budget)
            starts = offsets(self.counts[part])
            for some in _in_parts(np.arange(len(part)), len(part) / at_once):
                yield part[some], ids[starts[some[0]] : starts[some[-1] + 1]] + 1, readings


def _in_parts(verses: Ints, parts: float) -> list[Ints]:
    return np.array_split(verses, min(math.ceil(parts), len(verses))) if parts else []


def _poem_starts(refs: Sequence[str]) -> Flags:
    poems = np.array([ref.rpartition(".")[0] for ref in refs], object)
    return poems != np.roll(poems, 1)


def _continuations(passage: Passage) -> Flags:
    """Lines that go on with a verse. An added line, such as 157a, is too long to be one."""
    refs, lines = passage.refs, passage.lines
    continues = np.zeros(len(lines), bool)
    lettered = ((at, ref) for at, ref in enumerate(refs) if ref[-1:] >= "a")
    parts = [(at, part[1]) for at, ref in lettered if (part := _PART.fullmatch(ref))]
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
