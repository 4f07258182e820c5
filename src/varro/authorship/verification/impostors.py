"""The impostors method (Koppel and Winter 2014), with the authors' profiles as the documents."""

from collections.abc import Sequence

import numpy as np

from varro.authorship.evidence import Evidence
from varro.features.tally import members
from varro.support.arrays import Array

ROUNDS, SEED = 100, 0
_COMMONEST = 3000


class Lineup:
    """Some authors' counts. Each round draws half of the features and half of the impostors."""

    def __init__(self, counts: Array) -> None:
        self._common = np.argsort(-counts.sum(0), kind="stable")[:_COMMONEST]
        frequencies = self._frequencies(counts)
        self._mean = frequencies.mean(0)
        self._known = self._standard(frequencies)
        random = np.random.default_rng(SEED)
        self._halves = (random.random((len(self._common), ROUNDS)) < 0.5).astype(np.float32)
        self._called = random.random((len(counts), ROUNDS)).argsort(0) <= len(counts) / 2
        self._norms = np.sqrt(self._known**2 @ self._halves) + 1e-9

    def _frequencies(self, counts: Array) -> Array:
        counts = counts[..., self._common]
        return counts / np.maximum(counts.sum(-1, keepdims=True), 1)

    def _standard(self, frequencies: Array) -> Array:
        return (frequencies - self._mean) / np.sqrt(self._mean + 1e-6)

    def shares(self, passage: Array) -> Array:
        """For each author, the share of rounds in which he is nearest, by cosine."""
        likeness = self._known * self._standard(self._frequencies(passage)) @ self._halves
        likeness /= self._norms
        best = np.where(self._called, likeness, -np.inf).max(0)
        return (likeness >= best).mean(1)


def impostors_share(
    evidence: Evidence, channel: str, author: str, impostors: Sequence[str]
) -> float:
    profiles, names = evidence.panel.profiles, [author, *impostors]
    rows = np.array([names.index(b.author) if b.author in names else -1 for b in profiles.blocks])
    lineup = Lineup(members(rows, len(names)) @ profiles.channels[channel].table)
    found = evidence.units.counts[channel].matrix
    return float(lineup.shares(found.sum(0))[0])
