"""Cuts counted works into the blocks of a profile."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from varro.authorship.learning.counting import CountedWork
from varro.authorship.learning.profiles import STANDARD_WINDOW, Block, Counts, Profiles
from varro.features.tally import members
from varro.support.arrays import Array
from varro.text import Form

_BLOCK = 10  # standard windows
_FEWEST, _MOST = 4, 16  # blocks to an author: he must be comparable with himself


def cut(form: Form, works: Sequence[CountedWork]) -> tuple[list[Block], list[Array]]:
    """The blocks, and for each work the block of each unit: -1 for a metre's few stray lines."""
    bulk: Counter[str] = Counter()
    for work in works:
        bulk[work.author] += int(work.units.sizes.sum())
    blocks: list[Block] = []
    places = []
    for author, title, (sizes, metres, _), _ in works:
        size = np.clip(_BLOCK * STANDARD_WINDOW[form], bulk[author] / _MOST, bulk[author] / _FEWEST)
        stretches = np.array_split(np.arange(len(sizes)), max(round(sizes.sum() / size), 1))
        places.append(np.full(len(sizes), -1))
        for part, stretch in enumerate(stretches):
            for metre in np.unique(metres[stretch]).tolist():
                rows = stretch[metres[stretch] == metre]
                if len(rows) >= len(stretch) / 10:
                    places[-1][rows] = len(blocks)
                    blocks.append(Block(author, title, part, metre, int(sizes[rows].sum())))
    return blocks, places


def build_profiles(language: str, form: Form, works: Sequence[CountedWork]) -> Profiles:
    blocks, places = cut(form, works)
    channels = {
        name: Counts(features, np.zeros((len(blocks), len(features)), np.float32))
        for name, (features, _) in works[0].units.counts.items()
    }
    fingerprints = []
    for work, place in zip(works, places, strict=True):
        own = np.unique(place[place >= 0])
        in_block = members(place, len(blocks))[own]
        for name, (_, matrix) in work.units.counts.items():
            channels[name].table[own] = (in_block @ matrix).toarray()
        fingerprints += [np.trim_zeros(np.unique(work.fingerprints[place == b])) for b in own]
    return Profiles(language, form, blocks, channels, fingerprints)
