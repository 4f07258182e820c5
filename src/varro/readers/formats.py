"""Tells the formats apart by their content, and hands a text to its reader."""

import re
from pathlib import PurePath
from typing import Literal

from varro.errors import VarroError
from varro.readers import conllu, office, pedecerto, plain, sheets, table, tei, tess
from varro.readers.characters import tidy, unescape
from varro.readers.damage import check_letters
from varro.readers.files import decode
from varro.readers.office.archive import ZIP_SIGNATURE
from varro.readers.office.xlsx import is_xlsx
from varro.readers.parsed import ParsedText
from varro.text import Form

InputFormat = Literal["text", "docx", "odt", "table", "tess", "tei", "pedecerto", "conllu"]

MAX_LINES = 3_000_000

_SAVE_AS = "Save or copy its text as a .txt or .docx file."
_SIGNATURES = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Word .doc (or a document with a password)",
    b"{\\rtf": "an RTF document (in TextEdit, Format > Make Plain Text mends that)",
    b"bplist": "a Safari web archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
}
_SUFFIXES: dict[str, InputFormat] = {
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".xml": "tei",
    ".csv": "table",
    ".tsv": "table",
}
_OPENING = 100_000  # characters in which the format shows
_ROOT = re.compile(r"\s*(?:<[?!].*?)?<([A-Za-z][\w.:]*)[\s>/]", re.DOTALL)
_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body|meta|br|h[1-6]|div|span|pre)\b", re.I)
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|TEI\b|teiCorpus)")
_TEI_ELEMENT = re.compile(r"</(?:[\w.]+:)?(?:l|p|lg|div\d?|body|text|teiHeader)>")
_LATEX = re.compile(r"\\(?:documentclass\b|begin\{)")
_CONLLU = re.compile(r"(?:\s*#.*\n)*+\s*\d+(?:-\d+)?(?:\t[^\t\n]+){5}|\s*#\s*global\.columns")


def read_content(
    content: bytes, name: str, input_format: InputFormat | None, form: Form | None
) -> ParsedText:
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise VarroError(f"It is {kind}, which Varro does not read. {_SAVE_AS}")
    if is_xlsx(content):
        rows = sheets.workbook_table(content)
        return table.read([row._replace(cells=list(map(tidy, row.cells))) for row in rows])
    if input_format in ("docx", "odt") or content.startswith(ZIP_SIGNATURE):
        text, kind = office.extract_text(content)
        parsed = read_text(text, name, "table" if table.is_table(text[:_OPENING]) else "text", form)
        parsed.input_format = kind
        return parsed
    return read_text(decode(content), name, input_format, form)


def read_text(
    text: str, name: str, input_format: InputFormat | None, form: Form | None
) -> ParsedText:
    if "\0" in text.rstrip("\0"):
        raise VarroError(
            "It is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8 text."
        )
    text = tidy(text)
    if not text or text.isspace():
        raise VarroError("It is empty.")
    if text.count("\n") > MAX_LINES:
        raise VarroError(f"It has more than the limit of {MAX_LINES:,} lines. Split it into works.")
    input_format = input_format or _recognise(text[:_OPENING], PurePath(name).suffix.lower())
    match input_format:
        case "tess":
            parsed = tess.read(unescape(text))
        case "tei":
            parsed = tei.read(text, form)
        case "pedecerto":
            parsed = pedecerto.read(text)
        case "conllu":
            parsed = conllu.read(text)
        case "table":
            parsed = table.read(sheets.text_table(unescape(text), of_sentences=True))
        case _:
            parsed = plain.read(unescape(text), form)
    parsed.input_format = input_format
    check_letters(parsed)
    return parsed


def _recognise(opening: str, suffix: str) -> InputFormat:
    found = _ROOT.match(opening)
    root = found[1] if found else ""
    is_tei = root.lower().startswith("tei") or suffix == ".xml" or "<l " in opening
    if (
        root.lower() == "html"
        or suffix in (".html", ".htm")
        or (_HTML.match(opening) and not is_tei)
    ):
        raise VarroError(f"It is a web page (HTML), which Varro does not read. {_SAVE_AS}")
    if root == "document" and "<line" in opening:
        return "pedecerto"
    if _XML.match(opening) or (root and _TEI_ELEMENT.search(opening)):
        return "tei"
    if _CONLLU.match(opening):
        return "conllu"
    rows = [row for row in opening[:5000].split("\n") if row.strip()]
    tagged = sum(bool(tess.TAGGED_LINE.match(row)) for row in rows)
    if 2 * tagged > len(rows) or (tagged and suffix == ".tess"):
        return "tess"
    if _LATEX.search(opening):
        raise VarroError(f"It is LaTeX, which Varro does not read. {_SAVE_AS}")
    return _SUFFIXES.get(suffix) or ("table" if table.is_table(opening) else "text")
