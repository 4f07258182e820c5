"""The best echoes of each unit of a text, and the strong ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from varro.intertext.echoing.comparison import CANDIDATES, Comparison
from varro.intertext.echoing.scoring import EXACT, PARTS, STRONG, Scores, tuned
from varro.support.arrays import Flags, Floats, Ints


class Echoes(NamedTuple):
    """Parallel arrays."""

    ours: Ints  # a unit of the text
    source: Ints  # among the comparison's sources
    work: Ints  # among its works
    theirs: Ints  # a unit of that source
    score: Floats
    parts: Floats  # a row for each

    def select(self, kept: Flags | Ints) -> "Echoes":
        return Echoes._make(column[kept] for column in self)

    @classmethod
    def join(cls, parts: Sequence["Echoes"]) -> "Echoes":
        none = np.zeros(0, np.int64)
        empty = cls(none, none, none, none, np.zeros(0), np.zeros((0, len(PARTS))))
        return cls(*map(np.concatenate, zip(empty, *parts, strict=True)))


class WordPair(NamedTuple):
    """Two words that answer one another."""

    ours: int
    theirs: int
    is_same: bool  # in lemma or form, and not only kin


@dataclass(frozen=True)
class Ranking:
    best: Echoes  # in the text's order, and the best of each unit first
    pairs: Sequence[list[WordPair]]  # for each of ``best``
    strong: Echoes  # all of them


def rank(comparison: Comparison, top: int) -> Ranking:
    best, strong, pairs = [], [], []
    for scores in comparison.scores(max(CANDIDATES, top), tuned()["weights"]):
        found = Echoes.join([_echoes(comparison, number, its) for number, its in scores.items()])
        order = np.lexsort((-found.score, found.ours))
        place = np.arange(len(order)) - np.searchsorted(found.ours[order], found.ours[order])
        chosen = order[place < top]
        best.append(found.select(chosen))
        strong.append(found.select(found.score >= STRONG))
        pairs += _word_pairs(list(scores.values()), chosen)
    return Ranking(Echoes.join(best), pairs, Echoes.join(strong))


def _echoes(comparison: Comparison, source: int, scores: Scores) -> Echoes:
    (ours, theirs), side = scores.evidence.candidates, comparison.sources[source]
    before = sum(len(other.part.texts) for other in comparison.sources[:source])
    numbers = before + np.cumsum(side.part.wanted) - 1
    work = numbers[side.segment.work_of(side.segment.unit_starts[theirs])]
    return Echoes(ours, np.full(len(ours), source), work, theirs, scores.total, scores.parts.T)


def _word_pairs(scores: Sequence[Scores], chosen: Ints) -> list[list[WordPair]]:
    """The matches that tell, for some of the candidates, which are numbered through the sources."""
    pairs: dict[int, list[WordPair]] = {candidate: [] for candidate in chosen.tolist()}
    first = 0
    for its in scores:
        evidence, matches = its.evidence, its.evidence.matches
        is_same = matches.likeness == 1
        is_exact = (its.total >= EXACT)[matches.candidate] & is_same
        tells = evidence.paired | (matches.outside == 0) & ((evidence.rarity > 0) | is_exact)
        rows = np.flatnonzero(tells & np.isin(first + matches.candidate, chosen))
        columns = first + matches.candidate, matches.ours, matches.theirs, is_same
        for candidate, *pair in zip(*(column[rows].tolist() for column in columns), strict=True):
            pairs[candidate].append(WordPair(*pair))
        first += len(its.total)
    return list(pairs.values())
