"""A text's own habits where its metre leaves a choice.

Martial always begins a hendecasyllable with two longs and Catullus does not; Aristophanes resolves
far more than Aeschylus. Where the words allow either, the rest of the text is the best guide.
"""

from collections.abc import Iterable

import numpy as np

from varro.metre.metres.patterns import NOTHING, Schemes
from varro.metre.search.paths import Paths
from varro.support.arrays import Floats

PRIOR_LINES = 20  # how many of the text's lines the metre's own odds count for


def habit_log_odds(schemes: Schemes, weighed: Iterable[tuple[Paths, Floats]]) -> Floats:
    """How much likelier each filling of each element is, given the probabilities of some paths."""
    observed = PRIOR_LINES * schemes.probability
    for paths, probability in weighed:
        patterns = paths.patterns
        lines = np.bincount(paths.pattern, probability, len(patterns.codes))
        cell = patterns.metre[:, None], np.arange(patterns.fillings.shape[1]), patterns.fillings
        np.add.at(observed, cell, lines[:, None])
    observed[..., NOTHING] = 0
    shares = observed / (observed.sum(axis=2, keepdims=True) + 1e-9)
    log_odds = np.log(shares + 1e-300) + schemes.costs
    log_odds[..., NOTHING] = 0
    log_odds[schemes.dactylic] = 0  # the words settle those
    return log_odds
