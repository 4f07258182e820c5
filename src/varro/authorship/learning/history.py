"""How each author's own text measures, unit by unit, against profiles that lack it.

This is what lets a passage be ranked among his passages of the same length without the texts.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from varro.authorship.learning.profiles import Block, Profiles
from varro.features.traits import LINE, SOUNDS
from varro.support.arrays import Array, Flags

# Nagy's sixteen features of the hexameter, and their likes in other metres.
_METRICAL = re.compile(
    r"\w+ ((spondee|conflict of ictus and accent) in the (first|second|third|fourth) foot"
    r"|(strong |weak )?caesura in the (second|third|fourth) foot|bucolic diaeresis|elision"
    r"|(resolution in|long start to) the \w+ foot|pentameter ends in a disyllable)"
)
_CONTEXT_PRIOR = 20  # counts' worth of the language's own habits, behind each context of an author


@dataclass(frozen=True)
class History:
    """Arrays with a row for each unit of the candidates' works, in reading order."""

    blocks: Sequence[Block]
    metres: Sequence[str]
    metrical: Sequence[str]  # the features in the last columns of ``measures``
    block: Array
    metre: Array
    measures: Array  # the channels' scores, then surprise, then the metrical features

    def of(self, author: str, blocks: Collection[Block]) -> "History":
        """His units in some blocks."""
        kept = np.array([b.author == author and b in blocks for b in self.blocks])[self.block]
        rows = {name: getattr(self, name)[kept] for name in ("block", "metre", "measures")}
        return replace(self, **rows)


def one_history(parts: Sequence[History]) -> History:
    rows = ((part.block, part.metre, part.measures) for part in parts)
    block, metre, measures = map(np.concatenate, zip(*rows, strict=True))
    return replace(parts[0], block=block, metre=metre, measures=measures)


def metrical_features(profiles: Profiles) -> list[str]:
    features = profiles.traits[LINE].features if LINE in profiles.traits else ()
    return sorted(f for f in features if _METRICAL.fullmatch(f) and f.split()[0] in profiles.metres)


def surprise_weights(profiles: Profiles, author: str, without: Flags | bool = False) -> Array:
    """For each run of four sounds, how many more bits its last costs in him than in all authors."""
    features, table = profiles.traits[SOUNDS]
    fours = [i for i, name in enumerate(features) if len(name) == 4]
    _, context = np.unique([features[i][:-1] for i in fours], return_inverse=True)
    everyone = table.sum(0, dtype=float)[fours] + 1
    his = table[profiles.by(author) > without].sum(0, dtype=float)[fours]
    usual = everyone / np.bincount(context, everyone)[context]
    own = (his + _CONTEXT_PRIOR * usual) / (np.bincount(context, his)[context] + _CONTEXT_PRIOR)
    bits = np.zeros(len(features), np.float32)
    bits[fours] = np.log2(usual / own)
    return bits


def window_means(values: Array, first: Array, stop: Array) -> Array:
    totals = np.cumsum(np.insert(values, 0, 0, axis=0), axis=0, dtype=float)
    return ((totals[stop] - totals[first]).T / np.maximum(stop - first, 1)).T
