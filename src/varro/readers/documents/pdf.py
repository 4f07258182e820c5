"""The text layer of a PDF, with what the size and place of its type say about each row."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise
from statistics import median
from threading import Lock
from typing import Any, NamedTuple

from varro.errors import VarroError
from varro.readers.documents.page import Page
from varro.support.phrasing import counted, some

MAX_PAGES = 10_000

_PDFIUM = Lock()  # it may be used by one thread at a time
_ROW = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")  # PDFium's marks for a hyphen that ends a row
_FEWEST_CHARACTERS = 20  # on a page that is more than a picture and its number


class _Row(NamedTuple):
    page: int
    text: str
    left: float  # in points
    base: float
    size: float


def read(content: bytes) -> Page:
    import pypdfium2

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise VarroError(f"It has more than the limit of {MAX_PAGES:,} pages.")
            rows, pictures = [], []
            for number, sheet in enumerate(document, 1):
                rows += (own := list(_rows(number, sheet.get_textpage())))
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


def _rows(number: int, text: Any) -> Iterator[_Row]:
    from pypdfium2 import raw

    characters = "".join(
        chr(min(raw.FPDFText_GetUnicode(text, i), 0x10FFFF)) for i in range(text.count_chars())
    )
    for found in _ROW.finditer(characters):
        if shown := [i for i in range(*found.span()) if not characters[i].isspace()]:
            boxes = [text.get_charbox(i, loose=True) for i in shown[:: len(shown) // 5 + 1]]
            size = median(top - bottom for _, bottom, _, top in boxes)
            words = re.sub("[\x02\ufffe]", "-", found[0].strip())
            yield _Row(number, words, boxes[0][0], median(box[1] for box in boxes), size)


def _lay_out(rows: list[_Row]) -> Page:
    """Larger type is a heading's, and smaller type below the text is a note's."""
    sizes: Counter[int] = Counter()
    for row in rows:
        sizes[round(2 * row.size)] += len(row.text)
    # An apparatus may outweigh its text, whose type is the largest in which much is set.
    usual = max(size for size, count in sizes.items() if 4 * count >= max(sizes.values())) / 2
    steps = [a.base - b.base for a, b in pairwise(rows) if a.base - b.base > usual / 2]
    leading, page = median(steps or [usual]), Page()
    for _, on_page in groupby(rows, lambda row: row.page):
        own = list(on_page)
        body = [row for row in own if row.size > 0.9 * usual and len(row.text) > 12] or own
        margin, foot = median(row.left for row in body), min(row.base for row in body)
        for previous, row in zip([own[0], *own], own, strict=False):
            if row.size < 0.9 * usual and row.base < foot - 1 and not row.text.isdigit():
                page.put_aside("note", row.text)
                continue
            if previous.base - row.base > 1.4 * leading:
                page.add("")
            indent = min(round(2 * (row.left - margin) / max(usual, 1)), 100)
            page.add(" " * indent + row.text, is_heading=row.size > 1.15 * usual)
    return page
