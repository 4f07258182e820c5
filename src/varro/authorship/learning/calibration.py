"""From scores to probabilities, fitted on works and authors that were left out.

An author's log-odds against "someone else" are his likeness times a slope, less a bar. Both grow
with the length of the passage, but level off: past a few hundred lines the doubt that is left is
about how far one work differs from another, and more text does not mend it. The slope is
steeper for an author whose profile is clear, since strangers come near him less often.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from varro.authorship.learning.trials import Trials
from varro.authorship.learning.weights import Scores
from varro.support.arrays import Array

STRANGER_PRIOR = 0.25  # before any evidence, the chance that the author is not among the profiles
_HALF_WAY = np.array([0.25, 2.0])  # lengths, in standard windows, that give half the full slope
_PULL = 1e-5  # towards no slope, which keeps it finite where the trials are few and all right


def _growth(length: ArrayLike) -> Array:
    length = np.asarray(length, float)[..., None]
    return length / (length + _HALF_WAY)


@dataclass(frozen=True)
class Calibration:
    slope_weights: Sequence[float]  # one for each growth curve
    bar_weights: Sequence[float]  # a constant, then likewise
    clarity_weight: float

    def slope(self, length: ArrayLike) -> Array:
        return _growth(length) @ np.array(self.slope_weights)

    def bar(self, length: ArrayLike) -> Array:
        return self.bar_weights[0] + _growth(length) @ np.array(self.bar_weights[1:])

    def emphasis(self, scores: Scores | Trials) -> Array:
        """What each author's slope is multiplied by."""
        return 1 + self.clarity_weight * scores.clarity

    def probabilities(
        self, scores: Scores | Trials, length: ArrayLike, head_start: ArrayLike = 0
    ) -> Array:
        """For each author. What is missing from 1 is the probability of someone else."""
        slopes = self.emphasis(scores) * self.slope(length)[..., None]
        log_odds = scores.likeness * slopes - self.bar(length)[..., None] + head_start
        log_odds = np.nan_to_num(log_odds, nan=-np.inf)
        highest = log_odds.max(-1, keepdims=True).clip(0)
        odds = np.exp(log_odds - highest)
        return odds / (odds.sum(-1, keepdims=True) + np.exp(-highest))


def head_start(candidates: int, everyone: int) -> float:
    """The log-odds that an author gains from being among the few whom a scholar has named.

    It is half of what sharing all the authors' prior among them would give: the named tend to be
    near the text in genre, and so are the likeliest to be mistaken for a stranger.
    """
    return float(np.log(everyone / candidates) / 2)


def trial_weights(trials: Trials) -> Array:
    """Every length counts alike, and a prolific author by the square root of his bulk."""
    weight = np.zeros(len(trials.author))
    for length in np.unique(trials.length):
        for stranger, prior in ((True, STRANGER_PRIOR), (False, 1 - STRANGER_PRIOR)):
            rows = (trials.length == length) & (trials.stranger == stranger)
            _, author, bulk = np.unique(
                trials.author[rows], return_inverse=True, return_counts=True
            )
            weight[rows] = prior * bulk[author] ** -0.5 / np.sqrt(bulk).sum()
    return weight / weight.sum()


def calibrate(trials: Trials) -> Calibration:
    """Fit a conditional logit (McFadden 1974) whose outside option is the stranger."""
    from scipy.optimize import minimize

    weight, growth = trial_weights(trials), _growth(trials.length)
    known = np.flatnonzero(~trials.stranger)
    scores = np.nan_to_num(trials.likeness)

    def unpack(parameters: Array) -> Calibration:
        slopes, bars, clarity = np.split(parameters, [len(_HALF_WAY), -1])
        return Calibration(slopes.tolist(), bars.tolist(), clarity.item())

    def loss(parameters: Array) -> tuple[float, Array]:
        slopes, calibration = parameters[: len(_HALF_WAY)], unpack(parameters)
        error = calibration.probabilities(trials, trials.length)
        truth = 1 - error.sum(1)
        truth[known] = error[known, trials.column[known]]
        error[known, trials.column[known]] -= 1
        misfit = weight[:, None] * error * scores
        by_slope = growth.T @ (misfit * calibration.emphasis(trials)).sum(1) + 2 * _PULL * slopes
        by_clarity = growth @ slopes @ (misfit * trials.clarity).sum(1)
        by_bar = -(weight * error.sum(1)) @ np.c_[np.ones(len(growth)), growth]
        value = -weight @ np.log(np.maximum(truth, 1e-12)) + _PULL * slopes @ slopes
        return value, np.r_[by_slope, by_bar, by_clarity]

    start = np.array([8.0, 8.0, 3.0, 2.0, 2.0, 0.1])
    bounds = [(0, None)] * len(start)
    return unpack(minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-5).x)
