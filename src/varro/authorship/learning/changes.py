"""Finds where one part of a text is an author's and the rest is not."""

from typing import NamedTuple

import numpy as np

from varro.authorship.learning.calibration import Calibration
from varro.authorship.learning.counting import units_in
from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.authorship.learning.weights import Scores
from varro.support.arrays import Array, Flags
from varro.text import Form

_MOST_STEPS = 48
_SHORTEST_PART = 0.9  # standard windows
_DRIFT = 0.1  # how far one author's score moves within a work, however long its parts
_TWO_CHANGES = 0.85  # a run with two free ends has more chances to stand out, so counts for less
_HIS, _NOT_HIS = 0.5, 0.2  # probabilities


class Change(NamedTuple):
    start: int  # the steps that differ from the rest
    stop: int
    author: int  # who has either them or the rest
    deviations: float  # between his scores there and elsewhere


def units_in_step(units: int, form: Form) -> int:
    """A quarter of a standard window; or more, in a long text."""
    return max(units_in(STANDARD_WINDOW[form] / 4, form), -(-units // _MOST_STEPS))


def greatest_change(
    scores: Scores, lengths: Array, calibration: Calibration, authors: Flags
) -> Change | None:
    """Among all runs of steps, the one that differs most from the rest, by Welch's t.

    ``scores`` are the steps'. Only where one side is an author's, and the other is not his,
    is there a change of hand. The noise is von Neumann's estimate from successive differences,
    which a change hardly inflates.
    """
    reached = np.r_[0, np.cumsum(lengths)]
    start, stop = np.triu_indices(len(reached), 1)
    inside = reached[stop] - reached[start]
    wanted = (np.minimum(inside, reached[-1] - inside) >= _SHORTEST_PART) & (start > 0)
    start, stop, inside = start[wanted], stop[wanted], inside[wanted]
    if not len(start):
        return None
    sides, step = np.array([inside, reached[-1] - inside]), np.arange(len(lengths))
    within = (step >= start[:, None]) & (step < stop[:, None])
    shares = (np.array([within, ~within]) * lengths / sides[..., None]).astype(np.float32)
    means = Scores(*(np.tensordot(shares, values, 1) for values in scores))
    probabilities = calibration.probabilities(means, sides)
    disagree = (probabilities.max(0) >= _HIS) & (probabilities.min(0) <= _NOT_HIS) & authors
    pairs = 1 / (1 / lengths[1:].clip(1e-9) + 1 / lengths[:-1].clip(1e-9))
    variance = pairs @ np.diff(scores.total, axis=0) ** 2 / len(pairs)
    error = np.sqrt(np.outer((1 / sides).sum(0), variance) + _DRIFT**2)
    deviations = np.where(disagree, abs(means.total[0] - means.total[1]) / error, 0)
    deviations[stop < len(lengths)] *= _TWO_CHANGES
    run, author = np.unravel_index(deviations.argmax(), deviations.shape)
    found = Change(int(start[run]), int(stop[run]), int(author), float(deviations[run, author]))
    return found if found.deviations else None
