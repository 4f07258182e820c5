"""What is scored, verses or sentences, and what is left out together: books or blocks."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from varro.support.arrays import Ints
from varro.text import Passage

BLOCKS = 20
_LARGEST_BOOK = 2 / 3  # of the work: to leave out more would leave too little to learn from
_LONGEST_SENTENCE = 200  # words: a longer one is unpunctuated text, and is cut at its sections


class Folds(NamedTuple):
    kind: str  # book or block
    names: list[str]
    of_line: Ints


def unit_of(passage: Passage) -> str:
    return "verse" if passage.form == "verse" else "sentence"


def in_units(passage: Passage) -> Passage:
    """A passage whose lines are the units to score, in a work that is cut in the same way."""
    if passage.form == "verse":
        return passage
    work = passage.work
    whole = Passage(work, 0, len(work.lines))
    starts = _sentence_starts(whole)
    text, line_of_word = whole.string, whole.line_of_word
    # A sentence takes its opening quotation mark or bracket with it.
    firsts, previous_ends = whole.spans[starts[1:-1], 0], whole.spans[starts[1:-1] - 1, 1]
    cuts = [
        max(text.rfind(" ", end, first), text.rfind("\n", end, first)) + 1 or first
        for end, first in zip(previous_ends.tolist(), firsts.tolist(), strict=True)
    ]
    sentences = replace(
        work,
        refs=[work.refs[line] for line in line_of_word[starts[:-1]].tolist()],
        lines=[" ".join(text[a:b].split()) for a, b in pairwise([0, *cuts, len(text)])],
        line_starts=starts,
        sentence_starts=starts,
    )
    first, past = work.line_starts[[passage.start, passage.stop]]
    start, stop = np.searchsorted(starts, first, "right") - 1, np.searchsorted(starts, past)
    return Passage(sentences, int(start), int(stop))


def _sentence_starts(whole: Passage) -> Ints:
    starts, sections = whole.sentence_starts, whole.line_starts[:-1]
    sections = sections[sections < starts[-1]]
    sentence = np.searchsorted(starts, sections, "right") - 1
    return np.union1d(starts, sections[np.diff(starts)[sentence] > _LONGEST_SENTENCE])


def folds_of(passage: Passage) -> Folds:
    """The books, where the work has books of comparable size, and otherwise equal blocks."""
    parts, kind = passage.divisions(), "book"
    if max(len(part.word_ids) for part in parts.values()) > _LARGEST_BOOK * len(passage.word_ids):
        edges = np.unique(np.linspace(0, len(passage), BLOCKS + 1).round().astype(int)).tolist()
        blocks = [passage[start:stop] for start, stop in pairwise(edges)]
        names, kind = [block.citation for block in blocks], "block"
    else:
        names, blocks = [name or part.citation for name, part in parts.items()], [*parts.values()]
    return Folds(kind, names, np.repeat(np.arange(len(blocks)), [len(block) for block in blocks]))
