"""Cuts prose at its section numbers, or failing those at its paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from varro.readers.parsed import ParsedText
from varro.readers.plain.headings import arabic
from varro.readers.plain.rows import Row, divisions
from varro.readers.plain.wrapping import mend_broken_words
from varro.text.citations import ROMAN

_NUMBER = r"(?:\d{1,4}[.:]){0,3}\d{1,4}[a-e]?"
# The style in which a number is printed tells chapters from sections.
_MARKER = re.compile(
    rf"(?=[\[(§\dIVXLC])(?<![\w\u0300-\u036f])(?<!\d\.)"
    rf"(?:\[ ?(?P<square>{_NUMBER})\.? ?\]|\( ?(?P<round>{_NUMBER}) ?\)|§ ?(?P<sign>{_NUMBER})\.?"
    rf"|\[(?P<square_roman>{ROMAN})\](?! ?[a-z])|(?P<roman>{ROMAN})\.(?= )"
    rf"|(?P<dotted>{_NUMBER})\.(?!\d)|(?P<bare>{_NUMBER}(?!\w)|\d{{1,4}}(?=[^\W\d]{{2}})))"
)
_NUMERAL = re.compile(r"[0-9IVXLC](?:(?<=\d)|[.\]])")  # a quick test for any marker


class _Piece(NamedTuple):
    style: str  # of the number before it; empty at the start of a paragraph
    number: str
    text: str


def cite_prose(rows: list[Row], parsed: ParsedText) -> None:
    for name, paragraphs in divisions(rows):
        last: dict[str, int] = {}
        pieces = [
            piece for row in paragraphs for piece in _pieces(mend_broken_words(row.text), last)
        ]
        cited = list(_cite(pieces))
        for ref, text in cited:
            whole = name and len(cited) == 1 and not any(piece.style for piece in pieces)
            in_full = not name or ref.startswith(f"{name}.")
            parsed.add(name if whole else ref if in_full else f"{name}.{ref}", text)


def _pieces(paragraph: str, last: dict[str, int]) -> Iterator[_Piece]:
    style, number, start = "", "", 0
    for marker in _MARKER.finditer(paragraph) if _NUMERAL.search(paragraph) else ():
        found = str(marker.lastgroup)
        value = arabic(marker[found]).replace(":", ".")
        count = int(re.findall(r"\d+", value)[-1])
        before = paragraph[max(marker.start() - 3, start) : marker.start()].strip()
        if _is_marker(marker[found], found, count - last.get(found, 0), count, before):
            yield _Piece(style, number, paragraph[start : marker.start()].strip())
            style, number, start, last[found] = found, value, marker.end(), count
    yield _Piece(style, number, paragraph[start:].strip())


def _is_marker(numeral: str, style: str, step: int, count: int, before: str) -> bool:
    """Brackets are enough. A bare number, which may be the author's, must come in its turn."""
    if style == "roman":
        is_initial = numeral in "CDLM"
        return (step == 1 or not (before or is_initial)) and before[-1:] in ".?!"
    if style in ("dotted", "bare"):
        return not before or 0 < step <= 2 or count <= 2 or "." in numeral or ":" in numeral
    return True


def _cite(pieces: list[_Piece]) -> Iterator[tuple[str, str]]:
    styles = _citing_styles(pieces)
    if not styles:
        yield from ((str(i), piece.text) for i, piece in enumerate(pieces, 1))
        return
    first = {style: next(p.number for p in pieces if p.style == style) for style in styles}
    numbers = {s: str(int(n) - 1 or "pr") if n.isdigit() else "pr" for s, n in first.items()}
    sections: list[tuple[str, list[str]]] = []
    for style, number, text in pieces:
        if style in styles:
            numbers[style] = number
            numbers.update(dict.fromkeys(styles[styles.index(style) + 1 :], "1"))
        if text:
            ref = ".".join(numbers.values())
            if not sections or sections[-1][0] != ref:
                sections.append((ref, []))
            sections[-1][1].append(text)
    yield from ((ref, " ".join(texts)) for ref, texts in sections)


def _citing_styles(pieces: list[_Piece]) -> list[str]:
    """The commonest style, or two where one's numbers begin again under the other's."""
    counts = Counter(piece.style for piece in pieces if piece.style)
    styles = [style for style, _ in counts.most_common(2)]
    for inner in styles:
        if len({piece.number for piece in pieces if piece.style == inner}) < counts[inner]:
            return sorted(styles, key=lambda style: style == inner)
    return styles[:1]
