"""An annotated passage, cut into the pieces that the page and the terminal both set."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from varro.report.blocks import AnnotatedPassage, Mark

MOST_LINES = 30_000  # more would make a page too heavy to open
_PUNCTUATION = re.compile("[,.;:?!·\u037e\u0387”»)]+")
Pieces = list[tuple[str, Mark | None]]  # together, the whole of a line


class SetLine(NamedTuple):
    ref: str
    pieces: Pieces
    aside: str
    weight: float | None
    follows_gap: bool


def set_lines(block: AnnotatedPassage, limit: int | None = None) -> Iterator[SetLine]:
    refs, lines, previous = block.passage.refs, block.passage.lines, None
    for number in map(int, block.line_numbers[:limit]):
        marks, aside, weight = block.annotate(number)
        bar = None if weight is None else clip(weight)
        yield SetLine(
            refs[number], cut(lines[number], marks), aside, bar, previous not in (None, number - 1)
        )
        previous = number


def cut(text: str, marks: Sequence[Mark]) -> Pieces:
    pieces: Pieces = []
    done, ordered = 0, sorted(marks)
    for mark, limit in zip(
        ordered, [*(mark.start for mark in ordered[1:]), len(text)], strict=False
    ):
        if mark.start > done:
            pieces.append((text[done : mark.start], None))
        marked, done = text[max(mark.start, done) : mark.end], max(mark.end, done)
        if mark.after and (stops := _PUNCTUATION.match(text, done, limit)):
            # A divider follows the punctuation: "cano,|" and not "cano|,".
            divider = Mark(*stops.span(), after=mark.after)
            pieces += (marked, mark._replace(after="")), (stops[0], divider)
            done = stops.end()
        else:
            pieces.append((marked, mark))
    if done < len(text):
        pieces.append((text[done:], None))
    return pieces


def clip(weight: float) -> float:
    """A weight within -1 and 1, where NaN is 0."""
    return max(-1.0, min(1.0, float(weight))) if weight == weight else 0.0
