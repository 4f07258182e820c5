"""Marked lines in a terminal's fixed cells: a row of text, with rows of marks above and below."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style

from varro.report.blocks import Mark
from varro.report.cells import printable
from varro.report.charts import AGAINST, FOR, PALETTE
from varro.report.passages import SetLine, clip

_WORD_START = re.compile(r"(?<= )(?=\S)")
_FAINT, _STRONG = 0.25, 0.6  # weights: a terminal has two shades


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def pad(text: str, width: int, right: bool = False) -> str:
    padding = " " * (width - width_of(text))
    return padding + text if right else text + padding


def paint(text: str, style: str) -> str:
    return Style.parse(style).render(text, color_system=ColorSystem.EIGHT_BIT) if style else text


class MarkedRow(NamedTuple):
    above: str
    text: str
    below: str
    width: int
    ends_word: bool = False

    @classmethod
    def joining(cls, rows: Sequence["MarkedRow"]) -> "MarkedRow":
        above, text, below, widths, _ = zip(*rows, strict=True) if rows else ((),) * 5
        return cls("".join(above), "".join(text), "".join(below), sum(widths))


class TerminalLines:
    def __init__(self, room: int, colour: bool) -> None:
        self.room, self.colour = room, colour
        self._colours: dict[str, str] = {}
        self._piece = lru_cache(maxsize=2**16)(self._set_piece)

    def rows(self, line: SetLine) -> list[MarkedRow]:
        """The line, broken between words wherever it runs out of room."""
        pieces: list[MarkedRow] = []
        for text, mark in line.pieces:
            if mark:
                pieces.append(self._piece(text, *mark[2:-1]))
            else:
                pieces += map(self._piece, _WORD_START.split(text))
        if (whole := MarkedRow.joining(pieces)).width <= self.room:
            return [whole]
        words = _words(pieces)
        rows = [next(words)]
        for word in words:
            fits = rows[-1].width + word.width <= self.room
            rows.append(MarkedRow.joining([rows.pop(), word]) if fits else word)
        return rows

    def _set_piece(self, text: str, *notes: Any) -> MarkedRow:
        mark = Mark(0, 0, *notes)
        text, above, below, after = map(printable, (text, mark.above, mark.below, mark.after))
        width = max(map(width_of, (text, above, below)))
        above = " " * ((width - width_of(above)) // 2) + above
        padding, width = " " * (width - width_of(text)), width + width_of(after)
        ends_word = text.endswith(" ")
        if self.colour:
            text, after = paint(text, self._style(mark)), paint(after, "dim")
        return MarkedRow(
            pad(above, width), text + padding + after, pad(below, width), width, ends_word
        )

    def _style(self, mark: Mark) -> str:
        weight = clip(mark.weight)
        if abs(weight) >= _FAINT:
            return ("reverse " if abs(weight) >= _STRONG else "") + (FOR if weight > 0 else AGAINST)
        if not mark.category:
            return ""
        return self._colours.setdefault(mark.category, PALETTE[len(self._colours) % len(PALETTE)])


def _words(pieces: list[MarkedRow]) -> Iterator[MarkedRow]:
    start = 0
    for stop, piece in enumerate(pieces, 1):
        if piece.ends_word or stop == len(pieces):
            yield MarkedRow.joining(pieces[start:stop])
            start = stop
