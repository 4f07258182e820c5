"""Scores text with profiles that lack it: a part of a work, a whole work, or its author."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from varro.authorship.learning.counting import Units
from varro.authorship.learning.history import History, metrical_features, surprise_weights
from varro.authorship.learning.profiles import CountedWork, Profiles
from varro.authorship.learning.weights import Scorer, Weights
from varro.features.traits import LINE, SOUNDS
from varro.support.arrays import Array, Flags, Ints
from varro.support.progress import track

LENGTHS = (0.125, 0.25, 0.5, 1, 2, 4, 8)  # in standard windows
_MOST_WINDOWS = 6  # of one work and length; but every standard window of a known author is tried
_PARTS = 3


def at_length(values: Sequence[float], length: ArrayLike) -> Array:
    """From a value for each of ``LENGTHS``, that for any length."""
    return np.asarray(np.interp(np.log(np.maximum(length, LENGTHS[0])), np.log(LENGTHS), values))


class Trials(NamedTuple):
    """Windows of text, scored by profiles that lack their work or their author."""

    likeness: Array  # windows x authors; NaN for an author who was left out
    channels: Array  # these three as in ``Scores``
    total: Array
    clarity: Array
    length: Array  # in standard windows
    author: Array  # the true author's name
    column: Array  # his place among the authors, or -1 if he is a stranger to the profiles
    work: Array

    @property
    def stranger(self) -> Flags:
        return self.column < 0

    def where(self, kept: Array) -> "Trials":
        return Trials(*(column[kept] for column in self))


class LeftOut(NamedTuple):
    """Some units of a work, as scored by profiles that lack them."""

    number: int  # the work's
    author: str
    rows: Ints  # the units
    sizes: Array
    sums: Array  # units x authors x channels
    weights: Weights
    without: Flags  # the blocks that were left out
    present: Flags  # the authors who still have a profile


def leave_out(
    scorer: Scorer, works: Sequence[CountedWork], parts: Sequence[tuple[int, Ints]], without: Flags
) -> Iterator[LeftOut]:
    """Scores some units of some works without some blocks."""
    weights = scorer.weights(without)
    present = np.isin(scorer.authors, scorer.profiles.author_of_block[~without])
    for number, rows in parts:
        sizes, counts, _ = units = works[number].units
        if len(rows) < len(sizes):
            sizes, counts, _ = units.take(rows)
        sums = weights.sums(counts.__getitem__, sizes)
        author = works[number].author
        yield LeftOut(number, author, rows, sizes.sum(1), sums, weights, without, present)


def each_work(
    scorer: Scorer, works: Sequence[CountedWork], places: Sequence[Ints], authors: Collection[str]
) -> Iterator[LeftOut]:
    """Leaves out each work of some authors in turn; or each third, of an author's only work.

    ``places`` gives the block of each unit of each work.
    """
    titles, blocks = Counter(work.author for work in works), np.arange(len(scorer.profiles.blocks))
    for number in track([i for i, work in enumerate(works) if work.author in authors], "Testing"):
        own = np.unique(places[number])
        parts = 1 if titles[works[number].author] > 1 else min(_PARTS, len(own))
        for part in np.array_split(own, parts):
            rows = np.flatnonzero(np.isin(places[number], part))
            yield from leave_out(scorer, works, [(number, rows)], np.isin(blocks, part))


def each_author(
    scorer: Scorer, works: Sequence[CountedWork], authors: Sequence[str]
) -> Iterator[LeftOut]:
    for author in track(authors, "Testing"):
        his = [
            (i, np.arange(len(w.units.sizes))) for i, w in enumerate(works) if w.author == author
        ]
        yield from leave_out(scorer, works, his, scorer.profiles.by(author))


def windows(text: LeftOut, standard: int) -> tuple[Ints, Ints, Array]:
    """The units at which a text's windows start and stop, and their lengths."""
    reached = np.r_[0, np.cumsum(text.sizes)] / standard
    is_known = text.author in np.array(text.weights.authors)[text.present]
    starts = []
    for length in LENGTHS:
        start = np.arange(0, reached[-1] - length + 1e-3, max(length, 1))
        if len(start) > _MOST_WINDOWS and not (is_known and length == 1):
            start = start[np.linspace(0, len(start) - 1, _MOST_WINDOWS).astype(int)]
        starts.append(start)
    start, lengths = np.concatenate(starts), np.repeat(LENGTHS, list(map(len, starts)))
    first, stop = (np.searchsorted(reached, at - 1e-3) for at in (start, start + lengths))
    return first, stop, lengths


def trials_of(text: LeftOut, first: Ints, stop: Ints, lengths: Array) -> Trials:
    sums, size = (np.cumsum(np.insert(a, 0, 0, axis=0), axis=0) for a in (text.sums, text.sizes))
    scores = text.weights.scores(sums[stop] - sums[first], size[stop] - size[first])
    found = np.where(text.present, scores.likeness, np.nan), *scores
    column = np.flatnonzero((np.array(text.weights.authors) == text.author) & text.present)
    about = text.author, column[0] if len(column) else -1, text.number
    return Trials(*found, lengths, *(np.full(len(first), value) for value in about))


def joined(trials: Iterable[Trials]) -> Trials:
    return Trials(*map(np.concatenate, zip(*trials, strict=True)))


def history_of(text: LeftOut, profiles: Profiles, units: Units, place: Ints) -> History:
    """Of one text that was left out. ``units`` and ``place`` are its whole work's."""
    metrical, rows = metrical_features(profiles), text.rows
    bits = units.counts[SOUNDS] @ surprise_weights(profiles, text.author, text.without)
    measures = np.c_[text.sums[:, text.weights.authors.index(text.author)], bits[rows]]
    if metrical:
        columns = list(map(profiles.traits[LINE].features.index, metrical))
        measures = np.c_[measures, units.counts[LINE][:, columns][rows].toarray()]
    measures = (measures / text.sizes[:, None]).astype(np.float32)
    whole = text.sizes >= text.sizes.max() / 2  # a unit that is mostly borrowed is mostly noise
    arrays = place[rows][whole], units.sizes[rows].argmax(1)[whole], measures[whole]
    return History(profiles.blocks, profiles.metres, metrical, *arrays)
