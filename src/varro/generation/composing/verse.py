"""Which words may come next in a verse: the scanner's metres and prosody, and the poets' habits.

A *place* is twice the number of an element of the metre, plus one for the second of two shorts.
In dactylic verse that is the count of morae from the start of the line.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from varro.grammar import FINAL_SYLLABLES, LONG, SHORT
from varro.metre.metres.definitions import shipped_repertoire
from varro.metre.prosody.junctions import BIT, Ending, Onset, Outcome, junction_licences
from varro.metre.prosody.marks import mark
from varro.metre.prosody.quantities import shipped_model
from varro.metre.prosody.readings import Readings
from varro.readers import normalise
from varro.support.arrays import Flags
from varro.text.ragged import offsets, row_sums

_USUAL, _POSSIBLE = 1.5, 4.0  # the most that a reading may cost: in Varro's words, and in a user's
_PLAIN = BIT["mute and liquid make position"]
_FALSE_QUANTITY = BIT["metrical lengthening"] | BIT["metrical shortening"]
_FINAL_VOWELS = {Ending.SHORT_VOWEL: SHORT, Ending.QUE: SHORT, Ending.LONG_VOWEL: LONG}


class Habits(NamedTuple):
    caesurae: tuple[int, ...]  # a word must begin at one of these places
    closing: tuple[int, ...]  # how many syllables the last word may have
    settled: int  # from here on nothing is elided
    bridge: int = -1  # no word of several syllables may have its last one here
    diaeresis: bool = False  # whether the caesura is a law, and no mere habit


HABITS = {
    "hexameter": Habits(caesurae=(10, 14), closing=(2, 3), settled=20, bridge=16),
    "pentameter": Habits(caesurae=(10,), closing=(2,), settled=8, diaeresis=True),
    "hendecasyllable": Habits(caesurae=(8, 10), closing=(2, 3, 4), settled=14),
    "sapphic": Habits(caesurae=(10,), closing=(2, 3, 4), settled=14),
    "trimeter": Habits(caesurae=(10, 14), closing=(2, 3), settled=20),
    "adonic": Habits(caesurae=(), closing=(2, 3), settled=1),
}


class WordShape(NamedTuple):
    """All that the metre knows of one reading of a word."""

    onset: int
    body: int  # a bit for each syllable but the last, the first highest: 1 for long
    length: int  # of the body
    ending: int

    @property
    def final_quantities(self) -> tuple[int, ...]:
        """From the last syllable backwards, as the tagger takes them."""
        body = [LONG if self.body >> n & 1 else SHORT for n in range(self.length)]
        last = _FINAL_VOWELS.get(Ending(self.ending), 0)
        return (last, *body, *UNKNOWN_QUANTITIES)[:FINAL_SYLLABLES]


class State(NamedTuple):
    place: int = 0  # of the last word's last syllable, whose weight waits on the next word
    ending: int = Ending.NONE
    caesura: bool = False


States = frozenset[State]  # several, where words can be read in several ways
Shapes = Sequence[WordShape]  # of one word
LINE_START: States = frozenset([State()])
UNKNOWN_QUANTITIES = (0,) * FINAL_SYLLABLES


class WordShapes:
    """The readings of some words, many of which share a shape. An empty form has none."""

    def __init__(self, forms: Sequence[str], usual: bool = True) -> None:
        words, cost = np.flatnonzero(list(map(bool, forms))), _USUAL if usual else _POSSIBLE
        readings = Readings(["", *filter(None, forms)], shipped_model("latin"), cost)
        kept = readings.licences & (~_PLAIN if usual else _FALSE_QUANTITY) == 0
        kept &= (readings.form > 0) & (readings.ending != Ending.NONE)
        parts = readings.onset, readings.body, readings.body_length, readings.ending
        rows = np.column_stack(parts)[kept]
        keys = rows @ [1 << 28, 1 << 10, 1 << 5, 1]
        _, firsts, self._ids = np.unique(keys, return_index=True, return_inverse=True)
        self._shapes = list(map(WordShape._make, rows[firsts].tolist()))
        self._starts = offsets(np.bincount(words[readings.form[kept] - 1], minlength=len(forms)))

    def of(self, word: int) -> Shapes:
        return [self._shapes[n] for n in self._ids[self._starts[word] : self._starts[word + 1]]]

    def having(self, fits: Callable[[WordShape], object]) -> Flags:
        """The words with a shape that fits."""
        fitting = np.array([bool(fits(shape)) for shape in self._shapes], bool)
        return row_sums(fitting[self._ids], self._starts) > 0


def typed_shapes(spellings: Sequence[str], usual: bool = True) -> list[Shapes]:
    """Of words as a user typed them, with any macrons."""
    shapes = WordShapes([mark(normalise(each), each, "latin") for each in spellings], usual)
    return [shapes.of(word) for word in range(len(spellings))]


class MetreRules:
    """The ways through one metre. Unless ``idiomatic``, a verse need only scan."""

    def __init__(self, metre: str, idiomatic: bool = True) -> None:
        self.habits, self.idiomatic = HABITS[metre], idiomatic
        self.elements = _usual_elements(metre)
        self.last = 2 * len(self.elements) - 2  # the place of the last syllable
        self._next: dict[tuple[int, int], int] = {}  # from a place and a weight to a place
        for place, fillings in zip(range(0, self.last, 2), self.elements, strict=False):
            for signs in fillings:
                self._next[place, signs == "-"] = place + (1 if signs == "uu" else 2)
            self._next[place + 1, False] = place + 2
        self.can_finish = cache(self._can_finish)

    def ends(self, states: Iterable[State]) -> bool:
        return any(state.place == self.last and state.caesura for state in states)

    def after(self, states: States, *words: Shapes) -> States:
        """Where the verse may stand after some words, if it can still be finished."""
        for shapes in words:
            moves = (self._move(state, shape) for state in states for shape in shapes)
            states = frozenset(state for state in moves if state and self.can_finish(state))
        return states

    def has_room_for(self, states: States, word: Shapes) -> bool:
        """Whether a word can stand anywhere in the rest of the verse."""
        while states and not self.after(states, word):
            states = self.after(states, COMMON_SHAPES)
        return bool(states)

    def final_quantities(self, states: States, words: Sequence[Shapes]) -> list[tuple[int, ...]]:
        """What the metre settles of the endings of the words that finish a verse."""
        quantities = []
        for number, shapes in enumerate(words):
            rest = words[number + 1 :]
            fitting = (shape for shape in shapes if self.ends(self.after(states, [shape], *rest)))
            syllables = zip(*(shape.final_quantities for shape in fitting), strict=True)
            quantities.append(tuple(each[0] if len(set(each)) == 1 else 0 for each in syllables))
            states = self.after(states, shapes)
        return quantities

    def _move(self, state: State, shape: WordShape) -> State | None:
        habits, outcome = self.habits, _outcomes()[state.ending][shape.onset]
        kept = outcome != Outcome.LOST
        place = start = self._next.get((state.place, outcome), -1) if kept else state.place
        for syllable in reversed(range(shape.length)):
            place = self._next.get((place, shape.body >> syllable & 1), -1)
        if place < 0:
            return None
        caesura = state.caesura or (kept and start in habits.caesurae) or not habits.caesurae
        if not self.idiomatic:
            return State(place, shape.ending, caesura or self._excuses_caesura(place))
        if kept or shape.onset != Onset.EST:
            elided_late = not kept and state.place >= habits.settled
            ill_closed = place == self.last and shape.length + 1 not in habits.closing
            if elided_late or ill_closed or (place == habits.bridge and shape.length):
                return None
        return State(place, shape.ending, caesura)

    def _excuses_caesura(self, place: int) -> bool:
        return not self.habits.diaeresis and place >= max(self.habits.caesurae, default=0)

    def _can_finish(self, state: State) -> bool:
        return self.ends([state]) or bool(self.after(frozenset([state]), COMMON_SHAPES))


# Enough to go on from anywhere that a verse can be finished from
COMMON_SHAPES = [
    WordShape(onset, body, length, Ending.LONG_CLOSED if long else Ending.SHORT_VOWEL)
    for onset, length, long in product((Onset.VOWEL, Onset.CONSONANT), range(4), (True, False))
    for body in range(1 << length)
    if length or long
]
metre_rules = cache(MetreRules)


def _usual_elements(name: str) -> list[list[str]]:
    """The fillings of each element, less the rare ones: a spondaic fifth foot, a resolution."""
    (metre,) = shipped_repertoire("latin").only(name).metres
    return [
        [option.quantities for option in element.options if option.odds >= 1 and not option.name]
        for element in metre.elements
    ]


@cache
def _outcomes() -> list[list[int]]:
    """What becomes of each ending before each onset; or -1 where the poets avoid the meeting."""
    licences = junction_licences("latin")
    plain = (licences >= 0) & (licences & ~(BIT["elision"] | BIT["prodelision"]) == 0)
    outcomes = np.where(plain.any(axis=2), plain.argmax(axis=2), -1)
    outcomes[[Ending.SHORT_VOWEL, Ending.QUE], Onset.CLUSTER] = -1
    outcomes[Ending.INTERJECTION] = Outcome.LONG  # o is never elided
    return outcomes.tolist()
