"""What marks a poet off: the network proposes patterns, and counting on other lines tests them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from varro.neural.encoding.corpus import TrainingVerse
from varro.neural.explaining.maps import Map
from varro.neural.explaining.patterns.catalogue import Catalogue, Channel, Family
from varro.support.arrays import Flags, Ints

FEWEST = 10  # occurrences of a pattern
CANDIDATES = 100  # of each family
REPEATS = 0.5  # the share of its occurrences that makes a pattern a repeat of a stronger one
CHANCE = 0.05  # of confirming any of a table's patterns when none is real


class Candidate(NamedTuple):
    weight: float  # how much of the poet's lead, per line, is owed to it
    favoured: bool  # rather than avoided
    family: Family
    pattern: int

    @property
    def extent(self) -> tuple[Ints, Ints]:
        found = self.family.patterns == self.pattern
        return self.family.first[found], self.family.stop[found]


class Marked(NamedTuple):
    """A row of the report. Rates are per hundred lines."""

    pattern: str
    channel: Channel
    habit: str
    words: str  # the commonest that show a pattern of sound
    weight: float
    rate: float
    others: float
    nearest: str  # the other poet who comes closest to the habit, or outdoes it
    nearest_rate: float
    held_out_rate: float
    held_out_others: float
    p: float
    confirmed: bool
    lines: list[int]  # rows of the verse that show it


@dataclass(frozen=True)
class PatternSearch:
    corpus: TrainingVerse
    poet: int
    studied: Flags  # for each line; the rest are held out
    evidence: Map  # for the poet's score

    def run(self, count: int) -> tuple[list[Marked], list[Marked]]:
        """The strongest patterns, and apart from them the strongest proper names."""
        families = Catalogue(self.corpus.verse).families()
        candidates = [candidate for family in families for candidate in self._candidates(family)]
        candidates.sort(key=lambda candidate: -candidate.weight)
        patterns = [c for c in candidates if c.family.channel != "name"]
        names = [c for c in candidates if c.family.channel == "name" and c.favoured]
        chosen = list(islice(self._distinct(patterns), count)), names[:count]
        marks, named = ([self._count(c, len(table)) for c in table] for table in chosen)
        return marks, named

    def _candidates(self, family: Family) -> Iterator[Candidate]:
        """A pattern's weight is the gap between its rates times the score of an occurrence."""
        codes, pattern = np.unique(family.patterns, return_inverse=True)
        rows = self.corpus.verse.rows[family.first]
        his = self.corpus.author_of_line == self.poet
        sides = self.studied & his, self.studied & ~his
        here, there = (np.bincount(pattern, side[rows], len(codes)) for side in sides)
        gap = here / sides[0].sum() - there / sides[1].sum()

        scores = self.evidence.metre if family.channel == "metre" else self.evidence.sound
        running = np.append(0, np.nancumsum(scores))
        measured = ~np.isnan(scores[family.first])
        total = np.bincount(pattern, running[family.stop] - running[family.first], len(codes))
        mean = total / np.maximum(np.bincount(pattern, measured, len(codes)), 1)
        weight = np.where(here + there >= FEWEST, gap * mean, 0)
        for i in np.argsort(-weight)[:CANDIDATES]:
            if weight[i] > 0:
                yield Candidate(float(weight[i]), bool(gap[i] > 0), family, codes[i])

    def _distinct(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """Leaves out a pattern that is mostly a stronger one over again, as -que is of /kwe/."""
        size = len(self.corpus.verse.ids) + 1
        taken: list[tuple[Channel, Ints]] = []
        for candidate in candidates:
            first, stop = candidate.extent
            channel = candidate.family.channel
            overlaps = (
                covered[stop] > covered[first] for kind, covered in taken if kind == channel
            )
            if not any(overlap.mean() > REPEATS for overlap in overlaps):
                opened, closed = (np.bincount(ends, minlength=size) for ends in (first, stop))
                inside = (opened - closed).cumsum() > 0
                taken.append((channel, np.append(0, inside.cumsum()).astype(np.int32)))
                yield candidate

    def _count(self, candidate: Candidate, tests: int) -> Marked:
        verse, authors = self.corpus.verse, self.corpus.author_of_line
        (first, stop), channel = candidate.extent, candidate.family.channel
        uses = np.bincount(verse.rows[first], minlength=len(verse))
        his, held_out = authors == self.poet, ~self.studied

        def rate(lines: Flags) -> float:
            return 100 * float(uses[lines].sum() / max(lines.sum(), 1))

        rivals = {
            name: rate(self.studied & (authors == author))
            for author, name in enumerate(self.corpus.authors)
            if author != self.poet and (self.studied & (authors == author)).any()
        }
        nearest = (max if candidate.favoured else min)(rivals, key=rivals.__getitem__)
        p = _p_value(uses[held_out & his], uses[held_out & ~his], candidate.favoured)
        users = his == candidate.favoured
        showing = np.flatnonzero((uses > 0) & users)
        words = Counter(verse.types[i].word for i in verse.ids[first[users[verse.rows[first]]]])
        return Marked(
            candidate.family.describe([verse.types[i] for i in verse.ids[first[0] : stop[0]]]),
            channel,
            "favours" if candidate.favoured else "avoids",
            ", ".join(word for word, _ in words.most_common(3 * (channel == "sound"))),
            candidate.weight,
            rate(self.studied & his),
            rate(self.studied & ~his),
            nearest,
            rivals[nearest],
            rate(held_out & his),
            rate(held_out & ~his),
            p,
            p < CHANCE / tests,
            [int(part[len(part) // 2]) for part in np.array_split(showing, 3) if len(part)],
        )


def _p_value(his: Ints, theirs: Ints, favoured: bool) -> float:
    """The chance of so lopsided a count, were the rate per line the same in both."""
    from scipy.special import bdtr

    rarer, commoner = (theirs, his) if favoured else (his, theirs)
    total = int(rarer.sum() + commoner.sum())
    return float(bdtr(rarer.sum(), total, len(rarer) / (len(his) + len(theirs)))) if total else 1.0
