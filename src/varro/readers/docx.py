"""Word's .docx, as the plain text that its page shows."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from varro.errors import VarroError
from varro.readers.files import MAX_BYTES, decode
from varro.readers.markup import Element, name_of, parse_xml

_BODY = re.compile(r"word/document\d*\.xml")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {"del", "moveFrom", "pPr", "drawing", "pict", "AlternateContent", "object"}
_HEADING_STYLE = re.compile("heading|title|subtitle|.?berschrift|titre|titolo|t.?tulo", re.I)


def extract_text(content: bytes) -> str:
    """With tracked changes accepted, and without footnotes, comments or running heads."""
    return "\n".join(_rows(parse_xml(decode(_document(content)))))


def _document(content: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            name = next(filter(_BODY.fullmatch, archive.namelist()), None)
            if name is None:
                raise VarroError(
                    "It is a zip archive, or an .odt, .epub, .pages or .xlsx file, and not a Word "
                    "document. Unpack it, or save its text as .txt or .docx."
                )
            if archive.getinfo(name).file_size > MAX_BYTES:
                raise VarroError(f"It unpacks to more than the limit of {MAX_BYTES // 10**6} MB.")
            with archive.open(name) as document:
                return document.read(MAX_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError):
        raise VarroError("It is not a sound .docx file. Save it again from Word.") from None


def _rows(parent: Element) -> Iterator[str]:
    for element in parent:
        name = name_of(element)
        if name == "p":
            style = element.find("{*}pPr/{*}pStyle")
            is_heading = style is not None and _HEADING_STYLE.match(
                "".join(map(str, style.values()))
            )
            text = "".join(_pieces(element))
            yield f"# {text}" if is_heading and 0 < len(text) < 100 else text
        elif name == "tr":
            cells = [list(_rows(cell)) for cell in element.iterchildren("{*}tc")]
            if all(len(cell) <= 1 for cell in cells):  # a line beside its number
                yield "\t".join(row for cell in cells for row in cell)
            else:
                yield from (row for cell in cells for row in cell)
        elif name not in _NOT_SHOWN:
            yield from _rows(element)


def _pieces(parent: Element) -> Iterator[str]:
    for element in parent:
        name = name_of(element)
        if name == "t":
            yield element.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in _NOT_SHOWN:
            yield from _pieces(element)
