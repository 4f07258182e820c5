"""How far apart one author's works are, and two authors', within a genre."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import vstack

from varro.authorship.learning.distances import SHORTEST_PART, Cuts, distances, hands_at
from varro.authorship.learning.profiles import CountedWork
from varro.authorship.learning.sets import RUN_ON_VERSE, STANDARD_WINDOW
from varro.authorship.learning.weights import Scorer
from varro.features.tally import members

_LONGEST_PART = 16  # standard windows
_COLLECTIONS, _MOST_HANDS, _MOST_WORKS = 100, 3, 3  # for each number of hands; works of each hand
_FEW = 0.05


def hands_record(scorer: Scorer, works: Sequence[CountedWork]) -> dict[str, Any]:
    """The cuts, and how often they count the hands in collections made from the same works."""
    window = STANDARD_WINDOW[scorer.profiles.form]
    works = [w for w in works if w.units.sizes.sum() >= SHORTEST_PART * window]
    works = [w for w in works if w.genre and w.author not in RUN_ON_VERSE]

    @cache
    def halves(number: int):
        reached = np.cumsum(works[number].units.sizes.sum(1))
        half = (reached - 1e-3) // (min(reached[-1], _LONGEST_PART * window) / 2)
        return members(np.where(half < 2, half, -1).astype(int), 2)

    def counts(trait: str):
        return vstack([halves(i) @ work.units.counts[trait] for i, work in enumerate(works)])

    sizes = np.vstack([halves(i) @ work.units.sizes for i, work in enumerate(works)])
    apart = distances(scorer, counts, sizes)
    author, genre = (
        np.array(labels) for labels in zip(*((w.author, w.genre) for w in works), strict=True)
    )
    cuts, random = _cuts(apart, author, genre), np.random.default_rng(0)
    outcomes = []
    for hands in np.repeat(np.arange(_MOST_HANDS) + 1, _COLLECTIONS):
        alike = genre == random.choice(genre)
        if len(authors := np.unique(author[alike])) >= hands:
            own = (
                np.flatnonzero(alike & (author == a)) for a in random.choice(authors, hands, False)
            )
            rows = np.concatenate([random.permutation(its)[:_MOST_WORKS] for its in own])
            if len(rows) > 1:
                most, likeliest, fewest = map(max, hands_at(apart[np.ix_(rows, rows)], cuts)[0])
                outcomes.append((likeliest == hands, fewest <= hands <= most))
    right, within = np.mean(outcomes, axis=0).tolist()
    return {"cuts": cuts, "collections": len(outcomes), "right": right, "within": within}


def _cuts(apart: np.ndarray, author: np.ndarray, genre: np.ndarray) -> Cuts:
    """A prolific author's pairs count for less."""
    pairs, same = np.triu(genre[:, None] == genre, 1), author[:, None] == author
    weight = np.outer(*[same.sum(0) ** -0.5] * 2)
    shares = np.linspace(0, 1, 101)
    one, two = (
        np.quantile(apart[rows], shares, weights=weight[rows], method="inverted_cdf")
        for rows in (pairs & same, pairs & ~same)
    )
    equal = np.abs(one[::-1] - two).argmin()
    likeliest = float(one[::-1][equal] + two[equal]) / 2
    together, apart = float(np.interp(_FEW, shares, two)), float(np.interp(1 - _FEW, shares, one))
    return Cuts(min(together, likeliest), likeliest, max(apart, likeliest))
