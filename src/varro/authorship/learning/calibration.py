"""From scores to probabilities and verdicts, fitted on works and authors that were left out.

An author's log-odds against "someone else" are a weighted sum of the channels' scores, less a bar.
Weights and bar grow with the length of the passage, but level off: past a few hundred lines the
doubt that is left is about how far one work differs from another, and more text does not mend it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from varro.support.arrays import Array

STRANGER_PRIOR = 0.25  # before any evidence, the chance that the author is not among the profiles
_HALF_WAY = np.array([0.25, 2.0])  # lengths, in standard windows, that give half the full weight
_PULL = 2e-4  # towards equal weights, which keeps any one channel from being dropped by chance


class Trials(NamedTuple):
    """Windows of text, scored by profiles that lack their work or their author."""

    scores: Array  # windows x authors x channels; NaN for an author who was left out
    length: Array  # in standard windows
    author: Array  # the true author's index
    work: Array
    first: Array  # the window's units in its work
    stop: Array

    @property
    def stranger(self) -> Array:
        return np.isnan(self.scores[np.arange(len(self.author)), self.author, 0])

    def where(self, kept: Array) -> "Trials":
        return Trials(*(column[kept] for column in self))


def _growth(length: ArrayLike) -> Array:
    length = np.asarray(length, float)[..., None]
    return length / (length + _HALF_WAY)


def _against_stranger(log_odds: Array) -> Array:
    log_odds = np.nan_to_num(log_odds, nan=-np.inf)
    return np.exp(log_odds - np.logaddexp(np.logaddexp.reduce(log_odds, -1, keepdims=True), 0))


@dataclass(frozen=True)
class Calibration:
    channel_weights: Sequence[Sequence[float]]  # growth curves x channels
    bar_weights: Sequence[float]  # a constant, then one a growth curve

    def weights(self, length: ArrayLike) -> Array:
        return _growth(length) @ np.array(self.channel_weights)

    def bar(self, length: ArrayLike) -> Array:
        return self.bar_weights[0] + _growth(length) @ np.array(self.bar_weights[1:])

    def log_odds(self, scores: Array, length: ArrayLike) -> Array:
        weighted = np.einsum("...ac,...c->...a", scores, self.weights(length))
        return weighted - self.bar(length)[..., None]

    def probabilities(self, scores: Array, length: ArrayLike, head_start: ArrayLike = 0) -> Array:
        """For each author. What is missing from 1 is the probability of someone else."""
        return _against_stranger(self.log_odds(scores, length) + head_start)


def head_start(candidates: Array) -> Array:
    """The log-odds that each author gains from being among the few whom a scholar has named.

    It is half of what sharing all the authors' prior among them would give: the named tend to be
    near the text in genre, and so are the likeliest to be mistaken for a stranger.
    """
    return candidates * np.log(candidates.shape[-1] / candidates.sum(-1, keepdims=True)) / 2


def trial_weights(trials: Trials) -> Array:
    """Every length counts alike, and a prolific author by the square root of his bulk."""
    weight = np.zeros(len(trials.author))
    for length in np.unique(trials.length):
        for stranger, prior in ((True, STRANGER_PRIOR), (False, 1 - STRANGER_PRIOR)):
            rows = (trials.length == length) & (trials.stranger == stranger)
            share = np.bincount(trials.author[rows])[trials.author[rows]] ** -0.5
            weight[rows] = prior * share / share.sum()
    return weight / weight.sum()


def calibrate(trials: Trials) -> Calibration:
    """Fit a conditional logit whose outside option is the stranger."""
    from scipy.optimize import minimize

    weight, growth = trial_weights(trials), _growth(trials.length)
    known = np.flatnonzero(~trials.stranger)
    shape = (len(_HALF_WAY), trials.scores.shape[-1])
    scores = np.nan_to_num(trials.scores)

    def unpack(parameters: Array) -> Calibration:
        channels, bar = np.split(parameters, [np.prod(shape)])
        return Calibration(channels.reshape(shape).tolist(), bar.tolist())

    def loss(parameters: Array) -> tuple[float, Array]:
        calibration = unpack(parameters)
        error = calibration.probabilities(trials.scores, trials.length)
        truth = 1 - error.sum(1)
        truth[known] = error[known, trials.author[known]]
        error[known, trials.author[known]] -= 1
        error *= weight[:, None]
        uneven = np.array(calibration.channel_weights)
        uneven -= uneven.mean(1, keepdims=True)
        by_channel = growth.T @ np.einsum("wa,wac->wc", error, scores) + 2 * _PULL * uneven
        by_bar = -error.sum(1) @ np.c_[np.ones(len(growth)), growth]
        value = -weight @ np.log(np.maximum(truth, 1e-12)) + _PULL * (uneven**2).sum()
        return value, np.r_[by_channel.ravel(), by_bar]

    start = np.r_[np.ones(shape).ravel(), 2.0, np.ones(len(_HALF_WAY))]
    bounds = [(0, None)] * len(start)
    return unpack(minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x)
