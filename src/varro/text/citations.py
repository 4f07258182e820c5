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
_BOOK = re.compile(r"\b(books?|bks?|liber|lib|poems?)\b\.?", re.IGNORECASE)
_LINE = re.compile(r"\b(lines?|verses?|ll|vv)\b\.?", re.IGNORECASE)
_SECTION = re.compile(r"\b(chapters?|ch|sections?)\b\.?|§", re.IGNORECASE)
_WORDS = re.compile(r"\s*((?:[^\W\d_]+[.,]*\s+|[^\W\d_]+\.)+)(?=\w)")
_NO_TITLE = re.compile(rf"{ROMAN}|{ROMAN.lower()}|(?i:first|last|pages?|pp?)")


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
    """The lines that a citation covers: all, a line, a book, or a range of either."""
    if citation.strip().casefold() == "all":
        return slice(0, len(refs))
    index = _Index(refs)
    if whole := index.lines_under(_levels(citation)):
        return slice(whole[0], whole[-1] + 1)
    numbers = _without_title(index, citation)[1]
    found = _locate(index, numbers)
    given, depth = len(_levels(_DASH.split(numbers)[0])), len(index.levels[found.start])
    if _LINE.search(citation) and given < depth:
        raise VarroError(f"Cite the lines with their book, as in {refs[found.start]}.")
    if _BOOK.search(citation) and depth == 1:
        raise VarroError(f"The text has no books: it runs from {refs[0]} to {refs[-1]}.")
    return found


def work_cited(refs: Sequence[str], citation: str) -> str:
    """The words that name a work, as "Verg. Aen." does in "Verg. Aen. 2.567"."""
    return _without_title(_Index(refs), citation)[0] if _WORDS.match(citation) else ""


def _without_title(index: "_Index", citation: str) -> tuple[str, str]:
    """Any title, and the rest. A word that abbreviates a division of the text is written out."""
    for word in (_BOOK, _LINE, _SECTION):
        citation = word.sub(" ", citation)
    opening = _WORDS.match(citation[:200])
    if not opening or index.lines_under(_levels(_DASH.split(citation)[0])):
        return "", citation
    divisions = {levels[0] for levels in index.levels if levels}
    end = 0
    for found in re.finditer(r"([^\W\d_]+)(\.?),?", opening[0]):
        name = found[1].casefold()
        named = [each for each in divisions if each.startswith(name) or name.startswith(each)]
        if len(named) == 1 and len(name) > 1 and named[0].startswith(name):
            return citation[:end].strip(), f"{named[0]}.{citation[found.end() :]}"
        if (
            named
            or _NO_TITLE.fullmatch(found[1])
            or not (found[2] or citation.strip()[0].isupper())
        ):
            break
        end = found.end()
    return citation[:end].strip(), citation[end:]


def _locate(index: "_Index", citation: str) -> slice:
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
    if len(last) == 1:
        last = (_written_out(last[0], first[-1]),)
    return index.between(first, first[: max(len(first) - len(last), 0)] + last)


def _written_out(end: str, start: str) -> str:
    """The end of a range in full: 588 in 567-88, 327c in 327a-c, O5 in O2-5."""
    if end.isdigit() and (lettered := re.match(r"[a-z]+(?=\d)", start)):
        return lettered[0] + end
    opening, closing = _NUMBER.fullmatch(start), re.fullmatch(r"(\d*)[a-z]?", end)
    if opening and closing and (closing[1] or opening[2]):
        return opening[1][: max(len(opening[1]) - len(closing[1]), 0)] + end
    return end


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
