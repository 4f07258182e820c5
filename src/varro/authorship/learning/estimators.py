"""Two ways from a table of counts to linear weights, both solved in closed form.

Ridge regression finds what sets an author apart from every other at once, and so sees past genre
where there are many authors. Naive Bayes rewards what he has said and penalises what he never
says, which serves where there are few. Each is scaled so that an author's own text scores about 1
and others' about 0, and returns weights (features x authors) and offsets (metres x authors).
"""

from typing import NamedTuple

import numpy as np

from varro.support.arrays import Array

_RARE = 0.05  # added to a feature's rate in a standard window, so that the rarest do not shout
_BURSTINESS = 0.75  # how far to discount a feature that comes in bursts, as subject matter does
_SAMPLING_PENALTY, _BLOCK_PENALTY = 0.5, 0.04  # the ridge: for a block's smallness, and for any
_CLEAR = 3  # an author's own score is taken as at least this many times a window's noise


class Design(NamedTuple):
    """A row for each block."""

    size: Array  # in standard windows
    author: Array  # one-hot, as are the next two
    metre: Array
    group: Array  # an author's blocks in one metre


class RateTable:
    """One channel's counts, as rates in a standard window."""

    def __init__(self, counts: Array, design: Design) -> None:
        size, _, metre, group = self.design = design
        self.rates = counts / size[:, None]
        self.mean = counts.sum(0) / size.sum()
        self.usual = metre.T @ counts / (size @ metre)[:, None]
        self.group_counts, self.group_size = group.T @ counts, size @ group
        # How much more a feature varies within an author than chance would have it.
        squares = (
            np.einsum("bf,bf->f", counts, self.rates) - 1 / self.group_size @ self.group_counts**2
        )
        variance = squares / max(len(size) - len(self.group_size), 1)
        self.burstiness = np.maximum((variance + 0.01) / (self.mean + 0.01), 1)
        self.scale = (self.mean + _RARE) ** -0.5 * self.burstiness**-_BURSTINESS

    def ridge(self) -> tuple[Array, Array]:
        size, author, metre, _ = self.design
        rows = metre @ -self.usual
        rows += self.rates
        rows *= self.scale
        kernel = (rows @ rows.T).astype(float)  # blocks x blocks
        noise = (np.diag(kernel) * size).mean() or 1
        penalty = np.diag(_SAMPLING_PENALTY / size + _BLOCK_PENALTY)
        inverse = np.linalg.inv(kernel / noise + 1 + penalty)  # the 1 gives an intercept
        dual = inverse @ author
        weights = rows.T @ (dual / noise).astype(np.float32) * self.scale[:, None]

        left_out = author - dual / np.diag(inverse)[:, None]  # each block, predicted from the rest
        own = size @ (author * left_out) / (size @ author)
        # A thin profile has a faint score of its own, and scaling that up to 1 would magnify noise.
        unit = np.maximum(own, _CLEAR * np.sqrt(self.mean @ weights**2) + 1e-3).astype(np.float32)
        return weights / unit, (dual.sum(0).astype(np.float32) - self.usual @ weights) / unit

    def naive_bayes(self) -> tuple[Array, Array]:
        """Each author's Poisson log-likelihood against the average author's."""
        _, author, metre, group = self.design
        author, metre = ((group.T @ column > 0).astype(np.float32) for column in (author, metre))
        size = self.group_size[:, None]
        rates = self.group_counts / size
        average = metre.T @ rates / metre.sum(0)[:, None]
        found, expected = author.T @ self.group_counts, (author * size).T @ metre @ average
        ratio = (found + self.burstiness) / (expected + self.burstiness)
        weights = (np.log(ratio) / self.burstiness).T
        offsets = average @ ((1 - ratio) / self.burstiness).T
        # The mean squared distance of an author from the average, less its sampling noise.
        spread = (((rates - metre @ average) ** 2 - rates / size) @ self.scale**2).mean()
        unit = max(spread, 1)
        return weights / unit, offsets / unit + 0.5
