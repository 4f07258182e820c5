"""When to name an author and when to abstain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.authorship.calibration import Calibration, Trials, calibrate, head_start, trial_weights

Array = NDArray[Any]
Reason = Literal["too-short", "none-of-these", "undecided"]

# Lengths are in standard windows.
SHORTEST = 0.12  # below this no one is named: 8 lines, or 60 words
SHORT = 0.5  # below this, want of a verdict is put down to the length
_LOWEST = 0.6  # no one is named at a lower probability, whatever the trials allow
_MOST_WRONG, _MOST_STRANGERS, _MOST_DISOWNED = 0.018, 0.09, 0.02


class Verdict(NamedTuple):
    author: str | None
    reason: Reason | None


@dataclass(frozen=True)
class Rules:
    calibration: Calibration
    name_above: float  # the probability at which an author is named
    disown_below: float  # the candidates' total probability under which it is none of them

    def verdict(self, candidates: Sequence[str], probabilities: Array, length: float) -> Verdict:
        if probabilities.max() >= self.name_above and length >= SHORTEST:
            return Verdict(candidates[int(probabilities.argmax())], None)
        if length < SHORT:
            return Verdict(None, "too-short")
        return Verdict(
            None, "none-of-these" if probabilities.sum() < self.disown_below else "undecided"
        )

    def named(self, trials: Trials, candidates: Array | None = None) -> Array:
        """The author named for each window, or -1. ``candidates`` marks those who may be."""
        candidates = np.ones(trials.scores.shape[1], bool) if candidates is None else candidates
        lead = head_start(candidates)
        probabilities = (
            self.calibration.probabilities(trials.scores, trials.length, lead) * candidates
        )
        sure = (probabilities.max(1) >= self.name_above) & (trials.length >= SHORTEST)
        return np.where(sure, probabilities.argmax(1), -1)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Rules":
        return cls(Calibration(**saved["calibration"]), saved["name_above"], saved["disown_below"])


def make_rules(trials: Trials, allowance: float) -> Rules:
    """Calibrate, then set the lowest thresholds that keep errors in bounds on standard windows.

    ``allowance`` is the share of those bounds that may be used.
    """
    calibration = calibrate(trials)
    trials = trials.where(trials.length == 1)
    probabilities = calibration.probabilities(trials.scores, trials.length)
    weight, stranger, best = trial_weights(trials), trials.stranger, probabilities.max(1)
    wrong = np.where(probabilities.argmax(1) != trials.author, best, 0)

    def quantile(values: Array, among: Array, share: float) -> float:
        return np.quantile(values[among], share, weights=weight[among], method="inverted_cdf")

    name_above = max(
        _LOWEST,
        quantile(best, stranger, 1 - allowance * _MOST_STRANGERS),
        np.quantile(wrong[~stranger], 1 - allowance * _MOST_WRONG),
    )
    own = probabilities[np.arange(len(best)), trials.author]
    return Rules(calibration, float(name_above), float(quantile(own, ~stranger, _MOST_DISOWNED)))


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
        right = (named == trials.author)[known].mean().item()
        wrong = ((named >= 0) & (named != trials.author))[known].mean().item()
        fooled = strangers.mean().item() if len(strangers) else None
        rates.append(ErrorRates(length, int(known.sum()), right, wrong, fooled))
    return rates
