"""The additive score: for each trait, a weight for each feature and author.

A text scores the sum of its features' weights, and an offset for its metres that keeps the metre
itself from being evidence. So a passage's score is exactly the mean of its words' or lines'.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from varro.authorship.learning.profiles import Profiles
from varro.authorship.learning.ridge import Design, Ridge
from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.features.traits import channels
from varro.support.arrays import Array, Flags, Ints
from varro.text.ragged import numbered

_UNIT_FLOOR = 1.5  # keeps a thin profile's faint score, and its noise, from being magnified
_USUAL_SCATTER = 0.12  # of a standard window's scores for those who did not write it
_WEAKEST = 0.25  # the weakest channel's part in a likeness
# A trait counts once, unless the trials showed that it adds much to the others, or little.
_IMPORTANCE = {
    **dict.fromkeys(("function word", "placed part of speech", "hiatus"), 3.0),
    **dict.fromkeys(("feet", "cadence"), 2.0),
    **dict.fromkeys(("shape", "elided", "initials", "ending", "agreement"), 0.25),
    **dict.fromkeys(("part of speech", "two parts of speech"), 0.25),
}
_GENRE_TRAITS = ("function word", "stem")


class Scores(NamedTuple):
    """Of one text or many. An author's own text scores nearly 1, and others' about 0."""

    channels: Array  # ... x authors x channels
    total: Array  # ... x authors: a weighted mean of the channels
    clarity: Array  # ... x authors: what each one's scores were divided by

    @property
    def likeness(self) -> Array:
        """The total, less what marks a stranger: a lagging channel, and wild scores all round."""
        return (self.total - self.lag) * self.gain[..., None]

    @property
    def lag(self) -> Array:
        return _WEAKEST * (self.total - self.channels.min(-1))

    @property
    def gain(self) -> Array:
        """A milder form of T-norm (Auckenthaler, Carey and Lloyd-Thomas 2000)."""
        others = np.sort(self.total, -1)[..., :-1]
        return np.asarray(np.sqrt(_USUAL_SCATTER / others.std(-1).clip(_USUAL_SCATTER / 3)))


@dataclass(frozen=True)
class Weights:
    authors: Sequence[str]
    channels: Sequence[str]
    channel: Mapping[str, int]  # of each trait
    usual: Mapping[str, Array]  # for each trait, metres x features: the rate in a standard window
    weights: Mapping[str, Array]  # for each trait, features x authors
    offsets: Array  # metres x authors x channels
    mix: Array  # authors x channels: each channel's part in the total
    clarity: Array  # how far each author's own text stands above the noise, with the floor

    def sums(self, counts: Callable[[str], csr_array], sizes: Array) -> Array:
        """Stretches x authors x channels, from each trait's counts and each metre's size."""
        sums = np.tensordot(sizes.astype(np.float32), self.offsets, 1)
        for trait, weights in self.weights.items():
            sums[..., self.channel[trait]] += counts(trait) @ weights
        return sums

    def scores(self, sums: Array, size: Array | float) -> Scores:
        means = sums / np.maximum(size, 1e-9)[..., None, None]
        total = (means * self.mix).sum(-1)
        return Scores(means, total, np.broadcast_to(self.clarity, total.shape))


class Scorer:
    """A ridge for each trait, whose score is in deviations of its own noise."""

    def __init__(self, profiles: Profiles) -> None:
        self.profiles, self.authors = profiles, profiles.authors
        of_trait = channels(profiles.language, profiles.form)
        traits = [t for t in of_trait if t in profiles.traits and profiles.traits[t].features]
        self.channels, channel = numbered(map(of_trait.__getitem__, traits))
        self._channel = dict(zip(traits, channel.tolist(), strict=True))
        design = _design(profiles)
        self.ridges = {trait: Ridge(profiles.traits[trait].table, design) for trait in traits}
        self._solutions = [ridge.solve(np.arange(0)) for ridge in self.ridges.values()]
        by_channel = np.eye(len(self.channels), dtype=np.float32)[channel]
        by_channel *= np.array([[_IMPORTANCE.get(trait, 1)] for trait in traits], np.float32)
        self._importance = by_channel.sum(0)  # of each channel
        self._within_channel = by_channel / self._importance  # traits x channels

    def weights(self, without: Flags | None = None) -> Weights:
        solutions = self._solutions
        if without is not None and without.any():
            solutions = [ridge.solve(np.flatnonzero(without)) for ridge in self.ridges.values()]
        unit, mix, clarity = self._units(np.array([solution.own for solution in solutions]))
        factors = self._within_channel[:, None] / unit  # traits x authors x channels
        window = STANDARD_WINDOW[self.profiles.form]
        weights = {
            trait: solution.weights * (window * factor.sum(1))
            for trait, solution, factor in zip(self.ridges, solutions, factors, strict=True)
        }
        offsets = np.einsum("tma,tac->mac", [solution.offsets for solution in solutions], factors)
        usual = {trait: ridge.usual for trait, ridge in self.ridges.items()}
        names = self.authors, self.channels, self._channel
        return Weights(*names, usual, weights, offsets, mix, clarity)

    def left_out(self, blocks: Flags, without: Flags, authors: Ints) -> Scores:
        """What some blocks score for some authors, when they are left out with other blocks."""
        rows = np.flatnonzero(blocks), np.flatnonzero(without & ~blocks)
        found = np.array([ridge.predict(*rows, authors) for ridge in self.ridges.values()])
        unit, mix, clarity = self._units(found[:, 1])
        means = found[:, 0].T @ self._within_channel / unit
        return Scores(means, (means * mix).sum(-1), clarity)

    def _units(self, own: Array) -> tuple[Array, Array, Array]:
        """Each author's unit of score in each channel, its part in his total, and its mean."""
        unit = (own.T @ self._within_channel).clip(0) + _UNIT_FLOOR
        mix = unit * self._importance
        return unit, mix / mix.sum(1, keepdims=True), mix.sum(1) / self._importance.sum()


def genre_scorer(profiles: Profiles) -> Scorer:
    """Its authors are the genres, and its blocks those whose genre is known."""
    traits = {trait: profiles.traits[trait] for trait in _GENRE_TRAITS}
    known = replace(profiles, traits=traits).without(profiles.genre_of_block == "")
    blocks = [block._replace(author=block.genre) for block in known.blocks]
    return Scorer(replace(known, blocks=blocks))


def _design(profiles: Profiles) -> Design:
    author = profiles.author_of_block
    in_background = np.isin(author, list(profiles.background))
    background = np.full(len(author), -1)
    background[in_background] = numbered(author[in_background].tolist())[1]
    return Design(
        profiles.windows.astype(np.float32),
        (profiles.sizes / profiles.sizes.sum(1, keepdims=True)).astype(np.float32),
        (author[:, None] == np.array(profiles.authors)).astype(np.float32),
        background,
    )
