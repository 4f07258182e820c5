"""Runs of words that a text shares with Latin literature, or with texts that the user names."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.generation.literature.known import RUN, KnownLatin
from varro.generation.literature.landmarks import Landmarks
from varro.support.arrays import Flags
from varro.support.progress import track
from varro.text import Passage
from varro.text.runs import passage_hashes, run_hashes

SURE = 9  # words: the filter's errors make a run so long once in a million words
SHORTEST = 4  # words, against the sources themselves
_MOST_PLACES = 1000  # in one source, from which a run is followed


class Borrowing(NamedTuple):
    start: int  # the first word in the text
    words: int
    source: str  # a citation, or empty


def from_canon(passage: Passage) -> list[Borrowing]:
    """Found from hashes alone: those with a landmark in them, or too long to be chance."""
    runs = run_hashes(passage_hashes(passage), RUN)
    landmarks, found = Landmarks(), []
    marks = landmarks.find(runs)
    for start, stop in _stretches(KnownLatin().may_hold(runs)):
        cited = marks[start:stop][marks[start:stop] >= 0]
        if len(cited) or stop - start + RUN - 1 >= SURE:
            source = landmarks.cite(cited) if len(cited) else ""
            found.append(Borrowing(start, stop - start + RUN - 1, source))
    return _longest(found)


def from_sources(passage: Passage, sources: Iterable[Passage]) -> list[Borrowing]:
    runs = run_hashes(passage_hashes(passage), SHORTEST)
    searched = track(sources, "Searching the sources")
    return _longest([found for source in searched for found in _shared(runs, source)])


def _shared(runs: NDArray[np.uint64], source: Passage) -> Iterator[Borrowing]:
    theirs = run_hashes(passage_hashes(source), SHORTEST)
    order = np.argsort(theirs, kind="stable")
    ordered, lines = theirs[order], source.line_of_word
    lows, highs = ordered.searchsorted(runs), ordered.searchsorted(runs, "right")
    reached = 0
    for start in np.flatnonzero(highs > lows).tolist():
        if start < reached:
            continue
        places, length = order[lows[start] : highs[start]][:_MOST_PLACES], 1
        while start + length < len(runs):
            inside = places[places + length < len(theirs)]
            if not len(further := inside[theirs[inside + length] == runs[start + length]]):
                break
            places, length = further, length + 1
        reached = start + length
        citation = f"{source.work.title} {source.refs[lines[places[0]]]}"
        yield Borrowing(start, length + SHORTEST - 1, citation)


def _stretches(flags: Flags) -> list[list[int]]:
    return np.flatnonzero(np.diff(np.r_[False, flags, False])).reshape(-1, 2).tolist()


def _longest(found: list[Borrowing]) -> list[Borrowing]:
    """The longest first, without those that lie inside another."""
    kept, reached = [], 0
    for borrowing in sorted(found, key=lambda each: (each.start, -each.words)):
        if borrowing.start + borrowing.words > reached:
            kept.append(borrowing)
            reached = borrowing.start + borrowing.words
    return sorted(kept, key=lambda each: -each.words)
