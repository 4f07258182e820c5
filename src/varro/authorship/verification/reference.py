"""An author's own contiguous passages of one length, among which a passage is ranked."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from varro.authorship.learning.history import FEWEST_WINDOWS, History, window_means
from varro.support.arrays import Array

_MOST_WINDOWS = 4000


class Reference:
    """Its methods take summaries: rows of ``History.measures``, then a share for each metre."""

    def __init__(self, history: History, author: str, metres: Collection[str], units: int) -> None:
        his = [block for block in history.blocks if block.author == author]
        self.metres = sorted({block.metre for block in his})
        self.metrical = history.metrical
        self.channels = history.measures.shape[1] - len(self.metrical) - 1
        # Elegy is set beside his elegy and epic beside his epic, where he wrote both.
        titles = list(dict.fromkeys(block.work for block in his))
        alike = [t for t in titles if {b.metre for b in his if b.work == t} == set(metres)]
        rows = history.rows(author, alike)
        self.alike = len(rows) >= FEWEST_WINDOWS * max(units, 1)
        rows = rows if self.alike else history.rows(author, titles)
        self.works = len(alike if self.alike else titles)
        metre = np.array([block.metre for block in history.blocks])[history.block[rows]]
        self._units = self.with_metres(history.measures[rows].astype(float), metre)
        self.size = max(min(units, len(rows) // FEWEST_WINDOWS), 1)
        self._starts = np.arange(0, len(rows) - self.size + 1, len(rows) // _MOST_WINDOWS + 1)
        self._work = np.array([block.work for block in history.blocks])[history.block[rows]]
        self.summaries = window_means(self._units, self._starts, self._starts + self.size)

    def with_metres(self, measures: Array, metre: Array) -> Array:
        return np.c_[measures, metre[:, None] == np.array(self.metres)]

    def scores(self, summaries: Array) -> Array:
        return summaries[..., : self.channels]

    def surprise(self, summaries: Array) -> Array:
        return summaries[..., self.channels]

    def _metrical(self, summaries: Array) -> tuple[Array, Array]:
        features, mix = np.split(summaries[..., self.channels + 1 :], [len(self.metrical)], -1)
        return features, mix

    @cached_property
    def _habits(self) -> tuple[Array, Array]:
        """His mean of each metrical feature in each metre, and the inverse of their covariance."""
        features, mix = self._metrical(self._units)
        means = mix.T @ features / np.maximum(mix.sum(0), 1)[:, None]
        residuals = features - mix @ means
        covariance = residuals.T @ residuals / len(residuals)
        return means, np.linalg.inv(covariance + 1e-3 * np.eye(len(covariance)))

    def metrical_rates(self, summary: Array) -> tuple[Array, Array]:
        """Each feature's rate in the passage, and what his habits would make it."""
        features, mix = self._metrical(summary)
        return features, mix @ self._habits[0]

    def distance_shares(self, summaries: Array) -> Array:
        """Each metrical feature's share of the squared Mahalanobis distance (Nagy 2021)."""
        gap = np.subtract(*self.metrical_rates(summaries))
        return self.size * gap * (gap @ self._habits[1])

    def distance(self, summaries: Array) -> Array:
        return self.distance_shares(summaries).sum(-1)

    def spread_within_works(self, weights: Array) -> float:
        """How far a window's weighted score strays from the usual one of its work."""
        combined, work = self.scores(self.summaries) @ weights, self._work[self._starts]
        strays = [combined[work == t] - np.median(combined[work == t]) for t in set(work)]
        return float(np.concatenate(strays).std())


def rank(values: Array, among: Array) -> Array:
    """The share of ``among`` that is no higher than each value."""
    return np.searchsorted(np.sort(among), values, "right") / len(among)
