"""Takes a text through the steps, and keeps the best echoes of each of its units."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from varro.borrowing import RunTable
from varro.borrowing.finding import content_letters, find_copies, is_distinctive
from varro.intertext.echoing.links import Side, Source
from varro.intertext.echoing.retrieval import Candidates, retrieve
from varro.intertext.echoing.scoring import EXACT, PARTS, STRONG, Scores, tuned
from varro.intertext.echoing.words import word_model
from varro.intertext.index.building import EncodedWork, build_segment
from varro.intertext.index.cache import Index
from varro.intertext.index.segment import Segment
from varro.support.arrays import Flags, Floats, Ints
from varro.support.progress import track
from varro.text import Passage
from varro.text.ragged import changes, rows_and_places

CANDIDATES = 150  # for each unit
_PAIRS_AT_ONCE = 300_000
_SHORTEST_RUN = 3  # words
_SHORTEST_COPY = 100  # words: in fewer, what is all from one work is taken for a quotation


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


class Comparison:
    """A text and its possible sources."""

    def __init__(self, passage: Passage, index: Index) -> None:
        self.passage, self.model = passage, word_model(passage.work.language)
        encoded = EncodedWork("", passage, annotated=True)
        self.text = Side(Segment(build_segment([encoded])), self.model)
        self.sources = [Source(part, self.text) for part in index.parts]
        self.works = [
            (number, work, text)
            for number, part in enumerate(index.parts)
            for work, text in part.texts.items()
        ]
        self.left_out: set[int] = set()
        self._itself = [np.zeros(0, np.int64) for _ in self.sources]  # keys of candidates
        words = [self.sources[n].segment.hashes(self._words(n, work)) for n, work, _ in self.works]
        self._runs = RunTable.exact(words, _SHORTEST_RUN).matches(self.text.segment.hashes())

    def _words(self, source: int, work: int) -> slice:
        return slice(*self.sources[source].segment.work_starts[work : work + 2])

    def copies(self) -> list[int]:
        """The works, among ``works``, that hold the text itself in some edition."""
        if (length := len(self.passage.word_ids)) < _SHORTEST_COPY:
            return []
        shared = np.bincount(self._runs.work, self._runs.length)
        return [
            number
            for number in np.flatnonzero(shared > length / 4).tolist()
            for runs in [self._runs.select(self._runs.work == number)]
            if len(find_copies(runs, np.zeros(len(self.works)), length).work)
        ]

    def leave_out(self, number: int) -> None:
        """One of ``works``."""
        source, work, _ = self.works[number]
        side = self.sources[source]
        side.wanted &= side.segment.work_of(side.segment.unit_starts[:-1]) != work
        self.left_out.add(number)

    def is_part_of(self, number: int) -> None:
        """Notes that the text lies in one of ``works``, so that no unit is matched with itself."""
        source, work, _ = self.works[number]
        segment = self.sources[source].segment
        starts = self.passage.work.line_starts
        shift = starts[self.passage.start] - starts[segment.lines_before[work]]
        words = segment.work_starts[work] + shift + self.text.segment.unit_starts[:-1]
        ours = np.flatnonzero(
            (words >= segment.work_starts[work]) & (words < segment.work_starts[work + 1])
        )
        self._itself[source] = np.append(
            self._itself[source], Candidates(ours, segment.unit_of(words[ours])).keys
        )

    def scores(self, most: int, weights: Mapping[str, float]) -> Iterator[dict[int, Scores]]:
        """For one stretch of the text after another: the scores in each source."""
        borrowed, step = self._borrowed(), max(_PAIRS_AT_ONCE // most, 1)
        for start in track(range(0, self.text.units, step), "Comparing"):
            units, scores = range(start, min(start + step, self.text.units)), {}
            for number, found in enumerate(retrieve(units, self.sources, most)):
                exact = borrowed[number]
                exact = exact[(exact >> 32 >= units.start) & (exact >> 32 < units.stop)]
                keys = np.concatenate([found.keys, exact])
                if len(keys := keys[~np.isin(keys, self._itself[number])]):
                    source = self.sources[number]
                    scores[number] = Scores(source, Candidates.of(keys), exact, weights)
            yield scores

    def _borrowed(self) -> list[Ints]:
        """For each source, the keys of the pairs of units that share a distinctive run."""
        letters = content_letters(self.passage, self.text.segment.hashes())
        runs = self._runs.select(is_distinctive(self._runs, letters, self.passage.form))
        run, step = rows_and_places(runs.length)
        starts = np.array([self._words(source, work).start for source, work, _ in self.works])
        in_source = np.array([source for source, _, _ in self.works])[runs.work[run]]
        ours = self.text.segment.unit_of(runs.start[run] + step)
        borrowed = []
        for number, source in enumerate(self.sources):
            its = in_source == number
            theirs = source.segment.unit_of(((starts[runs.work] + runs.place)[run] + step)[its])
            keys = (ours[its] << 32 | theirs)[source.wanted[theirs]]
            borrowed.append(keys[~changes(keys)])  # one word that runs over is not enough
        return borrowed

    def rank(self, top: int) -> "Ranking":
        best, strong, pairs = [], [], []
        for scores in self.scores(max(CANDIDATES, top), tuned()["weights"]):
            found = Echoes.join([self._echoes(number, its) for number, its in scores.items()])
            order = np.lexsort((-found.score, found.ours))
            place = np.arange(len(order)) - np.searchsorted(found.ours[order], found.ours[order])
            chosen = order[place < top]
            best.append(found.select(chosen))
            strong.append(found.select(found.score >= STRONG))
            pairs += _word_pairs(list(scores.values()), chosen)
        return Ranking(Echoes.join(best), pairs, Echoes.join(strong))

    def _echoes(self, source: int, scores: Scores) -> Echoes:
        (ours, theirs), side = scores.evidence.candidates, self.sources[source]
        before = sum(len(other.part.texts) for other in self.sources[:source])
        numbers = before + np.cumsum(side.part.wanted) - 1
        work = numbers[side.segment.work_of(side.segment.unit_starts[theirs])]
        return Echoes(ours, np.full(len(ours), source), work, theirs, scores.total, scores.parts.T)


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
