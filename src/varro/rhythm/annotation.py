"""The endings of clauses, and hiatus, as marks on the text."""

from collections.abc import Callable

import numpy as np

from varro.report import AnnotatedLine, Mark
from varro.rhythm.clausulae import REASONS, Clausulae
from varro.rhythm.types import CURSUS, OTHER

_SIGNS = str.maketrans("-ux", "\u2013\u222a\u00d7")  # a dash, a cup and a cross


def annotator(clausulae: Clausulae) -> Callable[[int], AnnotatedLine]:
    """Quantities above the words of each ending, and its type below the last."""
    passage = clausulae.passage

    def annotate(line: int) -> AnnotatedLine:
        first, stop = passage.line_starts[line : line + 2].tolist()
        hiatus = np.flatnonzero(clausulae.hiatus[first:stop]) + first
        marks = dict.fromkeys(hiatus.tolist(), Mark(0, 0))
        past = np.searchsorted(clausulae.starts, [first + 1, stop])
        for clause in range(past[0] - 1, past[1]):
            marks |= _ending_marks(clausulae, clause)
        spans, offset = passage.spans, int(passage.line_offsets[line])
        return AnnotatedLine(
            [
                mark._replace(
                    start=int(spans[word, 0]) - offset,
                    end=int(spans[word, 1]) - offset,
                    after="¦" if clausulae.hiatus[word] else "",
                )
                for word, mark in sorted(marks.items())
                if first <= word < stop
            ]
        )

    return annotate


def _ending_marks(clausulae: Clausulae, clause: int) -> dict[int, Mark]:
    """For each word of the ending, a mark that still lacks its place."""
    endings, types = clausulae.endings, clausulae.types
    last = int(clausulae.starts[clause + 1]) - 1
    if reason := REASONS[clausulae.left_out[clause]]:
        return {last: Mark(0, 0, tip=f"not counted: {reason}")}
    signs, kind = clausulae.signs(clause), int(clausulae.type[clause])
    name = tip = types.names[kind]
    if clausulae.cursus is not None and (cursus := CURSUS[clausulae.cursus[clause]]) != OTHER:
        tip += f", cursus {cursus}"
    if clausulae.doubtful[clause]:
        tip += "; it rests on a guess at a vowel's length"
    category = name if types.artistic[kind] else ""
    marks = {}
    for place, count in enumerate(endings.of_word[clause, : endings.words[clause]].tolist()):
        signs, own = signs[: len(signs) - count], signs[len(signs) - count :]
        below = "" if place or types.last_counts else name
        marks[last - place] = Mark(
            0, 0, " ".join(own).translate(_SIGNS), below, category=category, tip=tip
        )
    return marks
