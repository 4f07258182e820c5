"""A text's own habits where its metre leaves a choice.

Martial always begins a hendecasyllable with two longs and Catullus does not; Aristophanes resolves
far more than Aeschylus. Where the words allow either, the rest of the text is the best guide.
"""

import numpy as np

from varro.metre.metres.automaton import Automaton
from varro.support.arrays import Floats, Ints

PRIOR_LINES = 20  # how many of the text's lines the metre's own odds count for


def habit_odds(automaton: Automaton, lines: Floats) -> Floats:
    """For each pattern, how much likelier it is in a text that has so many lines of each."""
    odds = np.ones(len(lines))
    for metre in np.unique(automaton.metre[lines > 0.01]):
        if automaton.metres[metre].dactyls:  # where the words settle nearly every foot
            continue
        pattern = np.flatnonzero(automaton.metre == metre)
        usual, found = np.exp(-automaton.costs[pattern]), lines[pattern]
        for filling in _fillings(automaton, pattern):
            expected = np.bincount(filling, usual)[filling]
            observed = np.bincount(filling, found)[filling] + PRIOR_LINES * expected
            odds[pattern] *= observed / (found.sum() + PRIOR_LINES) / expected
    return odds


def _fillings(automaton: Automaton, pattern: Ints) -> Ints:
    """For each element, what each pattern has there: 1 a short, 2 two shorts, 3 a long."""
    row, syllable = np.nonzero(automaton.places[pattern] >= 0)
    long = automaton.shapes[pattern[row]] >> automaton.lengths[pattern[row]] - 1 - syllable & 1
    element = automaton.places[pattern[row], syllable] >> 1
    fillings = np.zeros((element.max() + 1, len(pattern)), np.int64)
    np.add.at(fillings, (element, row), 1 + 2 * long)
    return fillings
