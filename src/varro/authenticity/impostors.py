"""The impostors method (Koppel and Winter 2014), with the authors' profiles as the documents."""

from collections.abc import Sequence

import numpy as np

from varro.authorship.evidence import Evidence
from varro.authorship.tally import indicator

ROUNDS, SEED = 100, 0
_COMMONEST = 3000


def impostors_share(
    evidence: Evidence, channel: str, author: str, impostors: Sequence[str]
) -> float:
    """In how many rounds, each on a random half of the features and impostors, he is nearest."""
    profiles, names = evidence.panel.profiles, [author, *impostors]
    table = profiles.channels[channel].table
    rows = np.array([names.index(b.author) if b.author in names else -1 for b in profiles.blocks])
    found = evidence.panel.weights.channels[channel].align(evidence.tally.units.counts[channel])
    counts = np.vstack([indicator(rows, len(names)).T @ table, found.sum(0)])
    counts = counts[:, np.argsort(-table.sum(0), kind="stable")[:_COMMONEST]]
    frequencies = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    frequencies /= frequencies[:-1].std(0) + frequencies[:-1].mean(0) / 10 + 1e-9
    known, passage = frequencies[:-1], frequencies[-1]

    random = np.random.default_rng(SEED)
    halves = random.random((len(passage), ROUNDS)) < 0.5
    likeness = np.minimum(known, passage) @ halves / (np.maximum(known, passage) @ halves + 1e-9)
    called = random.random((len(impostors), ROUNDS)).argsort(0) < max(len(impostors) // 2, 1)
    return float((likeness[0] > (likeness[1:] * called).max(0)).mean())
