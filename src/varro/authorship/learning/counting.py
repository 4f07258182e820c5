"""From authors' texts to counts of their features, work by work."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from varro.authorship.learning.overlap import fingerprints
from varro.document import Document
from varro.features.observation import metre
from varro.features.tally import Tally, find, indicator
from varro.features.traits import channels
from varro.support.arrays import Array, Flags, Ints
from varro.text import Form, Passage

WORDS_IN_UNIT = 25  # of prose; a unit of verse is a line
_MOST_FEATURES = 4000  # of one trait


def units_in(size: float, form: Form) -> int:
    """How many units hold so many lines or words."""
    return round(size if form == "verse" else size / WORDS_IN_UNIT)


def unit_edges(passage: Passage, units: int = 1) -> Ints:
    """The words at which each so many units start, and the end of the last."""
    words = len(passage.word_ids)
    if passage.form == "verse":
        return np.r_[passage.line_starts[:-1:units], words]
    return np.r_[np.arange(0, words, units * WORDS_IN_UNIT), words]


def in_metres(text: Document, metres: Collection[str]) -> Flags:
    """For each word."""
    own = metre(text)
    return np.array([name in metres for name in own.names] + [False])[own.codes]


class Units(NamedTuple):
    """Some text's counts, unit by unit."""

    sizes: Array  # units x metres, in lines of verse or words of prose
    counts: dict[str, csr_array]  # for each trait, units x features
    fingerprints: Array  # one for each unit, or 0

    def take(self, rows: Array) -> "Units":
        counts = {trait: matrix[rows] for trait, matrix in self.counts.items()}
        return Units(self.sizes[rows], counts, self.fingerprints[rows])


Features = Mapping[str, Sequence[str]]  # for each trait, the names of its columns


def count_units(text: Document, borrowed: Flags, metres: Sequence[str]) -> tuple[Units, Features]:
    """Counts a text's own words in some metres. Units that have none are left out."""
    passage = text.passage
    tally, edges = Tally(text, in_metres(text, metres) & ~borrowed), unit_edges(passage)
    found = {trait: find(text, trait) for trait in channels(passage.language, passage.form)}
    counts = {trait: tally.count(its, edges) for trait, its in found.items()}
    prints = np.zeros(len(edges) - 1, np.uint32)
    unit = np.repeat(np.arange(len(prints)), np.diff(edges))
    np.maximum.at(prints, unit, fingerprints(passage) * ~borrowed)
    units = Units(tally.sizes(metres, edges), counts, prints)
    features = {trait: its.features for trait, its in found.items()}
    return units.take(np.flatnonzero(units.sizes.any(1))), features


def in_common_columns(
    texts: Iterable[tuple[Units, Features]], fewest: int, wanted: Features | None = None
) -> tuple[list[Units], Features]:
    """Counts of the commonest features that occur ``fewest`` times, and of any ``wanted``."""
    columns: dict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(count().__next__))
    counted = []
    for units, features in texts:  # each text's own list of features is let go at once
        for trait, names in features.items():
            targets = np.fromiter(map(columns[trait].__getitem__, names), int, len(names))
            units.counts[trait] = units.counts[trait] @ indicator(targets, len(columns[trait]))
        counted.append(units)
    chosen = {}
    for trait, seen in columns.items():
        totals, names = np.zeros(len(seen)), list(seen)
        for units in counted:
            matrix = units.counts[trait]
            totals += np.bincount(matrix.indices, matrix.data, len(seen))
        order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
        is_kept = (np.arange(len(order)) < _MOST_FEATURES) & (totals[order] >= fewest)
        anyway = set((wanted or {}).get(trait, ()))
        kept = order[is_kept | np.array([names[i] in anyway for i in order.tolist()], bool)]
        targets = np.full(len(seen), -1)
        targets[kept] = np.arange(len(kept))
        chosen[trait], choose = [names[i] for i in kept.tolist()], indicator(targets, len(kept))
        for units in counted:
            units.counts[trait] = units.counts[trait] @ choose[: units.counts[trait].shape[1]]
    return counted, chosen


def join(books: Sequence[Units]) -> Units:
    sizes, counts, prints = zip(*books, strict=True)
    joined = {trait: vstack([its[trait] for its in counts], format="csr") for trait in counts[0]}
    return Units(np.vstack(sizes), joined, np.concatenate(prints))
