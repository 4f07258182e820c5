"""Finds every affordable way to pronounce each line as verse, a word at a time for all at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from varro.metre.metres.automaton import DEAD, START, Automaton, length_of
from varro.metre.prosody.beam import affordable, cheapest
from varro.metre.prosody.junctions import Ending, Onset, Outcome, junction_licences
from varro.metre.prosody.readings import Readings
from varro.support.arrays import Flags, Floats, Ints
from varro.text.ragged import offsets, rows_and_places, stretches

LINE_END = 0  # the form that stands for it among the readings: the empty one
BEAM = 200  # the most partial readings of one line that are kept


@dataclass
class Pronunciations:
    """Complete readings of lines. Number ``p`` has the words ``starts[p]:starts[p + 1]``."""

    readings: Readings
    line: Ints
    shape: Ints
    cost: Floats
    starts: Ints
    reading: Ints  # for each word
    onset: Ints  # of the word after it
    outcome: Ints  # what became of its last syllable
    licences: Ints

    @cached_property
    def syllables(self) -> Ints:
        return self.readings.body_length[self.reading] + (self.outcome != Outcome.LOST)

    @cached_property
    def last_syllable(self) -> Ints:
        """For each word, a mask of its last pronounced syllable, if it has one."""
        before = offsets(self.syllables)
        to_come = np.repeat(before[self.starts[1:]], np.diff(self.starts)) - before[1:]
        return (self.syllables > 0) << to_come

    def take(self, kept: Ints) -> "Pronunciations":
        counts = np.diff(self.starts)[kept]
        words = stretches(self.starts[kept], counts)
        of_words = (its[words] for its in (self.reading, self.onset, self.outcome, self.licences))
        return Pronunciations(
            self.readings,
            self.line[kept],
            self.shape[kept],
            self.cost[kept],
            offsets(counts),
            *of_words,
        )

    def count(self, words: Flags | Ints) -> Ints:
        """The sum over the words of each."""
        return np.add.reduceat(words, self.starts[:-1], dtype=np.int64)

    def ends(self, words: Flags | bool = True) -> Ints:
        """Masks the last syllables of some words."""
        return self.count(self.last_syllable * words)

    @cached_property
    def shortenable(self) -> Ints:
        """Masks the long syllables that iambic shortening may affect.

        They follow a short syllable that begins a word, and have not that word's accent.
        """
        readings = self.readings
        second = self.last_syllable << self.syllables >> 2
        unaccented = readings.stress(self.reading) != 1
        after_short = ~self.shape >> 1 & (1 << length_of(self.shape)) - 2
        return self.count(second * unaccented) & self.shape & after_short


def pronounce(
    forms: Ints,
    line_starts: Ints,
    after_pause: Flags | None,
    readings: Readings,
    automaton: Automaton,
    budget: float,
) -> Pronunciations:
    """Those of lines whose words are ``forms``, which index ``readings``."""
    counts = np.diff(line_starts)
    junctions = readings.model.junction_costs.reshape(-1, len(Outcome))
    line = np.flatnonzero(counts)
    state, cost = np.full(len(line), START), np.zeros(len(line), np.float32)
    ending = np.full(len(line), Ending.NONE)
    forms = np.append(forms, LINE_END)
    steps, finished = [], []
    for index in range(counts.max(initial=0) + 1):
        word = np.where(index < counts[line], line_starts[line] + index, -1)
        form = forms[word]
        parent, rank = rows_and_places(readings.within(form, budget - cost))
        reading = readings.starts[form][parent] + rank
        onset = readings.onset[reading]
        if after_pause is not None:
            onset = _paused(onset, after_pause[word[parent]])
        totals = junctions.take(ending[parent] * len(Onset) + onset, axis=0)
        choice, outcome, cost = affordable(cost[parent] + readings.cost[reading], totals, budget)
        parent, reading = parent[choice], reading[choice]
        length = readings.body_length[reading]
        bits = (outcome & 1) << length | readings.body[reading]
        state = automaton.step(state[parent], bits, length + (outcome != Outcome.LOST))

        alive = np.flatnonzero(state != DEAD)
        alive = alive[cheapest(line[parent[alive]], cost[alive], BEAM)]
        ended = word[parent[alive]] < 0
        done, kept = alive[ended], alive[~ended]
        done = done[automaton.accepts(state[done])]
        finished.append((line[parent[done]], state[done], cost[done], parent[done], outcome[done]))
        parent, reading = parent[kept], reading[kept]
        steps.append((parent, reading, outcome[kept]))
        line, state, cost, ending = line[parent], state[kept], cost[kept], readings.ending[reading]

    line, state, cost, row, last_outcome = map(np.concatenate, zip(*finished, strict=True))
    starts = offsets(counts[line])
    reading, outcome = _trace_back(steps, starts, row, last_outcome)
    onset = readings.onset[reading]
    if after_pause is not None:
        onset = _paused(onset, after_pause[stretches(line_starts[line], counts[line])])
    onset = np.roll(onset, -1)
    onset[starts[1:] - 1] = readings.onset[readings.starts[LINE_END]]
    between = junction_licences(readings.model.language)[readings.ending[reading], onset, outcome]
    licences = readings.licences[reading] | between
    return Pronunciations(
        readings, line, state | 1, cost, starts, reading, onset, outcome, licences
    )


def _paused(onset: Ints, after_pause: Flags) -> Ints:
    return np.where(after_pause & (onset == Onset.VOWEL), Onset.VOWEL_AFTER_PAUSE, onset)


def _trace_back(
    steps: list[tuple[Ints, Ints, Ints]], starts: Ints, row: Ints, outcome: Ints
) -> tuple[Ints, Ints]:
    """Each word's reading and outcome. A step records the outcome of the word before it."""
    readings, outcomes = np.zeros((2, starts[-1]), np.int64)
    counts = np.diff(starts)  # which rise, since the shortest lines were finished first
    for index, (parents, chosen, earlier_outcomes) in reversed(list(enumerate(steps))):
        first = np.searchsorted(counts, index, "right")
        word, rows = starts[first:-1] + index, row[first:]
        readings[word], outcomes[word] = chosen[rows], outcome[first:]
        outcome[first:], row[first:] = earlier_outcomes[rows], parents[rows]
    return readings, outcomes
