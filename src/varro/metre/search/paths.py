"""Fits pronunciations to metres, and weighs the liberties that each takes."""

from typing import NamedTuple

import numpy as np

from varro.metre.metres.automaton import length_of
from varro.metre.metres.patterns import Patterns, Schemes
from varro.metre.prosody.junctions import BIT, Outcome
from varro.metre.search.pronunciations import Pronunciations
from varro.support.arrays import Flags, Floats, Ints
from varro.text.ragged import offsets, renumber, rows_and_places

# What it costs to break the rules of word-end and of licence that a metre has
NO_CAESURA, NO_DIAERESIS, SPLIT_RESOLUTION, BROKEN_BRIDGE = 4.0, 9.0, 3.0, 3.5
LENGTHENING_OFF_THE_BEAT, HYPERMETRIC_BEFORE_CONSONANT = 3.0, 5.0
SHORTENED, NOT_SHORTENED = 1.4, 0.28  # a syllable that is open to iambic shortening: 1 time in 4
GRECISMS_TOGETHER = 3.5  # is saved on each hiatus in a line that is already in the Greek manner
# Any other text, which a metre has to beat: its share of long syllables, and of lines of one length
PROSE_LONG, PROSE_LENGTH = 0.56, 0.15


class Paths(NamedTuple):
    """Ways to scan lines: each is a pronunciation and a pattern that it fills."""

    pronunciations: Pronunciations
    patterns: Patterns
    pronunciation: Ints
    pattern: Ints
    line: Ints
    metre: Ints
    strain: Floats  # the cost of the pronunciation, and of its liberties with the metre
    likelihood: Floats  # how much likelier the line is to be this than to be unmetrical

    def take(self, kept: Flags) -> "Paths":
        spoken, pronunciation = renumber(self.pronunciation[kept])
        used, pattern = renumber(self.pattern[kept])
        return Paths(
            self.pronunciations.take(spoken),
            Patterns(self.patterns.schemes, self.patterns.codes[used]),
            pronunciation,
            pattern,
            self.line[kept],
            self.metre[kept],
            self.strain[kept],
            self.likelihood[kept],
        )


def fit(spoken: Pronunciations, schemes: Schemes, metres: Ints, before_consonant: Flags) -> Paths:
    """The paths through some of the schemes. The flags are for the line after each line."""
    early = np.array([metre.early for metre in schemes.metres])
    shortenable = spoken.shortenable if early[metres].any() else np.zeros_like(spoken.shape)
    keys, key = np.unique(spoken.shape << 31 | shortenable, return_inverse=True)
    parsed, codes = schemes.parse(keys >> 31, keys & (1 << 31) - 1, metres)
    codes, pattern = np.unique(codes[np.argsort(parsed, kind="stable")], return_inverse=True)
    counts = np.bincount(parsed, minlength=len(keys))
    which, index = rows_and_places(counts[key])
    patterns, pattern = Patterns(schemes, codes), pattern[offsets(counts)[key[which]] + index]

    metre, shape = patterns.metre[pattern], spoken.shape[which]
    shortened = _bits(shape & ~patterns.shapes[pattern])
    strain = (
        spoken.cost[which]
        + _word_end_costs(spoken, which, patterns, pattern)
        + _licence_costs(spoken, which, patterns, pattern)
        + np.where(early[metre], SHORTENED, 100) * shortened
        + NOT_SHORTENED * (_bits(shortenable[which]) - shortened)
    )
    hypermetric = spoken.licences[spoken.starts[1:] - 1] & BIT["hypermetric"] > 0
    strain += HYPERMETRIC_BEFORE_CONSONANT * (hypermetric & before_consonant[spoken.line])[which]

    longs = _bits(shape) - 2
    shorts = length_of(shape) - 1 - longs
    by_chance = PROSE_LENGTH * PROSE_LONG**longs * (1 - PROSE_LONG) ** shorts
    likelihood = np.exp(-strain - patterns.total(schemes.costs)[pattern]) / by_chance
    return Paths(spoken, patterns, which, pattern, spoken.line[which], metre, strain, likelihood)


def _bits(masks: Ints) -> Ints:
    return np.bitwise_count(masks).astype(np.int64)


def _word_end_costs(
    spoken: Pronunciations, which: Ints, patterns: Patterns, pattern: Ints
) -> Floats:
    ends, caesura = spoken.ends()[which], patterns.before("^")
    polysyllables = spoken.ends((spoken.outcome != Outcome.LOST) & (spoken.syllables > 1))[which]
    caesurae = ends & (caesura | patterns.weak_caesura)[pattern]
    costs = (
        NO_CAESURA * ((caesura[pattern] > 0) & (caesurae == 0))
        + NO_DIAERESIS * _bits(patterns.before("||")[pattern] & ~ends)
        + SPLIT_RESOLUTION * _bits(patterns.resolutions[pattern] & polysyllables)
    )
    if (bridges := patterns.before("~") & patterns.shapes).any():
        readings = spoken.readings
        joined = readings.is_one_of(readings.model.prosody.prepositives, spoken.reading)
        joined |= np.roll(
            readings.is_one_of(readings.model.prosody.postpositives, spoken.reading), -1
        )
        costs += BROKEN_BRIDGE * _bits(
            bridges[pattern] & polysyllables & ~spoken.ends(joined)[which]
        )
    return costs


def _licence_costs(
    spoken: Pronunciations, which: Ints, patterns: Patterns, pattern: Ints
) -> Floats:
    schemes, metre, readings = patterns.schemes, patterns.metre[pattern], spoken.readings
    between_words = spoken.licences & ~readings.licences[spoken.reading]
    lengthened = spoken.ends(between_words & BIT["metrical lengthening"] > 0)[which]
    costs = LENGTHENING_OFF_THE_BEAT * _bits(lengthened & ~patterns.ictus[pattern])

    log_odds = schemes.licence_log_odds
    for licence in np.flatnonzero(log_odds[:, patterns.metre].any(axis=1)):
        costs -= spoken.count(spoken.licences >> licence & 1 > 0)[which] * log_odds[licence, metre]

    if readings.model.prosody.hiatus_is_a_grecism:
        dactylic = schemes.dactylic[metre]
        grecisms = spoken.count(spoken.licences & BIT["hiatus"] > 0)[which]
        grecisms += patterns.total(schemes.named)[pattern] > 0  # a spondaic fifth foot
        costs -= GRECISMS_TOGETHER * np.maximum(grecisms - 1, 0) * dactylic
    return costs
