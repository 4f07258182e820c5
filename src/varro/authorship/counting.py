"""From authors' texts to counts of their features, work by work."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from varro.authorship.overlap import fingerprints
from varro.authorship.tally import Occurrences, Tally, Units, indicator, tally
from varro.progress import track
from varro.text import Form, Passage

Array = NDArray[Any]
Authors = Mapping[str, Mapping[str, Sequence[Passage]]]  # by author, then by work

WORDS_IN_UNIT = 25


def units_in(size: int, form: Form) -> int:
    """How many units of a counted work hold so many lines or words."""
    return size if form == "verse" else round(size / WORDS_IN_UNIT)


class CountedWork(NamedTuple):
    author: str
    title: str
    units: Units
    fingerprints: Array  # one for each unit, or 0

    def take(self, rows: Array) -> "CountedWork":
        return self._replace(units=self.units.take(rows), fingerprints=self.fingerprints[rows])


class _Columns(dict[str, int]):
    """Gives each new feature the next column."""

    def __missing__(self, feature: str) -> int:
        self[feature] = len(self)
        return self[feature]


def count_works(
    authors: Authors, fewest: int, wanted: Mapping[str, Collection[str]] | None = None
) -> list[CountedWork]:
    """Counts of the features that occur ``fewest`` times in all, or are ``wanted`` anyway."""
    works = [(author, *work) for author, own in authors.items() for work in own.items()]
    columns: dict[str, _Columns] = {}
    counted = [_count_work(*work, columns) for work in track(works, "Counting")]
    for channel, seen in columns.items():
        matrices = [work.units.counts[channel].matrix for work in counted]
        totals = np.zeros(len(seen))
        for matrix in matrices:
            totals += np.bincount(matrix.indices, matrix.data, len(seen))
        common = {name for name, total in zip(seen, totals, strict=True) if total >= fewest}
        features = sorted(common | seen.keys() & set((wanted or {}).get(channel, ())))
        kept = np.array([seen[name] for name in features], int)
        for work, matrix in zip(counted, matrices, strict=True):
            matrix.resize(matrix.shape[0], len(seen))
            work.units.counts[channel] = Occurrences(features, matrix[:, kept])
    return counted


def _count_work(
    author: str, title: str, books: Sequence[Passage], columns: dict[str, _Columns]
) -> CountedWork:
    tallies = [tally(book, WORDS_IN_UNIT) for book in books]
    sizes, metres, counts = zip(*(found.units for found in tallies), strict=True)
    joined = {}
    for channel in counts[0]:
        seen = columns.setdefault(channel, _Columns())
        own = [book[channel] for book in counts]
        targets = [np.fromiter(map(seen.__getitem__, features), int) for features, _ in own]
        moved = [
            book.matrix @ indicator(to, len(seen)) for book, to in zip(own, targets, strict=True)
        ]
        joined[channel] = Occurrences((), vstack(moved, format="csr"))
    prints = np.concatenate([_unit_fingerprints(found) for found in tallies])
    return CountedWork(
        author, title, Units(np.concatenate(sizes), np.concatenate(metres), joined), prints
    )


def _unit_fingerprints(found: Tally) -> Array:
    prints = np.zeros(len(found.units.sizes), np.uint32)
    np.maximum.at(prints, found.unit_of_word, fingerprints(found.text.passage))
    return prints
