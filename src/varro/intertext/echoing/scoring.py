"""The last step: a score for each pair of units, as a sum of parts that a reader can be told."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from varro.intertext.echoing.evidence import Evidence, Features
from varro.intertext.echoing.links import Source
from varro.intertext.echoing.retrieval import Candidates
from varro.support.arrays import Floats, Ints
from varro.text.ragged import stretches

TUNED = Path(__file__).with_name("tuned.json")  # written by training/echoes_weights.py
PARTS = ("exact", "pair", "words", "kin", "verse", "sound", "nearby")
EXACT = 100.0  # what an exact borrowing adds: more than all the other parts can
STRONG = 9.0
_NOTABLE = 6.5  # an echo from here up supports those near it
_NEAR_HERE, _NEAR_THERE = 32, 50  # units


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
        self.features |= _nearby(source, candidates, alone)
        self.parts = np.zeros((len(PARTS), len(candidates.ours)), np.float32)
        for name, values in self.features.items():
            self.parts[PARTS.index(name.partition(":")[0])] += weights[name] * values
        self.parts[PARTS.index("exact")] = EXACT * np.isin(candidates.keys, exact)
        self.total: Floats = self.parts.sum(axis=0)


def _nearby(source: Source, candidates: Candidates, scores: Floats) -> Features:
    """Echoes come in clusters: an imitator follows a scene. Each counts for at most one."""
    ours, theirs = candidates
    notable = np.flatnonzero(scores > _NOTABLE)
    support = ((scores[notable] - _NOTABLE) / (STRONG - _NOTABLE)).clip(max=1)
    # Each is filed under its own stretch of the text and the two beside it.
    keys = np.concatenate(
        [ours[notable] // _NEAR_HERE + n << 32 | theirs[notable] for n in range(3)]
    )
    order = np.argsort(keys)
    own = ours // _NEAR_HERE + 1 << 32 | theirs
    starts, stops = np.searchsorted(keys[order], [own - _NEAR_THERE, own + _NEAR_THERE + 1])
    pair = np.arange(len(ours)).repeat(stops - starts)
    which = order[stretches(starts, stops - starts)] % max(len(notable), 1)
    other, work = notable[which], source.segment.work_of(source.segment.unit_starts[theirs])
    here, there = abs(ours[other] - ours[pair]), abs(theirs[other] - theirs[pair])
    support = support[which] * (work[other] == work[pair])
    is_next = np.maximum(here, there) == 1
    in_scene = (here > 1) & (here <= _NEAR_HERE)
    return {
        "nearby: next line": np.bincount(pair, support * is_next, len(ours)).clip(max=1),
        "nearby: scene": np.log1p(np.bincount(pair, support * in_scene, len(ours)).clip(max=10)),
    }
