"""Cuts prose at its section numbers, or failing those at its paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from varro.readers.parsed import ParsedText
from varro.readers.plain.headings import arabic
from varro.readers.plain.rows import Row, divisions
from varro.readers.plain.wrapping import mend_broken_words
from varro.text import WORD
from varro.text.citations import ROMAN

_NUMBER = r"\d{1,4}[a-e]?"
_LEVEL = r"(?:\d{1,4}(?:pr|[a-e])?|init|ext|pr|praef|prol)"
_IN_FULL = rf"\d{{1,4}}(?:[.:]{_LEVEL}\b){{1,4}}"  # 5.1.ext.1
# The style in which a number is printed tells chapters from sections.
_MARKER = re.compile(
    rf"(?=[\[(§\dIVXLC])(?<![\w\u0300-\u036f])(?<!\d\.)"
    rf"(?:\[ ?(?P<square>{_IN_FULL}|{_NUMBER})\.? ?\]|\( ?(?P<round>{_IN_FULL}|{_NUMBER}) ?\)"
    rf"|§ ?(?P<sign>{_IN_FULL}|{_NUMBER})\.?|(?P<full>{_IN_FULL})\.?"
    rf"|^(?i:cap(?:\.|[uv]t|it[uv]l[uv]m)) ?(?P<chapter>{ROMAN}|\d{{1,4}})\b\.?"
    rf"|\[(?P<square_roman>{ROMAN})\](?! ?[a-z])|(?P<roman>{ROMAN})\.(?= )"
    rf"|(?P<dotted>{_NUMBER})\.(?!\d)|(?P<bare>{_NUMBER}(?!\w)|\d{{1,4}}(?=[^\W\d]{{2}})))"
)
_NUMERAL = re.compile(r"[0-9IVXLC](?:(?<=\d)|[.\]]|(?<=^C)[Aa][Pp])")  # quick: has it a marker?
_WORK_BEFORE_NUMBER = re.compile(r"[A-Z][A-Za-z]{1,4}\. ?(?=\d+\.\d+\.\d)")  # Dig. 36.1.1


class _Piece(NamedTuple):
    style: str  # of the number before it; empty at the start of a paragraph
    number: str
    text: str
    place: int


def cite_prose(rows: list[Row], parsed: ParsedText) -> None:
    for name, paragraphs in divisions(rows):
        last: dict[str, list[int]] = {}
        pieces = [piece for row in paragraphs for piece in _pieces(row, last, parsed)]
        cited, counted = list(_cite(pieces)), not any(piece.style for piece in pieces)
        for ref, text, place in cited:
            if name and len(cited) == 1 and counted:
                parsed.add(name, text, place=place)
            else:
                in_full = not name or ref.startswith(f"{name}.")
                parsed.add(ref if in_full else f"{name}.{ref}", text, counted, place)


def _pieces(row: Row, last: dict[str, list[int]], parsed: ParsedText) -> Iterator[_Piece]:
    paragraph, style, number, start = mend_broken_words(row.text), "", "", 0
    if work := _WORK_BEFORE_NUMBER.match(paragraph):
        parsed.put_aside("number", work[0], row.place)
        paragraph = paragraph[work.end() :]
    for marker in _MARKER.finditer(paragraph) if _NUMERAL.search(paragraph) else ():
        found = str(marker.lastgroup)
        value = arabic(marker[found]).replace(":", ".")
        counts = list(map(int, re.findall(r"\d+", value)))
        before = paragraph[max(marker.start() - 3, start) : marker.start()].strip()
        if _is_marker(marker[found], found, counts, last.get(found, [0]), before):
            yield _Piece(style, number, paragraph[start : marker.start()].strip(), row.place)
            style, number, start, last[found] = found, value, marker.end(), counts
            if WORD.search(marker[0]):
                parsed.put_aside("number", marker[0], row.place)
    yield _Piece(style, number, paragraph[start:].strip(), row.place)


def _is_marker(numeral: str, style: str, counts: list[int], last: list[int], before: str) -> bool:
    """Brackets are enough. A bare number, which may be the author's, must come in its turn."""
    step = next((new - old for new, old in zip(counts, last, strict=False) if new != old), 0)
    if style == "roman":
        is_initial = numeral in "CDLM"
        return (step == 1 or not (before or is_initial)) and before[-1:] in ".?!"
    if style == "full":
        return not before or (0 < step <= 2 and (last != [0] or max(counts) == 1))
    if style in ("dotted", "bare"):
        return not before or 0 < step <= 2 or counts[0] <= 2
    return True


def _cite(pieces: list[_Piece]) -> Iterator[tuple[str, str, int]]:
    pieces = _in_full(pieces)
    styles = _citing_styles(pieces)
    if not styles:
        yield from ((str(i), piece.text, piece.place) for i, piece in enumerate(pieces, 1))
        return
    first = {style: next(p.number for p in pieces if p.style == style) for style in styles}
    numbers = {s: str(int(n) - 1 or "pr") if n.isdigit() else "pr" for s, n in first.items()}
    sections: list[tuple[str, list[str], int]] = []
    for style, number, text, place in pieces:
        if style in styles:
            numbers[style] = number
            numbers.update(dict.fromkeys(styles[styles.index(style) + 1 :], "1"))
        if text:
            ref = ".".join(numbers.values())
            if not sections or sections[-1][0] != ref:
                sections.append((ref, [], place))
            sections[-1][1].append(text)
    yield from ((ref, " ".join(texts), place) for ref, texts, place in sections)


def _in_full(pieces: list[_Piece]) -> list[_Piece]:
    """Where paragraphs are cited in full, a number that follows ``4.1`` in its turn is ``4.2``."""
    if sum(piece.style == "full" for piece in pieces) < 2:
        return pieces
    completed, outer, last = [], "", ""
    for piece in pieces:
        if piece.style == "full":
            outer, _, last = piece.number.rpartition(".")
        elif last.isdecimal() and piece.number == str(int(last) + 1):
            last = piece.number
            piece = piece._replace(style="full", number=f"{outer}.{last}")
        completed.append(piece)
    return completed


def _citing_styles(pieces: list[_Piece]) -> list[str]:
    """The commonest style, or two where one's numbers begin again under the other's."""
    counts = Counter(piece.style for piece in pieces if piece.style)
    styles = [style for style, _ in counts.most_common(2)]
    if styles[:1] == ["full"]:
        return ["full"]
    for inner in styles:
        if len({piece.number for piece in pieces if piece.style == inner}) < counts[inner]:
            return sorted(styles, key=lambda style: style == inner)
    return styles[:1]
