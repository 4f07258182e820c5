"""When to name an author and when to abstain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from varro.authorship.learning.calibration import (
    Calibration,
    Trials,
    calibrate,
    head_start,
    trial_weights,
)
from varro.support.arrays import Array

Reason = Literal["too-short", "none-of-these", "undecided"]

# Lengths are in standard windows.
SHORTEST = 0.12  # below this no one is named: 8 lines, or 60 words
SHORT = 0.5  # below this, want of a verdict is put down to the length
_LOWEST = 0.6  # no one is named at a lower probability, whatever the trials allow
_COMPLETE_ODDS = 0.1
_LOPSIDED = 4  # times the median channel's score; an author's own text very seldom reaches 3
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

    def named(self, trials: Trials, candidates: Array | None = None, prior: ArrayLike = 0) -> Array:
        """The author named for each window, or -1. ``candidates`` marks those who may be."""
        candidates = np.ones(trials.scores.shape[1], bool) if candidates is None else candidates
        lead = head_start(candidates) + prior
        probabilities = (
            self.calibration.probabilities(trials.scores, trials.length, lead) * candidates
        )
        sure = (probabilities.max(1) >= self.name_above) & (trials.length >= SHORTEST)
        best = probabilities.argmax(1)
        return np.where(sure & ~lopsided(trials.scores[np.arange(len(best)), best]), best, -1)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Rules":
        return cls(Calibration(**saved["calibration"]), saved["name_above"], saved["disown_below"])


def lopsided(scores: Array) -> Array:
    """Whether one channel outweighs the rest, as when a poem is a metrical game."""
    return scores.max(-1) > _LOPSIDED * np.median(scores, -1)


def make_rules(trials: Trials, allowance: float) -> Rules:
    """Calibrate, then set the lowest thresholds that keep errors in bounds on standard windows.

    ``allowance`` is the share of those bounds that may be used.
    """
    calibration = calibrate(trials)
    trials = trials.where(trials.length == 1)
    probabilities = calibration.probabilities(trials.scores, trials.length)
    own = probabilities[np.arange(len(probabilities)), trials.author]
    return Rules(
        calibration,
        max(_LOWEST, _safe_threshold(trials, probabilities, allowance)),
        _quantile(trials, own, ~trials.stranger, _MOST_DISOWNED),
    )


def prior_for_new_text(complete: Array, lead: float) -> Array:
    """Log-odds for a text that is in no profile: it is seldom by an author whose profile already
    holds his complete works. ``lead`` is what the others gain by that."""
    return lead + complete * np.log(_COMPLETE_ODDS)


def safe_lead(trials: Trials, rules: Rules, complete: Array, allowance: float) -> float:
    """The greatest lead that keeps errors in bounds, up to all that the complete authors lose."""
    trials = trials.where(trials.length == 1)

    def is_safe(lead: float) -> bool:
        prior = prior_for_new_text(complete, lead)
        probabilities = rules.calibration.probabilities(trials.scores, trials.length, prior)
        return _safe_threshold(trials, probabilities, allowance) <= rules.name_above

    leads = np.linspace(0, -np.log(np.where(complete, _COMPLETE_ODDS, 1).mean()), 21).tolist()
    return max(filter(is_safe, leads), default=0.0)


def _safe_threshold(trials: Trials, probabilities: Array, allowance: float) -> float:
    best = probabilities.max(1)
    wrong = np.where(probabilities.argmax(1) != trials.author, best, 0)
    return max(
        _quantile(trials, best, trials.stranger, 1 - allowance * _MOST_STRANGERS),
        float(np.quantile(wrong[~trials.stranger], 1 - allowance * _MOST_WRONG)),
    )


def _quantile(trials: Trials, values: Array, among: Array, share: float) -> float:
    weights = trial_weights(trials)[among]
    return float(np.quantile(values[among], share, weights=weights, method="inverted_cdf"))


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
