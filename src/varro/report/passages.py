"""An annotated passage, cut into the pieces that the page and the terminal both set."""

from collections.abc import Iterator
from typing import NamedTuple

from varro.report.blocks import AnnotatedPassage, Mark


class SetLine(NamedTuple):
    ref: str
    pieces: list[tuple[str, Mark | None]]  # together, the whole of the line
    aside: str
    weight: float | None
    follows_gap: bool


def set_lines(block: AnnotatedPassage, limit: int | None = None) -> Iterator[SetLine]:
    refs, lines, previous = block.passage.refs, block.passage.lines, None
    for number in map(int, block.line_numbers[:limit]):
        marks, aside, weight = block.annotate(number)
        text, done = lines[number], 0
        pieces: list[tuple[str, Mark | None]] = []
        for mark in sorted(marks):
            if mark.start > done:
                pieces.append((text[done : mark.start], None))
            pieces.append((text[max(mark.start, done) : mark.end], mark))
            done = max(mark.end, done)
        if done < len(text):
            pieces.append((text[done:], None))
        bar = None if weight is None else clip(weight)
        yield SetLine(refs[number], pieces, aside, bar, previous not in (None, number - 1))
        previous = number


def clip(weight: float) -> float:
    """A weight within -1 and 1, where NaN is 0."""
    return max(-1.0, min(1.0, weight)) if weight == weight else 0.0
