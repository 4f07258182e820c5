"""One trait's counts to linear weights, by ridge regression in its dual form.

It finds what sets each author apart from every other at once, and so sees past genre where there
are many. Leaving blocks out is a downdate of the kernel's inverse, which equals fitting anew.
"""

from typing import NamedTuple

import numpy as np

from varro.features.tally import members
from varro.support.arrays import Array, Flags, Ints

_RARE = 0.5  # added to a feature's rate in a standard window, so that the rarest do not shout
_BURSTINESS = 0.75  # how far to discount a feature that comes in bursts, as subject matter does
_FISHER = 0.25  # how far to favour one that varies more between authors than within them
_SAMPLING_PENALTY, _BLOCK_PENALTY = 0.15, 0.015  # the ridge: for a block's smallness, and for any
_METRE_VARIANCE = 0.1  # of a metre's offset beforehand, beside 1 for the offset of all
_FEWEST_COMPARISONS = 10  # of blocks by one author, to show how features vary


class Design(NamedTuple):
    """A row for each block."""

    size: Array  # in standard windows
    metres: Array  # blocks x metres: each one's share
    targets: Array  # blocks x classes, one-hot; a block may be in none
    background: Ints  # the number of a background block's author, or -1


class Solution(NamedTuple):
    """Scores are in deviations of a standard window's score from sampling alone."""

    weights: Array  # features x classes, for rates in a standard window
    offsets: Array  # metres x classes
    own: Array  # what each class's blocks score, each left out in turn


class _Fit(NamedTuple):
    """A column for each class, when some blocks are left out."""

    errors: Array  # on those blocks
    dual: Array
    base: Array  # what any text scores in each metre
    own: Array  # how much more the class's other blocks score, each left out in turn
    noise: Array  # infinite for a class that is gone, which thus scores 0


class Ridge:
    def __init__(self, counts: Array, design: Design) -> None:
        from scipy.linalg import lapack

        self._counts, self._design = counts, design
        size, metres, targets, _ = design
        rows = self._rates()
        self._penalty = _SAMPLING_PENALTY / size + _BLOCK_PENALTY
        self._prior = 1 + _METRE_VARIANCE * np.eye(metres.shape[1], dtype=np.float32)
        self.usual = self._by_metre(np.ones(len(size), bool)) @ rows  # metres x features
        rows -= metres @ self.usual
        self._scale = self._feature_scale(rows)
        rows *= self._scale
        kernel = rows @ rows.T
        self._magnitude = float((np.diag(kernel) * size).mean()) or 1.0
        self._kernel = kernel / self._magnitude
        system = self._kernel + metres @ self._prior @ metres.T  # which gives each metre an offset
        system[np.diag_indices_from(system)] += self._penalty
        factor, _ = lapack.spotrf(system.T, overwrite_a=True)
        upper, _ = lapack.spotri(factor, overwrite_c=True)
        self._inverse = upper + upper.T
        self._inverse[np.diag_indices_from(upper)] /= 2
        self._dual = self._inverse @ targets
        self._fitted = self._kernel @ self._dual
        self._weights = self._primal(self._dual)

    def _by_metre(self, kept: Flags) -> Array:
        """Metres x blocks: turns the kept blocks' values into each metre's mean.

        Metres that come together, as in a stanza, cannot be told apart, and get their common mean.
        """
        weighted = self._design.metres.T * (kept / self._penalty)
        gram = weighted @ self._design.metres + np.linalg.inv(self._prior)
        return np.linalg.solve(gram, weighted)

    def _rates(self) -> Array:
        return np.divide(self._counts, self._design.size[:, None], dtype=np.float32)

    def _feature_scale(self, deviations: Array) -> Array:
        """One over a Poisson count's deviation, adjusted by how the background's authors vary."""
        size, metres, _, author = self._design
        scale = ((metres.mean(0) @ self.usual).clip(0) + _RARE) ** -0.5
        weight = size * (author >= 0)
        freedom = np.count_nonzero(weight) - (author.max() + 1)
        if freedom < _FEWEST_COMPARISONS:
            return scale
        of_author = members(author, author.max() + 1).toarray() * weight
        bulk = of_author.sum(1)
        squared_means = (of_author @ deviations / bulk[:, None]) ** 2
        within = (weight @ deviations**2 - bulk @ squared_means) / int(freedom)
        mean = ((weight @ deviations + weight @ metres @ self.usual) / weight.sum()).clip(0)
        burstiness = np.maximum((within + 0.01) / (mean + 0.01), 1)
        between = squared_means.mean(0) * bulk.mean()
        fisher_ratio = (between + _RARE) / (np.maximum(within, mean) + _RARE)
        return scale * burstiness**-_BURSTINESS * fisher_ratio**_FISHER

    def _primal(self, dual: Array) -> Array:
        """Features x columns: the weights for some weighting of the blocks."""
        size, metres, *_ = self._design
        rates = self._counts.T.astype(np.float32) @ (dual / size[:, None])
        return (rates - self.usual.T @ (metres.T @ dual)) * (self._scale**2 / self._magnitude)[
            :, None
        ]

    def standardised(self, counts: Array, windows: Array) -> Array:
        """Other texts as rows like the kernel's. ``windows`` is their size in each metre."""
        deviations = (counts - windows @ self.usual) / windows.sum(1, keepdims=True)
        return deviations * (self._scale / self._magnitude**0.5)

    def solve(self, without: Ints) -> Solution:
        errors, dual, base, own, noise = self._downdate(without, slice(None))
        weights = self._weights
        if len(without):
            weights = weights - self._primal(self._inverse[without].T) @ errors
        offsets = self._prior @ (self._design.metres.T @ dual) - self.usual @ weights - base
        return Solution(weights / noise, offsets / noise, own / noise)

    def predict(self, blocks: Ints, without: Ints, classes: Ints) -> tuple[Array, Array]:
        """Some blocks' mean scores when they are left out with others, and the classes' own."""
        errors, _, base, own, noise = self._downdate(np.r_[blocks, without], classes)
        size, metres, targets, _ = (column[blocks] for column in self._design)
        scores = targets[:, classes] - errors[: len(blocks)] - metres @ base
        return size @ scores / size.sum() / noise, own / noise

    def _downdate(self, blocks: Ints, classes: Ints | slice) -> _Fit:
        """The inverse of a partitioned matrix, by its Schur complement."""
        columns = self._inverse[blocks].T
        corner = np.linalg.inv(columns[blocks])
        errors = corner @ self._dual[blocks][:, classes]
        dual, fitted = self._dual[:, classes] - columns @ errors, self._fitted[:, classes]
        if len(blocks):
            fitted = fitted - self._kernel @ columns @ errors
        diagonal = np.diag(self._inverse) - (columns @ corner * columns).sum(1)
        dual[blocks] = diagonal[blocks] = 0

        size, metres, targets, _ = self._design
        size, targets = size * (diagonal > 0), targets[:, classes]
        base, bulk = self._by_metre(diagonal > 0) @ targets, size @ targets
        # A block's error when it alone is left out is its dual over the diagonal (Allen's PRESS).
        left_out = 1 - dual / np.maximum(diagonal, 1e-9)[:, None] - metres @ base
        own = size @ (targets * left_out) / (bulk + 1e-9)
        noise = np.sqrt((dual * fitted).sum(0).clip(1e-4) / len(self._scale))
        return _Fit(errors, dual, base, own, np.where(bulk > 0, noise, np.inf))
