"""An author's own contiguous passages of one length, among which a passage is ranked."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from varro.authorship.learning.history import History, window_means
from varro.features.tally import members
from varro.support.arrays import Array, Flags
from varro.text.ragged import numbered

LOW_RANK = 0.01
DISAGREEING = 2  # so many low channels keep a text from passing
_FEWEST_WINDOWS = 4  # that do not overlap; where he has too little text, the windows are shorter
_ENOUGH_WINDOWS = 8  # likewise, for lying below them all to mean much
_MOST_WINDOWS = 4000
_MINOR_METRE = 0.1  # of a work's lines
_SHRINKAGE = 0.5  # of the covariance between his blocks, towards that of chance


class Reference:
    """Its methods take summaries: rows of ``History.measures``, then a share for each metre."""

    def __init__(self, history: History, metres: Collection[str], units: int) -> None:
        """``history`` is one author's."""
        self.metres, self.metrical = history.metres, history.metrical
        self.channels = history.measures.shape[1] - len(self.metrical) - 1
        titles, work = numbered(block.work for block in history.blocks)
        work, mix = work[history.block], np.eye(len(self.metres))[history.metre]
        # Elegy is set beside his elegy and epic beside his epic, where he wrote both.
        lines = members(work, len(titles)) @ mix
        used = lines > _MINOR_METRE * lines.sum(1, keepdims=True)
        rows = (used == np.isin(self.metres, list(metres))).all(1)[work]
        rows |= rows.sum() < _FEWEST_WINDOWS * max(units, 1)
        self._units = np.c_[history.measures, mix][rows]
        self._work, self._block = work[rows], history.block[rows]
        count = len(self._units)
        self.size = max(min(units, count // _FEWEST_WINDOWS), 1)
        self._starts = np.arange(0, count - self.size + 1, count // _MOST_WINDOWS + 1)
        self.summaries = window_means(self._units, self._starts, self._starts + self.size)

    def scores(self, summaries: Array) -> Array:
        return summaries[..., : self.channels]

    def surprise(self, summaries: Array) -> Array:
        return summaries[..., self.channels]

    def _metrical(self, summaries: Array) -> tuple[Array, Array]:
        features, mix = np.split(summaries[..., self.channels + 1 :], [len(self.metrical)], -1)
        return features, mix

    @property
    def is_ample(self) -> bool:
        """Whether he has enough text, in enough works, for a low rank to tell against a text."""
        return len(np.unique(self._work)) > 1 and len(self._units) >= _ENOUGH_WINDOWS * self.size

    def low_channels(self, scores: Array) -> Flags:
        """Those in which a text is below nearly all his passages, if he has enough to say."""
        ranks = (self.scores(self.summaries) <= scores).mean(0)
        return np.asarray((ranks < LOW_RANK) & self.is_ample)

    @cached_property
    def _habits(self) -> tuple[Array, Array]:
        return self._habits_in(np.ones(len(self._units), bool))

    def _habits_in(self, rows: Flags) -> tuple[Array, Array]:
        """His mean of each metrical feature in each metre, and the precision of a window's mean.

        A window varies by chance, less as it is longer; and as his works drift, which does not
        lessen. The drift is the covariance between his blocks, less that of chance.
        """
        features, mix = self._metrical(self._units[rows])
        means = mix.T @ features / np.maximum(mix.sum(0), 1)[:, None]
        residuals = features - mix @ means
        chance = residuals.T @ residuals / len(residuals) + 1e-3 * np.eye(len(self.metrical))
        _, block, lines = np.unique(self._block[rows], return_inverse=True, return_counts=True)
        of_blocks = members(block, len(lines)) @ residuals / lines[:, None]
        between = (of_blocks.T * lines @ of_blocks - (len(lines) - 1) * chance) / lines.sum()
        values, vectors = np.linalg.eigh(between)
        drift = vectors * values.clip(0) @ vectors.T
        # A few blocks show drift in only a few directions, so some is spread over them all.
        overall = np.trace(np.linalg.solve(chance, drift)) / max(len(chance), 1) * chance
        drift = (1 - _SHRINKAGE) * drift + _SHRINKAGE * overall
        return means, np.linalg.inv(chance / self.size + drift)

    def metrical_rates(self, summary: Array) -> tuple[Array, Array]:
        """Each feature's rate in the passage and in him, for each line of its own metre."""
        features, mix = self._metrical(summary)
        metre = [self.metres.index(feature.split()[0]) for feature in self.metrical]
        share = np.where(mix[metre] > 0, mix[metre], np.nan)
        return features / share, mix @ self._habits[0] / share

    def distance_shares(self, summaries: Array, rows: Flags | None = None) -> Array:
        """Each metrical feature's share of the squared Mahalanobis distance (Nagy 2021)."""
        features, mix = self._metrical(summaries)
        means, precision = self._habits if rows is None else self._habits_in(rows)
        gap = features - mix @ means
        return gap * (gap @ precision)

    def own_distances(self) -> Array:
        """Each of his passages from his other works, as a new text is; if he has several."""
        distances, work = self.distance_shares(self.summaries).sum(-1), self._work[self._starts]
        for title in np.unique(work).tolist():
            if (others := self._work != title).mean() >= 0.5:
                its = self.summaries[work == title]
                distances[work == title] = self.distance_shares(its, others).sum(-1)
        return distances

    def deviation_within_works(self, mix: Array) -> float:
        """How far a window's score strays from the usual one of its work."""
        total, work = self.scores(self.summaries) @ mix, self._work[self._starts]
        strays = [total[work == t] - np.median(total[work == t]) for t in np.unique(work)]
        return float(np.concatenate(strays).std())


def rank(value: float, among: Array) -> float:
    """The share of ``among`` that is no higher than a value."""
    return float(np.mean(among <= value))
