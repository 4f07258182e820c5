"""The one verdict: consistent, inconsistent or undecided."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from varro.authorship.learning.calibration import Trials
from varro.authorship.learning.history import falls_short
from varro.authorship.learning.trials import LENGTHS
from varro.authorship.learning.verdicts import SHORTEST, Rules
from varro.authorship.verification.reference import Reference, rank
from varro.support.arrays import Array

CONSISTENT, INCONSISTENT, UNDECIDED = "consistent", "inconsistent", "undecided"

_IMPOSTORS_PASSED, _GENUINE_REJECTED = 0.024, 0.035
_FAINTEST = 0.02  # whatever the impostors did, no lower probability is called consistent
_LOW = 0.05  # a rejected passage must also score below all but this share of his own
_EXTREME = 0.004  # a passage is not passed if a channel lags, or its metre strays, as rarely
_LAG = 0.3  # and a channel that lags by less than this is no disagreement
_ENOUGH_WORKS = 3
LEAST_POWER = 0.25


class Measured(NamedTuple):
    """What became of passages of one length, with their whole work left out."""

    length: float
    genuine: int
    genuine_consistent: float
    genuine_inconsistent: float
    impostors: int
    impostors_consistent: float
    impostors_inconsistent: float  # the power of the test


@dataclass(frozen=True)
class Limits:
    """Bounds on the author's probability, for each of ``LENGTHS``."""

    consistent_above: Sequence[float]
    inconsistent_below: Sequence[float]

    def at(self, length: float) -> tuple[float, float]:
        where = np.log(max(length, LENGTHS[0]))
        above, below = (
            float(np.exp(np.interp(where, np.log(LENGTHS), np.log(bounds))))
            for bounds in (self.consistent_above, self.inconsistent_below)
        )
        return above, below


def make_limits(trials: Trials, rules: Rules, impostor: Array) -> Limits:
    """``impostor`` (windows x authors) marks the authors of its genre that a stranger may claim."""
    probabilities = rules.calibration.probabilities(trials.scores, trials.length)
    own = probabilities[np.arange(len(probabilities)), trials.author]
    above, below = [], []
    for length in LENGTHS:
        windows = trials.length == length
        passed = np.quantile(probabilities[windows][impostor[windows]], 1 - _IMPOSTORS_PASSED)
        rejected = np.quantile(own[windows & ~trials.stranger], _GENUINE_REJECTED)
        above.append(max(float(passed), _FAINTEST))
        below.append(float(np.clip(rejected, 1e-9, above[-1] / 3)))
    return Limits(above, below)


class Doubts(NamedTuple):
    """For each passage, what stands in the way of passing it."""

    lagging: Array  # passages x channels: far lower than his own passages' other channels allow
    strays: Array  # its metre is further from his habits than nearly any passage of his
    lowest: Array  # it falls short of his passages, and he has several works


def doubts(reference: Reference, summaries: Array, length: float, rules: Rules) -> Doubts:
    weights = rules.calibration.weights(length)

    def lag(rows: Array) -> Array:
        scores = reference.scores(rows)
        return scores - (scores @ weights / weights.sum())[:, None]

    # The extreme tail of a few overlapping windows is unknown, so it is taken to be normal.
    own = lag(reference.summaries)
    floor = np.minimum(np.quantile(own, _EXTREME, axis=0), own.mean(0) - 3 * own.std(0))
    distances = np.sqrt(reference.distance(reference.summaries))
    ceiling = max(np.quantile(distances, 1 - _EXTREME), distances.mean() + 2.5 * distances.std())
    # One or two works do not show how far another may differ, which tells on a long passage.
    slack = 1 if reference.works >= _ENOUGH_WORKS else max(length, 1) ** 0.5
    strays = np.sqrt(reference.distance(summaries)) > slack * ceiling
    lowest = falls_short(
        reference.scores(summaries), reference.scores(reference.summaries), weights
    )
    lagging = lag(summaries) < slack * floor.clip(max=-_LAG)
    return Doubts(lagging, strays & reference.alike, lowest & (reference.works > 1))


def judge(
    reference: Reference,
    summaries: Array,
    probabilities: Array,
    length: float,
    rules: Rules,
    limits: Limits,
) -> Array:
    """Verdicts on passages of one length."""
    above, below = limits.at(length)
    weights = rules.calibration.weights(length)
    lagging, strays, lowest = doubts(reference, summaries, length, rules)
    ranks = rank(*(reference.scores(rows) @ weights for rows in (summaries, reference.summaries)))
    passed = (probabilities >= above) & ~lagging.any(1) & ~strays & ~lowest
    rejected = (probabilities <= below) & (ranks <= _LOW)
    verdicts = np.select([passed, rejected], [CONSISTENT, INCONSISTENT], UNDECIDED)
    return verdicts if length >= SHORTEST else np.full(len(verdicts), UNDECIDED)
