"""The seven distances of R's stylo (Eder, Rybicki and Kestemont 2016)."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from varro.stylometry.table import FeatureTable, z_scores
from varro.support.arrays import Floats

DistanceName = Literal["delta", "argamon", "eder", "wurzburg", "cosine", "minmax", "simple"]


def _pairs(a: Floats, b: Floats, metric: str = "cityblock") -> Floats:
    from scipy.spatial.distance import cdist, pdist, squareform

    a_rows = np.ascontiguousarray(a)
    return squareform(pdist(a_rows, metric)) if a is b else cdist(a_rows, b, metric)


def _cosine(a: Floats, b: Floats) -> Floats:
    return np.nan_to_num(_pairs(a, b, "cosine"), nan=1).clip(0)  # a row of zeros has no direction


def _eder(a: Floats, b: Floats) -> Floats:
    n = a.shape[1]
    weights = (n - np.arange(1, n + 1) + 2) / n
    return _pairs(a * weights, b * weights)


def _minmax(a: Floats, b: Floats) -> Floats:
    """One less the sum of minima over the sum of maxima. The two sums differ by ``apart``."""
    apart = _pairs(a, b)
    return 2 * apart / (a.sum(axis=1)[:, None] + b.sum(axis=1) + apart).clip(1e-300)


class Distance(NamedTuple):
    title: str
    between: Callable[[Floats, Floats], Floats]
    standardised: bool  # on z-scores, rather than on the frequencies themselves

    def scale(self, table: FeatureTable, reference: slice = slice(None)) -> Floats:
        """The values that are compared. The ``reference`` rows set each feature's scale."""
        values = table.values
        if self.standardised:
            return z_scores(values, values[reference])
        # In mixed units, a sentence length would drown every rate.
        return values if table.ranked else values / values.mean(axis=0)

    def matrix(self, table: FeatureTable) -> Floats:
        scaled = self.scale(table)
        return self.between(scaled, scaled)


DISTANCES = {
    "delta": Distance("Burrows's Delta", lambda a, b: _pairs(a, b) / a.shape[1], True),
    "argamon": Distance(
        "Argamon's Delta", lambda a, b: _pairs(a, b, "euclidean") / a.shape[1], True
    ),
    "eder": Distance("Eder's Delta", _eder, True),
    "wurzburg": Distance("cosine Delta", _cosine, True),
    "cosine": Distance("cosine distance", _cosine, False),
    "minmax": Distance("min-max distance", _minmax, False),
    "simple": Distance("Eder's simple distance", lambda a, b: _pairs(a**0.5, b**0.5), False),
}
