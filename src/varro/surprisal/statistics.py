"""The paper's correlations and its chi-square test, without the second that SciPy takes to load."""

import math

import numpy as np

from varro.support.arrays import Floats


def pearson(x: Floats, y: Floats) -> float:
    x, y = _complete(x, y)
    varies = len(x) > 2 and np.ptp(x) > 0 and np.ptp(y) > 0
    return float(np.corrcoef(x, y)[0, 1]) if varies else math.nan


def spearman(x: Floats, y: Floats) -> float:
    return pearson(*map(_ranks, _complete(x, y)))


def compare_shares(first: tuple[int, int], second: tuple[int, int]) -> tuple[float, float]:
    """Chi-square, with Yates's correction, and its p, for two counts each out of a total."""
    observed = np.array([[count, total - count] for count, total in (first, second)])
    expected = np.outer(observed.sum(1), observed.sum(0)) / observed.sum()
    if not expected.all():
        return math.nan, math.nan
    statistic = float(((abs(observed - expected) - 0.5).clip(0) ** 2 / expected).sum())
    return statistic, math.erfc(math.sqrt(statistic / 2))


def _complete(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    both = np.isfinite(x) & np.isfinite(y)
    return x[both], y[both]


def _ranks(values: Floats) -> Floats:
    _, value, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - ties / 2)[value]
