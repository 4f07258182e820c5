"""Tells which of the runs that a text shares are borrowed, and whether it is a known work."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from varro.borrowing.index import SourceIndex, SourceWork, shipped_index
from varro.borrowing.table import Matches, join_spans
from varro.models import ModelFile
from varro.support.arrays import Array, Flags, Floats, Hashes, Ints
from varro.text import Form, Passage
from varro.text.ragged import changes, offsets, stretches
from varro.text.runs import passage_hashes, word_hashes

# A run shorter than a line may be a commonplace.
_LINE = 6  # words
_FEWEST_WORDS = {"verse": 3, "prose": 4}  # by the form of the text that borrows
_FEWEST_LETTERS = 12  # outside function words
_MOST_OCCURRENCES = 5
_FEWEST_LETTERS_BETWEEN = 6  # of a run between two borrowings from its author

# A copy of a work is a chain of long runs, in the work's order.
_LONG_RUN = 12  # words
_GAP = 100  # words that either edition may have between two runs
_LONG_COPY = 200  # words; or half the passage
_LEAST_AGREEMENT = 1 / 3  # of a copy's words, that are in its runs
_REACH = 500  # words beside a copy that are taken to be by its author

_LATER_MUST_EXCEED = 1.25  # times the length of an earlier source's run, to be cited instead


class Borrowing(NamedTuple):
    start: int  # in words from the passage's start
    stop: int
    source: SourceWork
    ref: str  # of its first word, in the source

    @property
    def words(self) -> int:
        return self.stop - self.start

    @property
    def citation(self) -> str:
        return f"{self.source.name} {self.ref}".strip()


@dataclass(frozen=True)
class Borrowings:
    stretches: Sequence[Borrowing]  # in the passage's order; none overlaps another
    identified: Sequence[Borrowing]  # where the passage is itself one of the works
    words: int
    model: ModelFile | None

    @cached_property
    def borrowed(self) -> Flags:
        """For each word."""
        flags = np.zeros(self.words, bool)
        for stretch in self.stretches:
            flags[stretch.start : stretch.stop] = True
        return flags

    @property
    def share(self) -> float:
        return float(self.borrowed.sum() / max(self.words, 1))

    @property
    def models(self) -> list[ModelFile]:
        return [self.model] if self.model else []


def find_borrowings(
    passage: Passage,
    index: SourceIndex | None = None,
    *,
    ignore: Collection[str] = (),
    author: str | None = None,
    year: int | None = None,
) -> Borrowings:
    """What a passage has from other authors' works that are not known to be later.

    Args:
        passage: Latin or Greek.
        index: The works; by default, the Bible and the ancient authors.
        ignore: Authors, or works' ids, that are treated as if the index lacked them.
        author: Who wrote the passage. So did the author of any work that it is identified as.
        year: When. By default, the date of that work.
    """
    index = index or shipped_index(passage.work.language)
    size, works = len(passage.word_ids), index.works
    ignored = {ignore} if isinstance(ignore, str) else set(ignore)
    wanted = np.array([ignored.isdisjoint((work.id, work.author)) for work in works], bool)
    words = passage_hashes(passage, folded=True)
    runs = index.matches(words)
    runs = runs.select(wanted[runs.work])

    # The last of each is for words that belong to no known work.
    authors = np.array([*(work.author for work in works), None])
    years = np.array([*(work.year for work in works), None], float)
    copies = find_copies(runs, years, size)
    own = _own_works(runs.start + runs.length // 2, copies)
    is_own = (authors[runs.work] == authors[own]) | (authors[runs.work] == author)
    is_later = years[runs.work] > (years[own] if year is None else year)
    letters = content_letters(passage, words)
    runs = runs.select(~is_own & ~is_later & is_distinctive(runs, letters, passage.form))
    borrowed = _best_sources(runs, years, size)

    between = _between(borrowed, words, index, authors)
    is_weighty = letters[between.stop] - letters[between.start] >= _FEWEST_LETTERS_BETWEEN
    between = _best_sources(between.select(wanted[between.work] & is_weighty), years, size)
    borrowed = Matches.join([borrowed, between])
    borrowed = borrowed.select(np.argsort(borrowed.start))
    return Borrowings(_cited(borrowed, index), _cited(copies, index), size, index.model)


def shared_runs(passage: Passage, index: SourceIndex, shortest: int) -> list[Borrowing]:
    """All that a passage shares with the works, commonplace or not, whoever came first."""
    runs = index.matches(passage_hashes(passage, folded=True))
    undated = np.zeros(len(index.works))
    runs = _best_sources(runs.select(runs.length >= shortest), undated, len(passage.word_ids))
    return _cited(runs.select(runs.length >= shortest), index)


def is_distinctive(runs: Matches, letters: Ints, form: Form) -> Flags:
    """Which runs are no commonplace. ``letters`` are the text's ``content_letters``."""
    is_rare = (runs.occurrences <= _MOST_OCCURRENCES) & (runs.length >= _FEWEST_WORDS[form])
    is_rare &= letters[runs.stop] - letters[runs.start] >= _FEWEST_LETTERS
    return is_rare | (runs.length >= _LINE)


