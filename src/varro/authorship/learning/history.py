"""How each author's own text measures, unit by unit, against profiles that lack it.

This is what lets a passage be ranked among his passages of the same length without the texts.
"""

import re
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from varro.authorship.learning.blocks import cut
from varro.authorship.learning.counting import CountedWork
from varro.authorship.learning.profiles import Block, Profiles
from varro.authorship.learning.trials import LeftOut
from varro.authorship.learning.weights import Weights
from varro.features.tally import Units
from varro.features.traits import METRE, SOUND
from varro.models import ModelFile, pack_strings, unpack_strings
from varro.support.arrays import Array
from varro.text import Form

# Nagy's sixteen features of the hexameter, and their likes in other metres.
_METRICAL = re.compile(
    r"line:\w+ ((spondee|conflict of ictus and accent) in the (first|second|third|fourth) foot"
    r"|(strong |weak )?caesura in the (second|third|fourth) foot|bucolic diaeresis|elision"
    r"|(resolution in|long start to) the \w+ foot|pentameter ends in a disyllable)"
)
LOW_RANK = 0.01
FEWEST_WINDOWS = 4  # that do not overlap; where he has too little text, the windows are shorter
_CONTEXT_PRIOR = 20  # counts' worth of the language's own habits, behind each context of an author


@dataclass(frozen=True)
class History:
    blocks: Sequence[Block]
    metrical: Sequence[str]  # the features in the last columns of ``measures``
    block: Array  # of each unit, in reading order
    measures: Array  # units x (channels, then surprise, then metrical features)

    def without(self, blocks: Iterable[Block]) -> "History":
        dropped = set(blocks)
        kept = np.array([block not in dropped for block in self.blocks])[self.block]
        return replace(self, block=self.block[kept], measures=self.measures.compress(kept, axis=0))

    def rows(self, author: str, titles: Collection[str] | None = None) -> Array:
        his = [b.author == author and (titles is None or b.work in titles) for b in self.blocks]
        return np.flatnonzero(np.array(his)[self.block])

    def disowns(self, author: str, units: int, scores: Array, weights: Array) -> Array:
        """Which passages fall short of his own of that length, if he has several works."""
        rows = self.rows(author)
        if len({self.blocks[i].work for i in np.unique(self.block[rows]).tolist()}) < 2:
            return np.zeros(scores.shape[:-1], bool)
        size = max(min(units, len(rows) // FEWEST_WINDOWS), 1)
        first = np.arange(len(rows) - size + 1)
        own = window_means(self.measures[rows, : len(weights)].astype(float), first, first + size)
        return falls_short(scores, own, weights)

    def to_arrays(self) -> dict[str, Array]:
        table = np.c_[self.block, self.measures].T.astype("<f2")
        packed = np.frombuffer(zlib.compress(table.tobytes()), np.uint8)
        return {"history": packed, "history/metrical": pack_strings(self.metrical)}

    @classmethod
    def from_model(cls, model: ModelFile, profiles: Profiles) -> "History":
        metrical = unpack_strings(model.arrays["history/metrical"])
        table = np.frombuffer(zlib.decompress(model.arrays["history"].tobytes()), "<f2")
        table = table.reshape(len(profiles.channels) + len(metrical) + 2, -1)
        return cls(profiles.blocks, metrical, table[0].astype(int), table[1:].T.copy())


def falls_short(scores: Array, own: Array, weights: Array) -> Array:
    """Whether channels' scores are below all an author's ``own`` passages' when weighed together,
    or below nearly all in two channels. A continuator has his subject, but not his grammar."""
    low = scores < np.quantile(own, LOW_RANK, axis=0)
    return (scores @ weights < (own @ weights).min()) | (low.sum(-1) >= 2)


def window_means(values: Array, first: Array, stop: Array) -> Array:
    totals = np.cumsum(np.insert(values, 0, 0, axis=0), axis=0)
    return ((totals[stop] - totals[first]).T / np.maximum(stop - first, 1)).T


def record_history(form: Form, works: Sequence[CountedWork], texts: Iterable[LeftOut]) -> History:
    """``texts`` are the works, or their parts, each left out once."""
    blocks, places = cut(form, works)
    counts = works[0].units.counts
    features = counts[METRE].features if METRE in counts else ()
    metres = tuple(f"line:{block.metre} " for block in blocks)
    metrical = [name for name in features if _METRICAL.fullmatch(name) and name.startswith(metres)]
    measured = {
        text.number: measure(
            text.work.units, text.work.author, text.profiles, text.weights, metrical
        )
        for text in texts
    }
    block = np.concatenate(places)
    measures = np.vstack([measured[number] for number in sorted(measured)])[block >= 0]
    # A unit is mostly noise, so a coarse grid loses nothing of a window's mean, and compresses.
    step = 2.0 ** np.floor(np.log2(np.clip(measures.std(0) / 2, 2**-10, 1)))
    return History(blocks, metrical, block[block >= 0], np.round(measures / step) * step)


def measure(
    units: Units, author: str, profiles: Profiles, weights: Weights, metrical: Sequence[str]
) -> Array:
    """The columns of ``History.measures``, each as a mean over the unit's size."""
    scores = weights.score(units)[:, weights.authors.index(author)]
    bits = weights.channels[SOUND].align(units.counts[SOUND]) @ _surprise(profiles, author)
    totals = np.c_[scores, bits] / units.sizes[:, None]
    if not metrical:
        return totals
    columns = {name: column for column, name in enumerate(metrical)}
    return np.c_[totals, units.counts[METRE].over(columns).toarray()]


def _surprise(profiles: Profiles, author: str) -> Array:
    """For each run of four sounds, how many more bits its last costs in him than in all authors."""
    features, table = profiles.channels[SOUND]
    fours = [i for i, name in enumerate(features) if re.fullmatch("sounds:.{4}", name)]
    _, context = np.unique([features[i][:-1] for i in fours], return_inverse=True)
    everyone = table.sum(0)[fours] + 1
    his = table[[block.author == author for block in profiles.blocks]].sum(0)[fours]
    usual = everyone / np.bincount(context, everyone)[context]
    own = (his + _CONTEXT_PRIOR * usual) / (np.bincount(context, his)[context] + _CONTEXT_PRIOR)
    bits = np.zeros(len(features), np.float32)
    bits[fours] = np.log2(usual / own)
    return bits
