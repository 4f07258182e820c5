"""The text layer of a PDF, with what the size and place of its type say about each row."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from itertools import groupby, pairwise
from math import hypot
from statistics import median
from threading import Lock
from typing import Any, NamedTuple

from varro.errors import VarroError
from varro.readers.documents.page import Page
from varro.support.phrasing import counted, some

MAX_PAGES = 10_000

_PDFIUM = Lock()  # it may be used by one thread at a time
_HYPHENS = "\x02\ufffe"  # PDFium's marks for one that ends a row
_WORD = re.compile(f"[^\\s{_HYPHENS}]+[{_HYPHENS}]?")
_SMALLER = 0.9  # of the text's size of type
_FEWEST_CHARACTERS = 20  # on a page that is more than a picture and its number


class _Piece(NamedTuple):
    """A word, or raised type. Its measures are in points."""

    text: str  # with any space before it
    left: float
    base: float
    size: float


class _Row:
    def __init__(self, page: int, pieces: list[_Piece]) -> None:
        self.page, self.pieces, self.left = page, pieces, pieces[0].left
        self.text = "".join(piece.text for piece in pieces).strip()
        _, _, self.base, self.size = max(pieces, key=lambda piece: len(piece.text))


def read(content: bytes) -> Page:
    import pypdfium2

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise VarroError(f"It has more than the limit of {MAX_PAGES:,} pages.")
            rows, pictures = [], []
            for number, sheet in enumerate(document, 1):
                rows += (own := _rows(number, sheet.get_textpage()))
                is_bare = sum(len(row.text) for row in own) < _FEWEST_CHARACTERS
                if is_bare and any(sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                    pictures.append(str(number))
                sheet.close()
            is_scan = not rows or len(pictures) == len(document)
    except pypdfium2.PdfiumError as error:
        cause = "has a password" if "password" in str(error) else "is damaged"
        raise VarroError(f"It is a PDF that {cause}. Open it and save it again.") from None
    if is_scan:
        raise VarroError(
            "It is a PDF with no text in it: a scan, whose pages are pictures. Run text "
            "recognition (OCR) on it, or find a typed edition."
        )
    page = _lay_out(rows)
    if pictures:
        page.warnings.append(
            f"{counted(len(pictures), 'page')} of the PDF could not be read, being pictures with "
            f"no text: {some(pictures)}."
        )
    return page


def _pieces(text: Any) -> Iterator[_Piece]:
    from pypdfium2 import raw

    matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()

    def measure(i: int) -> tuple[float, float, float]:
        raw.FPDFText_GetMatrix(text, i, matrix)
        raw.FPDFText_GetCharOrigin(text, i, x, y)
        return x.value, y.value, raw.FPDFText_GetFontSize(text, i) * hypot(matrix.c, matrix.d)

    codes = (raw.FPDFText_GetUnicode(text, i) for i in range(text.count_chars()))
    characters, end = "".join(chr(min(code, sys.maxunicode)) for code in codes), 0
    for word in _WORD.finditer(characters):
        left, base, size = measure(start := word.start())
        # PDFium ends a line wherever type is raised or lowered, with or without a gap.
        is_spaced = not end or " " in characters[end:start]
        space = (
            " " if is_spaced or abs(left - text.get_charbox(end - 1, True)[2]) > size / 6 else ""
        )
        cut = end = word.end()
        while cut > start + 1 and measure(cut - 1)[1] > base + size / 5:
            cut -= 1
        yield _Piece(space + re.sub(f"[{_HYPHENS}]", "-", characters[start:cut]), left, base, size)
        if cut < end:
            yield _Piece(characters[cut:end], *measure(cut))


def _rows(number: int, text: Any) -> list[_Row]:
    """In the order in which they are drawn. A number in the margin may be drawn by itself."""
    lines: list[list[_Piece]] = []
    for piece in _pieces(text):
        recent = reversed(lines[-100 if piece.text.strip().isdigit() else -1 :])
        beside = (line for line in recent if abs(line[0].base - piece.base) < 0.7 * line[0].size)
        if line := next(beside, None):
            line.append(piece)
        else:
            lines.append([piece])
    return [_Row(number, sorted(line, key=lambda piece: piece.left)) for line in lines]


def _lay_out(rows: list[_Row]) -> Page:
    """Larger type is a heading's. Smaller type, above or below the text, is not the author's."""
    sizes: Counter[int] = Counter()
    for row in rows:
        sizes[round(2 * row.size)] += len(row.text)
    # Notes may outweigh the text, whose type is the largest in which much is set.
    usual = max(size for size, count in sizes.items() if 5 * count >= max(sizes.values())) / 2
    if 5 * sum(count for _, count in sizes.most_common(3)) < 4 * sizes.total():
        for row in rows:  # text recognition has guessed a size for each
            row.size = usual
    steps = [a.base - b.base for a, b in pairwise(rows) if a.base - b.base > usual / 2]
    leading, page = median(steps or [usual]), Page()
    for _, on_page in groupby(rows, lambda row: row.page):
        own = list(on_page)
        body = [row for row in own if row.size > _SMALLER * usual and len(row.text) > 12] or own
        margin, foot = median(row.left for row in body), min(row.base for row in body)
        top = max(row.base for row in own)
        for previous, row in zip([own[0], *own], own, strict=False):
            if row.size < _SMALLER * usual and (row.base < foot or row.base == top):
                page.put_aside("note" if row.base < foot else "running head", row.text)
                continue
            if previous.base - row.base > 1.4 * leading:
                page.add("")
            indent = min(round(2 * (row.left - margin) / max(usual, 1)), 100)
            page.add(" " * indent + _spelt(row, page), is_heading=row.size > 1.15 * usual)
    return page


def _spelt(row: _Row, page: Page) -> str:
    texts = (
        page.raised(piece.text) if piece.base > row.base + row.size / 5 else piece.text
        for piece in row.pieces
    )
    return "".join(texts).strip()
