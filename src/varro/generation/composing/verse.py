"""Which words may come next in a dactylic verse: the scanner's automaton, and the poets' habits.

Positions are counted in morae from the start of the verse: two to a long, one to a short.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from varro.metre.metres.automaton import DEAD, START, automaton_of
from varro.metre.metres.definitions import Metre, shipped_repertoire
from varro.metre.prosody.junctions import BIT, Ending, Onset, Outcome, junction_licences
from varro.metre.prosody.quantities import shipped_model
from varro.metre.prosody.readings import Readings
from varro.support.arrays import Flags, Ints
from varro.text.ragged import offsets, row_sums

_USUAL, _POSSIBLE = 1.5, 4.0  # the most that a reading may cost: in Varro's words, and in a prompt
_PLAIN = BIT["mute and liquid make position"]
_FALSE_QUANTITY = BIT["metrical lengthening"] | BIT["metrical shortening"]


class Habits(NamedTuple):
    last: int  # where the last syllable begins
    caesurae: tuple[int, ...]  # a word must end at one of these
    closing: tuple[int, ...]  # how many syllables the last word may have
    settled: int  # from here on nothing is elided
    bridge: int = -1  # no word of several syllables may have its last one here


HABITS = {
    "hexameter": Habits(last=22, caesurae=(10, 14), closing=(2, 3), settled=20, bridge=16),
    "pentameter": Habits(last=18, caesurae=(10,), closing=(2,), settled=8),
}


class State(NamedTuple):
    morae: int = 0  # before the last word's last syllable, whose weight waits on the next word
    ending: int = Ending.NONE
    caesura: bool = False


States = frozenset[State]  # several, where words can be read in several ways


class WordShapes:
    """The readings of some words. Many share a *shape*: a row of onset, body, length and ending."""

    def __init__(self, forms: Sequence[str], usual: bool = True) -> None:
        readings = Readings(["", *forms], shipped_model("latin"), _USUAL if usual else _POSSIBLE)
        kept = readings.licences & (~_PLAIN if usual else _FALSE_QUANTITY) == 0
        kept &= (readings.form > 0) & (readings.ending != Ending.NONE)
        parts = readings.onset, readings.body, readings.body_length, readings.ending
        rows = np.column_stack(parts)[kept]
        keys = rows @ [1 << 28, 1 << 10, 1 << 5, 1]
        _, firsts, self.shape = np.unique(keys, return_index=True, return_inverse=True)
        self.shapes = rows[firsts]
        self.starts = offsets(np.bincount(readings.form[kept] - 1, minlength=len(forms)))

    def shapes_of(self, word: int) -> Ints:
        return self.shape[self.starts[word] : self.starts[word + 1]]


class MetreRules:
    """The ways through one metre."""

    def __init__(self, metre: str) -> None:
        self.habits = HABITS[metre]
        self.automaton = automaton_of((_without_rarities(metre),))
        # What may follow depends only on how far a dactylic verse has got.
        beginnings = np.unique(self.automaton.shapes[:, None] >> np.arange(1, 18))
        self._line = np.full(self.habits.last + 1, DEAD)
        self._line[_morae(beginnings[beginnings >= START])] = beginnings[beginnings >= START]
        self.can_finish = cache(self._can_finish)

    def ends(self, states: Iterable[State]) -> bool:
        return any(state.morae == self.habits.last and state.caesura for state in states)

    def moves(self, state: State, shapes: Ints, idiomatic: bool = True) -> list[State | None]:
        """The state after a word of each shape, if it may come next."""
        onset, body, length, ending = shapes.T
        habits, outcome = self.habits, _outcomes()[state.ending, onset]
        kept = outcome != Outcome.LOST
        bits = (outcome & 1) << length | body
        line = self.automaton.step(self._line[[state.morae]], bits, length + kept)
        start = state.morae + kept * (1 + (outcome & 1))
        morae = _morae(line)
        fits = (outcome >= 0) & (line != DEAD) & (morae <= habits.last)
        fits &= ~self.automaton.accepts(line)
        caesura = state.caesura | kept & np.isin(start, habits.caesurae)
        if idiomatic:
            est = ~kept & (onset == Onset.EST)
            fits &= kept | est | (state.morae < habits.settled)
            fits &= est | (morae < habits.last) | np.isin(length + 1, habits.closing)
            fits &= (morae != habits.bridge) | (length == 0)
        elif len(habits.caesurae) > 1:  # a pentameter's is a law, not a habit
            caesura |= morae >= habits.caesurae[-1]
        columns = (column.tolist() for column in (fits, morae, ending, caesura))
        return [State(*after) if fit else None for fit, *after in zip(*columns, strict=True)]

    def _can_finish(self, state: State | None) -> bool:
        if state is None:
            return False
        return self.ends([state]) or any(
            map(self.can_finish, set(self.moves(state, _COMMON_SHAPES)))
        )


# Enough to go on from anywhere that a verse can be finished from
_COMMON_SHAPES = np.array(
    [
        (onset, body, length, Ending.LONG_CLOSED if long else Ending.SHORT_VOWEL)
        for onset, length, long in product((Onset.VOWEL, Onset.CONSONANT), range(4), (True, False))
        for body in range(1 << length)
        if length or long
    ]
)
metre_rules = cache(MetreRules)


def _without_rarities(name: str) -> Metre:
    """The scanner's metre, less the variants that it would name: a spondaic fifth foot."""
    (metre,) = shipped_repertoire("latin").only(name).metres
    elements = (
        element._replace(options=tuple(option for option in element.options if not option.name))
        for element in metre.elements
    )
    return Metre(name, tuple(elements))


def _morae(lines: Ints) -> Ints:
    return np.frexp(lines)[1] + np.bitwise_count(lines).astype(np.int64) - 2


@cache
def _outcomes() -> Ints:
    """What becomes of each ending before each onset; or -1 where the poets avoid the meeting."""
    licences = junction_licences("latin")
    plain = (licences >= 0) & (licences & ~(BIT["elision"] | BIT["prodelision"]) == 0)
    outcomes = np.where(plain.any(axis=2), plain.argmax(axis=2), -1)
    outcomes[[Ending.SHORT_VOWEL, Ending.QUE], Onset.CLUSTER] = -1
    outcomes[Ending.INTERJECTION] = Outcome.LONG  # o is never elided
    return outcomes


class MetricalVocabulary:
    """Some words, and where they fit in a metre so that the verse can still be finished."""

    def __init__(self, metre: str, words: WordShapes) -> None:
        self.rules, self.words = metre_rules(metre), words
        self._moves = cache(self._find_moves)

    def fitting(self, states: States) -> Flags:
        shapes = np.any([list(map(bool, self._moves(state))) for state in states], axis=0)
        return row_sums(shapes[self.words.shape], self.words.starts) > 0

    def after(self, states: States, word: int) -> States:
        shapes = self.words.shapes_of(word).tolist()
        return frozenset(filter(None, (self._moves(s)[shape] for s in states for shape in shapes)))

    def _find_moves(self, state: State) -> list[State | None]:
        moves = self.rules.moves(state, self.words.shapes)
        return [after if self.rules.can_finish(after) else None for after in moves]
