"""When to name an author and when to abstain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from varro.authorship.learning.calibration import Calibration, calibrate, trial_weights
from varro.authorship.learning.trials import LENGTHS, Trials, at_length
from varro.support.arrays import Array, Flags

Reason = Literal["too-short", "none-of-these", "undecided", "mixed", "borrowed", "circular"]

# Lengths are in standard windows.
SHORTEST = 0.12  # below this no one is named: 8 lines, or 60 words
SHORT = 0.5  # below this, want of a verdict is put down to the length
THIN = 5  # a profile of less may miss its own author, and so rejects no text
_LOWEST = 0.6  # no one is named at a lower probability, whatever the trials allow
_LOPSIDED = 4  # times the median channel's score; an author's own text very seldom reaches 3
_MOST_WRONG, _MOST_DISOWNED = 0.009, 0.02
# For each of ``LENGTHS``. A long text has evidence to spare, and its verdict is trusted more.
_MOST_STRANGERS = (0.03, 0.03, 0.03, 0.03, 0.02, 0.015, 0.01)
_FEWEST_STRANGERS = 60  # windows, for a period to have a limit of its own


@dataclass(frozen=True)
class Rules:
    calibration: Calibration
    name_above: Sequence[float]  # for each of ``LENGTHS``, the probability that names an author
    disown_below: float  # the candidates' total probability under which it is none of them

    def threshold(self, length: ArrayLike) -> Array:
        return at_length(self.name_above, length)

    def probabilities(self, trials: Trials, head_start: ArrayLike = 0) -> Array:
        return self.calibration.probabilities(trials, trials.length, head_start)

    def named(self, trials: Trials, candidates: Flags, head_start: ArrayLike = 0) -> Array:
        """The author named for each window, or -1."""
        best, probability = _likeliest(trials, self.probabilities(trials, head_start) * candidates)
        return np.where(probability >= self.threshold(trials.length), best, -1)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Rules":
        return cls(Calibration(**saved["calibration"]), saved["name_above"], saved["disown_below"])


def lopsided(scores: Array) -> Flags:
    """Whether one channel outweighs the rest, as when a poem is a metrical game."""
    return np.asarray(scores.max(-1) > _LOPSIDED * np.median(scores, -1))


def _likeliest(trials: Trials, probabilities: Array) -> tuple[Array, Array]:
    best, rows = probabilities.argmax(1), np.arange(len(probabilities))
    return best, probabilities[rows, best] * ~lopsided(trials.channels[rows, best])


def make_rules(trials: Trials, candidates: Flags, period: Array) -> Rules:
    """Calibrate, then set at each length the lowest threshold that keeps errors in bounds.

    ``period`` is each window's author's: the strangers of every period must be within the bound.
    """
    calibration = calibrate(trials)
    probabilities = calibration.probabilities(trials, trials.length) * candidates
    best, probability = _likeliest(trials, probabilities)
    thresholds = []
    for length, most_strangers in zip(LENGTHS, _MOST_STRANGERS, strict=True):
        known = (trials.length == length) & ~trials.stranger
        strangers = (trials.length == length) & trials.stranger
        groups = [strangers & (period == name) for name in np.unique(period)]
        groups = [strangers, *(group for group in groups if group.sum() >= _FEWEST_STRANGERS)]
        wrong = _limit((probability * (best != trials.column))[known], _MOST_WRONG)
        fooled = (_limit(probability[group], most_strangers) for group in groups)
        thresholds.append(max(_LOWEST, wrong, *fooled))
    own = probabilities[np.arange(len(best)), trials.column]
    usual = (trials.length == 1) & ~trials.stranger
    weights = trial_weights(trials)[usual]
    disown = np.quantile(own[usual], _MOST_DISOWNED, weights=weights, method="inverted_cdf")
    return Rules(calibration, thresholds, float(disown))


def _limit(probabilities: Array, share: float) -> float:
    """What only a share of them exceed."""
    return float(np.quantile(np.append(probabilities, 0), 1 - share))


class ErrorRates(NamedTuple):
    """What became of windows of one length that the profiles had not seen."""

    length: float
    windows: int
    right: float  # the rest are abstentions
    wrong: float
    strangers_named: float | None  # of windows whose author was left out altogether


def error_rates(trials: Trials, named: Array) -> list[ErrorRates]:
    rates = []
    for length in np.unique(trials.length[~trials.stranger]).tolist():
        known = (trials.length == length) & ~trials.stranger
        strangers = named[(trials.length == length) & trials.stranger] >= 0
        right = (named == trials.column)[known].mean().item()
        wrong = ((named >= 0) & (named != trials.column))[known].mean().item()
        fooled = strangers.mean().item() if len(strangers) else None
        rates.append(ErrorRates(length, int(known.sum()), right, wrong, fooled))
    return rates
