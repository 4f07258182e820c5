"""A text beside its possible sources: what of them is the text itself, and what it borrows."""

from collections.abc import Iterator, Mapping

import numpy as np

from varro.borrowing import RunTable
from varro.borrowing.finding import content_letters, find_copies, is_distinctive
from varro.document import Document
from varro.intertext.echoing.links import Side, Source
from varro.intertext.echoing.retrieval import Candidates, retrieve
from varro.intertext.echoing.scoring import Scores
from varro.intertext.echoing.words import word_model
from varro.intertext.index.building import EncodedWork, build_segment
from varro.intertext.index.cache import Index
from varro.intertext.index.segment import Segment
from varro.support.arrays import Ints
from varro.support.progress import track
from varro.text import Passage
from varro.text.ragged import changes, rows_and_places

CANDIDATES = 150  # for each unit
_PAIRS_AT_ONCE = 150_000
_SHORTEST_RUN = 3  # words
_SHORTEST_COPY = 100  # words: in fewer, what is all from one work is taken for a quotation


class Comparison:
    """A text and its possible sources."""

    def __init__(self, passage: Passage, index: Index, document: Document | None = None) -> None:
        """``document`` has the passage's tags and scansion, if another analysis shares them."""
        self.passage, self.model = passage, word_model(passage.work.language)
        encoded = EncodedWork("", passage, annotated=True, document=document)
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

    def own_units(self, number: int) -> Candidates | None:
        """If one of ``works`` was read from the text's own files: the units that are the same."""
        source, work, _ = self.works[number]
        segment, passage = self.sources[source].segment, self.passage
        files = {its["sha256"] for its in segment.about(work)["inputs"]}
        if files != {its.sha256 for its in passage.work.sources}:
            return None
        starts, (first, stop) = passage.work.line_starts, segment.work_starts[work : work + 2]
        shift = starts[passage.start] - starts.take(segment.lines_before[work], mode="clip")
        ours = self.text.segment.unit_starts[:-1]
        theirs = first + shift + ours
        units = np.flatnonzero((first <= theirs) & (theirs < stop))
        if not np.array_equal(self.text.segment.hashes(ours[units]), segment.hashes(theirs[units])):
            return None  # one file may hold several works
        return Candidates(units, segment.unit_of(theirs[units]))

    def leave_out_units(self, number: int, pairs: Candidates) -> None:
        source = self.works[number][0]
        self._itself[source] = np.append(self._itself[source], pairs.keys)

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
