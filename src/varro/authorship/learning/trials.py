"""Scores text with profiles that lack it: a part of a work, a whole work, or its author."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from varro.authorship.learning.blocks import build_profiles
from varro.authorship.learning.calibration import Trials
from varro.authorship.learning.counting import CountedWork
from varro.authorship.learning.profiles import STANDARD_WINDOW, Profiles
from varro.authorship.learning.weights import Weights, fit
from varro.support.progress import track

LENGTHS = (0.125, 0.25, 0.5, 1, 2, 4, 8)  # in standard windows
_PARTS = 3


class LeftOut(NamedTuple):
    number: int  # among the works, or parts of works, that are left out in turn
    work: CountedWork
    profiles: Profiles  # which lack it
    weights: Weights


def each_work_and_author(profiles: Profiles, works: Sequence[CountedWork]) -> Iterator[LeftOut]:
    """Leaves out in turn each work of an author who has another, and then each author."""
    titles = Counter(work.author for work in works)
    folds = [[i] for i, work in enumerate(works) if titles[work.author] > 1]
    folds += [[i for i, work in enumerate(works) if work.author == author] for author in titles]
    return leave_out(profiles, works, folds)


def in_thirds(profiles: Profiles, works: Sequence[CountedWork]) -> Iterator[LeftOut]:
    """A quick test: a third of every author's works at a time, or a third of his only work."""
    titles = Counter(work.author for work in works)
    parts: list[CountedWork] = []
    for work in works:
        if titles[work.author] > 1:
            parts.append(work)
        else:
            thirds = np.array_split(np.arange(len(work.units.sizes)), _PARTS)
            parts += [work.take(rows)._replace(title=str(i)) for i, rows in enumerate(thirds)]
    folds = [range(first, len(parts), _PARTS) for first in range(min(_PARTS, len(parts)))]
    return leave_out(profiles, parts, folds)


def leave_out(
    profiles: Profiles, works: Sequence[CountedWork], folds: Sequence[Sequence[int]]
) -> Iterator[LeftOut]:
    for fold in track(folds, "Testing"):
        authors = {works[i].author for i in fold}
        kept = profiles.without(block for block in profiles.blocks if block.author in authors)
        # Their other works are cut into blocks afresh, or the blocks' sizes would give them away.
        if rest := [w for i, w in enumerate(works) if w.author in authors and i not in fold]:
            kept += build_profiles(profiles.language, profiles.form, rest)
        weights = fit(kept)
        yield from (LeftOut(i, works[i], kept, weights) for i in fold)


def trials_of(texts: Iterable[LeftOut], authors: Sequence[str]) -> Trials:
    found = [_windows(text, authors) for text in texts]
    return Trials(*map(np.concatenate, zip(*found, strict=True)))


def _windows(text: LeftOut, authors: Sequence[str]) -> Trials:
    """Every consecutive window of the standard length and above, and a sample of the shorter."""
    standard, units = STANDARD_WINDOW[text.profiles.form], text.work.units
    totals = np.cumsum(np.insert(text.weights.score(units), 0, 0, axis=0), axis=0, dtype=float)
    reached = np.r_[0, np.cumsum(units.sizes)]
    starts = [np.arange(0, reached[-1] / standard - n + 1e-9, max(n, 1)) for n in LENGTHS]
    start, length = np.concatenate(starts), np.repeat(LENGTHS, list(map(len, starts)))
    first, stop = (np.searchsorted(reached, at * standard) for at in (start, start + length))
    size = (reached[stop] - reached[first])[:, None, None]
    means = np.full((len(start), len(authors), totals.shape[-1]), np.nan, np.float32)
    means[:, list(map(authors.index, text.weights.authors))] = (totals[stop] - totals[first]) / size
    author, work = np.full((len(start), 2), [authors.index(text.work.author), text.number]).T
    return Trials(means, length, author, work, first, stop)
