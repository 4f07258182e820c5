"""Citations such as ``8.157a``, and ranges of them such as ``2.567-588``."""

import re
from collections.abc import Sequence

from varro.errors import VarroError

Levels = tuple[str, ...]

ROMAN = r"(?=[IVXLCDM])M?(?:CM|CD|D?C{0,4})(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})(?<=[IVXLCDM])"
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_DASH = re.compile("[-\u2010-\u2015\u2212]+")
_SEPARATOR = re.compile(r"[.,:]+|(?<=\d)\s+(?=\d)")
_NUMBER = re.compile(r"(\d{1,9})([a-z]*)")


def from_roman(numeral: str) -> int:
    digits = [_ROMAN_DIGITS[letter] for letter in numeral.upper()]
    return sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True))


def cite_range(first: str, last: str) -> str:
    """``2.567`` and ``2.588`` as ``2.567-588``."""
    if first == last:
        return first
    division, _, line = last.rpartition(".")
    return f"{first}-{line if first.rpartition('.')[0] == division else last}"


def locate(refs: Sequence[str], citation: str) -> slice:
    """The lines that a citation covers: a line, a book, or a range of either."""
    index = _Index(refs)
    if whole := index.lines_under(_levels(citation)):
        return slice(whole[0], whole[-1] + 1)
    # A citation may itself hold a dash, as a file's name or Tesserae's "1175-9" does.
    ranges = [
        (_levels(citation[: dash.start()]), _levels(citation[dash.end() :]))
        for dash in _DASH.finditer(citation[:200])
    ]
    if not _levels(citation) or not all(first and last for first, last in ranges):
        raise VarroError(
            f"'{citation}' is no citation. Give one such as 2.567-588, or 4 for a book."
        )
    if not ranges:
        raise index.missing(_levels(citation))
    first, last = next((ends for ends in ranges if index.lines_under(ends[0])), ranges[0])
    if len(last) == 1 and last[0].isdigit() and (lettered := re.match(r"[a-z]+(?=\d)", first[-1])):
        last = (lettered[0] + last[0],)  # O 2-5
    return index.between(first, first[: max(len(first) - len(last), 0)] + last)


def _levels(citation: str) -> Levels:
    parts = _SEPARATOR.split(_DASH.sub("-", citation.casefold()))
    return tuple(filter(None, ("".join(part.split()) for part in parts)))


def _order(levels: Levels) -> list[tuple[int, str]] | None:
    """A key that sorts citations by number, if they are made of numbers."""
    numbers = [number for level in levels if (number := _NUMBER.fullmatch(level))]
    return [(int(n[1]), n[2]) for n in numbers] if len(numbers) == len(levels) else None


class _Index:
    def __init__(self, refs: Sequence[str]) -> None:
        self.refs = refs
        self.levels = [_levels(ref) for ref in refs]

    def lines_under(self, division: Levels) -> list[int]:
        depth = len(division)
        arabic = tuple(
            str(from_roman(level)) if re.fullmatch(ROMAN, level.upper()) else level
            for level in division
        )
        lines = [i for i, levels in enumerate(self.levels) if levels[:depth] == division]
        if not lines and arabic != division:
            return self.lines_under(arabic)
        return lines if depth else []

    def between(self, first: Levels, last: Levels) -> slice:
        opening, closing = self.lines_under(first), self.lines_under(last)
        for division, lines in ((first, opening), (last, closing)):
            if not lines:
                raise self.missing(division)
        low, high = _order(first), _order(last)
        if not (low and high and low[: len(high)] <= high):
            if closing[-1] < opening[0]:
                raise VarroError(
                    f"The range runs backwards: {'.'.join(last)} comes before {'.'.join(first)}. "
                    "Give the earlier line first, and both numbers in full."
                )
            return slice(opening[0], closing[-1] + 1)

        def in_range(line: int) -> bool:
            order = _order(self.levels[line]) if 0 <= line < len(self.levels) else None
            return order is not None and low <= order and order[: len(high)] <= high

        # An editor may have moved lines of the range to just outside its two ends.
        start, stop = min(opening[0], closing[0]), max(opening[-1], closing[-1]) + 1
        while in_range(start - 1):
            start -= 1
        while in_range(stop):
            stop += 1
        return slice(start, stop)

    def missing(self, division: Levels) -> VarroError:
        name, lines = "the text", list(range(len(self.refs)))
        for depth in range(1, min(len(division), 9)):
            if found := self.lines_under(division[:depth]):
                name, lines = ".".join(division[:depth]), found
        extent = (
            f"runs from {self.refs[lines[0]]} to {self.refs[lines[-1]]}" if lines else "is empty"
        )
        return VarroError(
            f"There is no {'.'.join(division)}: {name} {extent}. `varro read` shows the citations."
        )