def _cited(runs: Matches, index: SourceIndex) -> list[Borrowing]:
    columns = (column.tolist() for column in (runs.start, runs.stop, runs.work, runs.place))
    return [
        Borrowing(start, stop, index.works[work], index.ref(work, place))
        for start, stop, work, place in zip(*columns, strict=True)
    ]


def content_letters(passage: Passage, words: Hashes) -> Ints:
    """The letters before each word and the end, not counting those of function words."""
    used, places = np.unique(passage.word_ids, return_inverse=True)
    forms = passage.work.vocabulary.forms
    letters = np.array([len(forms[word]) for word in used.tolist()], int)[places]
    letters[np.isin(words, word_hashes(passage.work.language.function_words))] = 0
    return offsets(letters)


def _between(borrowed: Matches, words: Hashes, index: SourceIndex, authors: Array) -> Matches:
    """In a short gap between two borrowings from a poet, any two words of his: a cento's joints."""
    first, length = borrowed.stop[:-1], borrowed.start[1:] - borrowed.stop[:-1]
    author = authors[borrowed.work]
    gaps = np.flatnonzero((author[:-1] == author[1:]) & (length >= 2) & (length <= _LINE))
    if not len(gaps):
        return Matches.join([])
    inside, gap = stretches(first[gaps], length[gaps]), gaps.repeat(length[gaps])
    runs = index.verse_pairs(words[inside])
    is_whole = gap[runs.start] == gap[runs.stop - 1]
    runs = runs.select(is_whole & (authors[runs.work] == author[gap[runs.start]]))
    return runs._replace(start=inside[runs.start])


def find_copies(runs: Matches, years: Floats, size: int) -> Matches:
    """The stretches that are copies of works, if they make up most of the passage."""
    runs = runs.select(runs.length >= _LONG_RUN)
    runs = runs.select(np.lexsort((runs.place - runs.start, runs.work)))
    shifts = runs.place - runs.start
    aligned = np.cumsum(changes(runs.work) | (np.diff(shifts, prepend=0) > _GAP), dtype=np.int64)
    order = np.lexsort((runs.start, aligned))
    runs = runs.select(order)
    firsts, stops = join_spans(aligned[order], runs.start, runs.stop, _GAP)
    chains = runs.select(firsts)._replace(length=stops - runs.start[firsts])
    is_close = np.add.reduceat(runs.length, firsts) >= _LEAST_AGREEMENT * chains.length
    is_long = chains.length >= min(_LONG_COPY, size / 2)
    copies = _best_sources(chains.select(is_close & is_long), years, size)
    return copies if copies.length.sum() >= size / 2 else Matches.join([])


def _own_works(words: Ints, copies: Matches) -> Ints:
    """For each of some words, the work of the copy that it is in or near, or -1."""
    if not len(copies.work):
        return np.full(len(words), -1)
    nearest = ((copies.stop[:-1] + copies.start[1:]) / 2).searchsorted(words, "right")
    is_near = (words >= copies.start[nearest] - _REACH) & (words < copies.stop[nearest] + _REACH)
    return np.where(is_near, copies.work[nearest], -1)


def _best_sources(runs: Matches, years: Floats, size: int) -> Matches:
    """Runs that do not overlap. Each word goes to its earliest source, or to a much longer run."""
    runs = runs.select(np.lexsort((runs.occurrences, -runs.length, years[runs.work])))
    owner, to_beat = np.full(size, -1), np.zeros(size)
    for run, (start, stop) in enumerate(zip(runs.start.tolist(), runs.stop.tolist(), strict=True)):
        won = start + np.flatnonzero(to_beat[start:stop] < stop - start)
        owner[won], to_beat[won] = run, (stop - start) * _LATER_MUST_EXCEED
    edges = np.flatnonzero(np.diff(owner, prepend=-1, append=-1))
    is_owned = owner[edges[:-1]] >= 0
    start, length = edges[:-1][is_owned], np.diff(edges)[is_owned]
    runs = runs.select(owner[start])
    left = runs._replace(start=start, length=length, place=runs.place + start - runs.start)
    return left.select(length > runs.length / 2)
