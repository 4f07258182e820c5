"""The additive score: for each channel, a weight for each feature and author.

A unit of text scores the sum of its features' weights, and an offset for its metre that keeps the
metre itself from being evidence. A passage's score is exactly the mean of its units'.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from varro.authorship.learning.estimators import Design, RateTable
from varro.authorship.learning.profiles import STANDARD_WINDOW, Profiles
from varro.features.tally import Occurrences, Units
from varro.support.arrays import Array


@dataclass(frozen=True)
class ChannelWeights:
    features: Sequence[str]
    weights: Array  # features x authors
    offsets: Array  # metres x authors
    usual: Array  # metres x features: the rate in a unit, among all authors

    @cached_property
    def columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.features)}

    def align(self, found: Occurrences) -> csr_array:
        return found.matrix if found.features == self.features else found.over(self.columns)


@dataclass(frozen=True)
class Weights:
    authors: Sequence[str]
    metres: Sequence[str]
    channels: Mapping[str, ChannelWeights]

    def exposure(self, units: Units) -> Array:
        """Units x metres: each unit's size, under its metre if the profiles have that metre."""
        return ((units.metres[:, None] == np.array(self.metres)) * units.sizes[:, None]).astype(
            np.float32
        )

    def score(self, units: Units) -> Array:
        """Units x authors x channels. A unit in a metre that the profiles lack scores nothing."""
        exposure = self.exposure(units)
        scores = [
            channel.align(units.counts[name]) @ channel.weights + exposure @ channel.offsets
            for name, channel in self.channels.items()
        ]
        return np.stack(scores, -1) * (exposure.sum(1) > 0)[:, None, None]


def fit(profiles: Profiles) -> Weights:
    blocks, window = profiles.blocks, STANDARD_WINDOW[profiles.form]
    groups = [(block.author, block.metre) for block in blocks]
    design = Design(
        np.array([block.units / window for block in blocks], np.float32),
        _one_hot([block.author for block in blocks], profiles.authors),
        _one_hot([block.metre for block in blocks], profiles.metres),
        _one_hot(groups, list(dict.fromkeys(groups))),
    )
    channels, share = {}, profiles.bayes_share
    for name, (features, counts) in profiles.channels.items():
        table = RateTable(counts, design)
        weights, offsets = (
            (1 - share) * one + share * other
            for one, other in zip(table.ridge(), table.naive_bayes(), strict=True)
        )
        channels[name] = ChannelWeights(features, weights * window, offsets, table.usual / window)
    return Weights(profiles.authors, profiles.metres, channels)


def _one_hot(values: Sequence[Any], levels: Sequence[Any]) -> Array:
    return np.eye(len(levels), dtype=np.float32)[list(map(levels.index, values))]
