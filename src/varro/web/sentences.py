"""The page's lines of prose: a sentence each, or the part of one that lies in a section."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from varro.errors import VarroError
from varro.report import AnnotatedLine, Mark
from varro.report.blocks import Lines
from varro.support.arrays import Ints
from varro.text import Passage

Annotate = Callable[[int], AnnotatedLine]
_NOT_SPACE = re.compile(r"\S")
_STOPS = ".,;:·!?"


def by_sentence(passage: Passage) -> tuple[Passage, Ints]:
    """The passage with its sections cut, and the work's line that each new line is from."""
    work, lines = passage.work, np.arange(len(passage))
    if passage.form == "verse" or work.treebank:
        return passage, passage.start + lines
    words, text = np.setdiff1d(passage.sentence_starts, passage.line_starts), passage.string
    # A sentence takes its opening quotation mark or bracket with it.
    gaps = zip(passage.spans[words - 1, 1].tolist(), passage.spans[words, 0].tolist(), strict=True)
    cuts = [text.rfind(" ", end, start) + 1 or start for end, start in gaps]
    cut = "\n".join(text[a:b].rstrip(" ") for a, b in pairwise([0, *cuts, len(text)])).split("\n")
    sources = passage.start + np.sort(np.append(lines, passage.line_of_word[words]))
    before, after = slice(passage.start), slice(passage.stop, None)
    work = replace(
        work,
        refs=[*work.refs[before], *(work.refs[line] for line in sources), *work.refs[after]],
        lines=[*work.lines[before], *cut, *work.lines[after]],
        line_starts=np.sort(np.append(work.line_starts, work.line_starts[passage.start] + words)),
        counted=(),
    )
    return Passage(work, passage.start, passage.start + len(cut)), sources


class _Unspaced(NamedTuple):
    """A text without its spaces, which is the same however it is cut into lines."""

    string: str
    starts: Ints  # of each line in the string

    @classmethod
    def of(cls, text: Lines) -> "_Unspaced":
        lines = ["".join(line.split()) for line in text.lines]
        return cls("".join(lines), np.cumsum([0, *map(len, lines)]))


def recut(marked: Lines, annotate: Annotate, passage: Passage) -> tuple[Annotate, Ints]:
    """Marks on the same words cut otherwise, moved to the lines of ``passage``.

    Also returns, for each of those lines, the line of ``marked`` in which it begins.
    """
    source, target = _Unspaced.of(marked), _Unspaced.of(passage)
    offset = source.string.find(target.string.strip(_STOPS))
    if offset < 0:
        raise VarroError("This layer does not fit the text as it was read.")
    starts = target.starts + offset - (len(target.string) - len(target.string.lstrip(_STOPS)))
    firsts = (np.searchsorted(source.starts[:-1], starts[:-1], "right") - 1).clip(0)
    pasts = np.searchsorted(source.starts[:-1], starts[1:])

    def moved(old: int, start: int, places: list[int]) -> Iterator[Mark]:
        letters = _NOT_SPACE.finditer(marked.lines[old])
        at = {found.start(): i for i, found in enumerate(letters, source.starts[old] - start)}
        for mark in annotate(old).marks:
            first, last = at.get(mark.start, -1), at.get(mark.end - 1, -1)
            if 0 <= first <= last < len(places):
                yield mark._replace(start=places[first], end=places[last] + 1)

    def annotate_anew(line: int) -> AnnotatedLine:
        places = [found.start() for found in _NOT_SPACE.finditer(passage.lines[line])]
        olds = range(firsts[line], pasts[line])
        return AnnotatedLine([mark for old in olds for mark in moved(old, starts[line], places)])

    return annotate_anew, firsts
