"""The impostors method (Koppel and Winter 2014), with the authors' profiles as the documents."""

from collections.abc import Sequence
from itertools import count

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


def impostors_share(evidence: Evidence, trait: str, author: str, impostors: Sequence[str]) -> float:
    profiles, places = evidence.panel.profiles, dict(zip([author, *impostors], count()))
    rows = np.array([places.get(block.author, -1) for block in profiles.blocks])
    lineup = Lineup(members(rows, len(places)) @ profiles.traits[trait].table)
    found = evidence.tally.count(evidence.found[trait], evidence.all_words)
    return float(lineup.shares(found.toarray()[0])[0])
