"""The last step: a score for each pair of units, as a sum of parts that a reader can be told."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from varro.intertext.echoing.evidence import Evidence
from varro.intertext.echoing.links import Source
from varro.intertext.echoing.retrieval import Candidates
from varro.support.arrays import Floats, Ints

TUNED = Path(__file__).with_name("tuned.json")  # written by training/echoes_weights.py
PARTS = ("exact", "pair", "words", "kin", "verse", "sound", "nearby")
EXACT = 100.0  # what an exact borrowing adds: more than all the other parts can
STRONG = 9.0
_NOTABLE = 6.5  # an echo from here up supports those near it
_MOST_SUPPORT = 10
_NEAR_HERE, _NEAR_THERE = 24, 50  # units


@cache
def tuned() -> Mapping[str, Any]:
    return json.loads(TUNED.read_bytes())


class Scores:
    """Of some candidates in one source."""

    def __init__(
        self, source: Source, candidates: Candidates, exact: Ints, weights: Mapping[str, float]
    ) -> None:
        """``exact`` has the keys of the candidates that share a borrowed run of words."""
        self.evidence = Evidence(source, candidates)
        self.features = self.evidence.features(weights)
        alone = np.sum([weights[name] * values for name, values in self.features.items()], axis=0)
        self.features["nearby: scene"] = _support_nearby(source, candidates, alone)
        self.parts = np.zeros((len(PARTS), len(candidates.ours)), np.float32)
        for name, values in self.features.items():
            self.parts[PARTS.index(name.partition(":")[0])] += weights[name] * values
        self.parts[PARTS.index("exact")] = EXACT * np.isin(candidates.keys, exact)
        self.total: Floats = self.parts.sum(axis=0)


def _support_nearby(source: Source, candidates: Candidates, scores: Floats) -> Floats:
    """Echoes come in clusters, for an imitator follows a scene. Each counts for at most one."""
    (ours, theirs), segment = candidates, source.segment
    notable = np.flatnonzero(scores > _NOTABLE)
    support = np.tile(((scores[notable] - _NOTABLE) / (STRONG - _NOTABLE)).clip(max=1), 3)
    work = segment.work_of(segment.unit_starts[theirs])
    limits = np.searchsorted(segment.unit_starts, segment.work_starts)
    first = np.maximum(theirs - _NEAR_THERE, limits[work])
    stop = np.minimum(theirs + _NEAR_THERE + 1, limits[work + 1])

    def around(stretch: Ints) -> Floats:
        """The support from a stretch of the text and the two beside it, near in the source."""
        keys = np.concatenate([stretch[notable] + n << 32 | theirs[notable] for n in range(3)])
        order, own = np.argsort(keys), stretch + 1 << 32
        before = np.append(0, np.cumsum(support[order]))
        return (
            before[keys[order].searchsorted(own | stop)]
            - before[keys[order].searchsorted(own | first)]
        )

    return np.log1p((around(ours // _NEAR_HERE) - around(ours)).clip(0, _MOST_SUPPORT))
