"""From authors' texts to counts of their features, work by work."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack

from varro.authorship.learning.overlap import fingerprints
from varro.features.tally import Occurrences, Units, indicator, tally
from varro.support.arrays import Array
from varro.support.cores import parallel_map
from varro.text import Form, Passage
from varro.text.packed import PackedWork

Authors = Mapping[str, Mapping[str, Sequence[Passage]]]  # by author, then by work

WORDS_IN_UNIT = 25
_SECONDS_A_WORD = 2e-5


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
    books = [book for *_, its in works for book in its]
    parcels = {work: PackedWork(work) for work in dict.fromkeys(book.work for book in books)}
    tasks = [(parcels[book.work], book.start, book.stop) for book in books]
    seconds = _SECONDS_A_WORD * sum(len(book.word_ids) for book in books)
    columns: dict[str, _Columns] = {}
    found = [
        _renumber(*book, columns) for book in parallel_map(_count_book, tasks, "Counting", seconds)
    ]
    in_turn = iter(found)
    counted = [
        _join(author, title, list(islice(in_turn, len(its))), columns)
        for author, title, its in works
    ]
    for channel, seen in columns.items():
        matrices = [work.units.counts[channel].matrix for work in counted]
        totals = np.zeros(len(seen))
        for matrix in matrices:
            totals += np.bincount(matrix.indices, matrix.data, len(seen))
        common = {name for name, total in zip(seen, totals, strict=True) if total >= fewest}
        features = sorted(common | seen.keys() & set((wanted or {}).get(channel, ())))
        kept = np.array([seen[name] for name in features], int)
        for work, matrix in zip(counted, matrices, strict=True):
            work.units.counts[channel] = Occurrences(features, matrix[:, kept])
    return counted


def _count_book(task: tuple[PackedWork, int, int]) -> tuple[Units, Array]:
    packed, start, stop = task
    found = tally(Passage(packed.unpack(), start, stop), WORDS_IN_UNIT)
    prints = np.zeros(len(found.units.sizes), np.uint32)
    np.maximum.at(prints, found.unit_of_word, fingerprints(found.text.passage))
    return found.units, prints


def _renumber(units: Units, prints: Array, columns: dict[str, _Columns]) -> tuple[Units, Array]:
    """A book's counts in the columns of all, so that its own list of features can be let go."""
    for channel, (features, matrix) in units.counts.items():
        seen = columns.setdefault(channel, _Columns())
        targets = np.fromiter(map(seen.__getitem__, features), int)
        units.counts[channel] = Occurrences((), matrix @ indicator(targets, len(seen)))
    return units, prints


def _join(
    author: str, title: str, books: Sequence[tuple[Units, Array]], columns: dict[str, _Columns]
) -> CountedWork:
    units, prints = zip(*books, strict=True)
    sizes, metres, counts = zip(*units, strict=True)
    joined = {}
    for channel, seen in columns.items():
        matrices = [book.pop(channel).matrix for book in counts]
        for matrix in matrices:
            matrix.resize(matrix.shape[0], len(seen))
        joined[channel] = Occurrences((), vstack(matrices, format="csr"))
    whole = Units(np.concatenate(sizes), np.concatenate(metres), joined)
    return CountedWork(author, title, whole, np.concatenate(prints))
