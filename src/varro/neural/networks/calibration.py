"""From a network's scores to probabilities and verdicts, by its record on lines held out.

A score is an author's logit less the mean of all the authors' logits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from varro.neural.encoding.blocks import STEP, Windows
from varro.support.arrays import Floats

Measured = TypeVar("Measured", "Calibration", "Record")

RELIABLE = 0.9  # the accuracy below which a length is too short
CONFIDENT = 0.95  # the probability that a verdict needs
# In standard deviations below the mean score of the leading author's own passages:
DOUBTFUL, FOREIGN = 2.0, 3.0


class Judgement(NamedTuple):
    probabilities: Floats
    shortfall: float  # of the leading author's score, in standard deviations
    reason: str | None  # why no author is named

    @property
    def leader(self) -> int:
        return int(self.probabilities.argmax())


@dataclass(frozen=True)
class Calibration:
    """What the validation block showed at one length."""

    lines: int
    accuracy: float  # with every author weighing the same
    scale: float  # turns scores into log probabilities
    usual: list[float]  # each author's mean score on his own passages
    spread: list[float]

    @classmethod
    def fit(cls, scores: Floats, windows: Windows) -> "Calibration":
        authors, count = windows.authors, scores.shape[1]
        weights = 1 / (count * np.bincount(authors)[authors])
        own = scores[np.arange(len(scores)), authors]
        usual = np.bincount(authors, own * weights) * count
        variance = np.bincount(authors, (own - usual[authors]) ** 2 * weights) * count
        separate = 1 + np.bincount(authors) * STEP / max(windows.length, STEP)  # passages
        variance *= (separate + 1) / (separate - 1)  # a new passage strays further than these
        # As in Platt's scaling, n separate passages support no more than (n + 1) / (n + 2).
        doubt = 1 / (separate.sum() + 2)
        targets = np.where(np.eye(count, dtype=bool), 1 - doubt, doubt / (count - 1))[authors]
        scales = np.geomspace(1e-3, 1e3, 241)
        losses = [-weights @ (targets * _log_softmax(s * scores)).sum(1) for s in scales]
        return cls(
            windows.length,
            float(weights @ (scores.argmax(1) == authors)),
            float(scales[np.argmin(losses)]),
            usual.tolist(),
            # A short work has few separate passages, so its spread leans on the others'.
            np.sqrt((variance + variance.mean()) / 2 + 1e-12).tolist(),
        )


def at_length(measured: Sequence[Measured], lines: int) -> Measured:
    """What was found at the greatest length that is no greater than ``lines``."""
    return [found for found in measured if found.lines <= lines][-1]


def shortest_reliable(calibrations: Sequence[Calibration]) -> int | None:
    return next((c.lines for c in calibrations if c.accuracy >= RELIABLE), None)


def judge(calibrations: Sequence[Calibration], scores: Floats, lines: int) -> Judgement:
    calibration = at_length(calibrations, lines)
    # Long passages are few, and their scale is modest for that reason alone. A passage may
    # always be trusted as far as a shorter one with the same scores.
    shorter = (c.scale for c in calibrations if c.lines <= lines and c.accuracy >= RELIABLE)
    probabilities = np.exp(_log_softmax(max(shorter, default=calibration.scale) * scores))
    leader = int(scores.argmax())
    shortfall = float(calibration.usual[leader] - scores[leader]) / calibration.spread[leader]
    if calibration.accuracy < RELIABLE:
        too_short = lines < (shortest_reliable(calibrations) or 0)
        return Judgement(probabilities, shortfall, "too-short" if too_short else "undecided")
    if shortfall > FOREIGN:
        return Judgement(probabilities, shortfall, "none-of-these")
    sure = probabilities[leader] >= CONFIDENT and shortfall <= DOUBTFUL
    return Judgement(probabilities, shortfall, None if sure else "undecided")


@dataclass(frozen=True)
class Record:
    """What the test block showed at one length."""

    lines: int
    windows: int
    accuracy: float  # of the leading author, with no abstention
    right: float
    wrong: float
    confusion: list[list[int]]  # by true author, then by leading author

    @classmethod
    def measure(
        cls, calibrations: Sequence[Calibration], scores: Floats, windows: Windows
    ) -> "Record":
        named = np.array([not judge(calibrations, s, windows.length).reason for s in scores])
        correct = scores.argmax(1) == windows.authors
        confusion = np.zeros((scores.shape[1],) * 2, int)
        np.add.at(confusion, (windows.authors, scores.argmax(1)), 1)
        shares = (float(share.mean()) for share in (correct, named & correct, named & ~correct))
        accuracy, right, wrong = shares
        return cls(windows.length, len(scores), accuracy, right, wrong, confusion.tolist())


def _log_softmax(scores: Floats) -> Floats:
    return scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
