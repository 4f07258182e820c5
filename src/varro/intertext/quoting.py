"""Excerpts from many works, set as one passage with their words marked."""

from collections.abc import Iterable, Sequence

from varro.intertext.index.cache import Part
from varro.intertext.index.texts import Text
from varro.report import Mark
from varro.support.arrays import Ints


def labels(texts: Iterable[Text]) -> dict[str, str]:
    return {text.name: text.label for text in texts}


def highlighted(spans: Sequence[tuple[int, int]]) -> list[Mark]:
    return [Mark(*span, weight=0.6) for span in spans]


def citations(part: Part, words: Ints) -> tuple[list[int], list[str], list[int]]:
    """For some words: the work, the citation, and the line's place in the work, from 0."""
    segment = part.segment
    works, lines = segment.work_of(words), segment.line_of(words)
    places = lines - segment.first_lines[works] + segment.lines_before[works]
    return works.tolist(), segment.refs.take(lines), places.tolist()
