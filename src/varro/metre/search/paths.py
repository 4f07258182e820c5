"""Finds every affordable way to read each line in any metre, a word at a time for all at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from varro.metre.metres.automaton import DEAD, START, Automaton
from varro.metre.prosody.beam import affordable, cheapest
from varro.metre.prosody.junctions import BIT, LICENCES, Ending, Onset, Outcome, junction_licences
from varro.metre.prosody.readings import Readings
from varro.support.arrays import Flags, Floats, Ints
from varro.text.ragged import offsets, row_sums, rows_and_places

LINE_END = 0  # the form that stands for it among the readings: the empty one
BEAM = 200  # the most partial readings of one line that are kept

# What it costs to break the rules of word-end and of licence that a metre has
NO_CAESURA, NO_DIAERESIS, SPLIT_RESOLUTION, LENGTHENING_OFF_THE_BEAT = 4.0, 9.0, 3.0, 3.0
# Any other text, which a metre has to beat: its share of long syllables, and of lines of one length
PROSE_LONG, PROSE_LENGTH = 0.56, 0.15


@dataclass
class Paths:
    """Complete readings of lines. Path ``p`` has the words ``starts[p]:starts[p + 1]``."""

    readings: Readings
    automaton: Automaton
    line: Ints
    pattern: Ints
    cost: Floats
    starts: Ints
    reading: Ints  # for each word
    outcome: Ints  # what became of its last syllable
    licences: Ints

    @cached_property
    def syllables(self) -> Ints:
        return self.readings.body_length[self.reading] + (self.outcome != Outcome.LOST)

    @cached_property
    def strain(self) -> Floats:
        """The cost of the words' readings, and of the liberties that they take with the metre."""
        automaton = self.automaton
        path, _ = rows_and_places(np.diff(self.starts))
        before = offsets(self.syllables)
        last = np.maximum(before[1:] - before[self.starts[path]] - 1, 0)
        at = self.pattern[path] * automaton.longest + last

        def words(flags: Flags) -> Ints:
            return row_sums(flags, self.starts)

        spoken, whole = self.syllables > 0, self.outcome != Outcome.LOST
        needs_caesura = automaton.caesura.any(axis=1)[self.pattern]
        caesurae = words(automaton.caesura.take(at) | automaton.weak_caesura.take(at))
        diaereses = words(automaton.word_end.take(at) & spoken)
        lengthened = (self.licences & BIT["metrical lengthening"] > 0) & whole
        lengthened &= self.readings.licences[self.reading] & BIT["metrical lengthening"] == 0
        cost = (
            self.cost
            + NO_CAESURA * (needs_caesura & (caesurae == 0))
            + NO_DIAERESIS * (automaton.word_end.sum(axis=1)[self.pattern] - diaereses)
            + SPLIT_RESOLUTION * words(automaton.bridge.take(at) & whole & (self.syllables > 1))
            + LENGTHENING_OFF_THE_BEAT * words(lengthened & ~automaton.ictus.take(at))
        )
        log_odds = np.log([[dict(m.odds).get(n, 1) for m in automaton.metres] for n in LICENCES])
        for licence in np.flatnonzero(log_odds.any(axis=1)):
            taken = words(self.licences >> licence & 1 > 0)
            cost -= taken * log_odds[licence, automaton.metre[self.pattern]]
        return cost

    @cached_property
    def likelihood(self) -> Floats:
        """How much likelier the line is to be this path than to be unmetrical."""
        automaton = self.automaton
        longs = np.bitwise_count(automaton.shapes).astype(np.int64) - 2
        shorts = automaton.lengths - 1 - longs
        by_chance = PROSE_LENGTH * PROSE_LONG**longs * (1 - PROSE_LONG) ** shorts
        return np.exp(-self.strain) * (np.exp(-automaton.costs) / by_chance)[self.pattern]


def search(
    forms: Ints, line_starts: Ints, readings: Readings, automaton: Automaton, budget: float
) -> Paths:
    """The paths through lines whose words are ``forms``, which index ``readings``."""
    counts = np.diff(line_starts)
    junctions = readings.model.junction_costs.reshape(-1, len(Outcome))
    line = np.flatnonzero(counts)
    state, cost = np.full(len(line), START), np.zeros(len(line), np.float32)
    ending = np.full(len(line), Ending.NONE)
    forms = np.append(forms, LINE_END)
    steps, finished = [], []
    for index in range(counts.max(initial=0) + 1):
        form = np.where(index < counts[line], forms[line_starts[line] + index], LINE_END)
        parent, rank = rows_and_places(readings.within(form, budget - cost))
        reading = readings.starts[form][parent] + rank
        totals = junctions.take(ending[parent] * len(Onset) + readings.onset[reading], axis=0)
        choice, outcome, cost = affordable(cost[parent] + readings.cost[reading], totals, budget)
        parent, reading = parent[choice], reading[choice]
        length = readings.body_length[reading]
        bits = (outcome & 1) << length | readings.body[reading]
        state = automaton.step(state[parent], bits, length + (outcome != Outcome.LOST))

        kept = np.flatnonzero(state != DEAD)
        kept = kept[cheapest(line[parent[kept]], cost[kept], BEAM)]
        ended = counts[line[parent[kept]]] == index
        which, pattern = automaton.matches(state[kept[ended]])
        done, kept = kept[ended][which], kept[~ended]
        finished.append((line[parent[done]], pattern, cost[done], parent[done], outcome[done]))
        steps.append((parent[kept], reading[kept], outcome[kept]))
        line, state, cost = line[parent[kept]], state[kept], cost[kept]
        ending = readings.ending[reading[kept]]

    line, pattern, cost, row, last_outcome = map(np.concatenate, zip(*finished, strict=True))
    starts = offsets(counts[line])
    reading, outcome = _trace_back(steps, starts, row, last_outcome)
    onset = np.roll(readings.onset[reading], -1)
    onset[starts[1:] - 1] = readings.onset[readings.starts[LINE_END]]
    between = junction_licences(readings.model.language)[readings.ending[reading], onset, outcome]
    licences = readings.licences[reading] | between
    return Paths(readings, automaton, line, pattern, cost, starts, reading, outcome, licences)


def _trace_back(
    steps: list[tuple[Ints, Ints, Ints]], starts: Ints, row: Ints, outcome: Ints
) -> tuple[Ints, Ints]:
    """Each word's reading and outcome. A step records the outcome of the word before it."""
    readings, outcomes = np.zeros((2, starts[-1]), np.int64)
    for index, (parents, chosen, earlier_outcomes) in reversed(list(enumerate(steps))):
        path = np.flatnonzero(np.diff(starts) > index)
        readings[starts[path] + index] = chosen[row[path]]
        outcomes[starts[path] + index] = outcome[path]
        outcome[path], row[path] = earlier_outcomes[row[path]], parents[row[path]]
    return readings, outcomes
