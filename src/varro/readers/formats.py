"""Tells the formats apart by their content, and hands a text to its reader."""

import re
from pathlib import PurePath

from varro.errors import VarroError
from varro.readers import beta_code, conllu, pedecerto, plain, sheets, table, tei, tess
from varro.readers.characters import tidy, unescape
from varro.readers.damage import check_letters
from varro.readers.documents import html, office, pdf
from varro.readers.documents.archive import ZIP_SIGNATURE
from varro.readers.documents.page import Page
from varro.readers.documents.xlsx import is_xlsx
from varro.readers.files import decode
from varro.readers.options import InputFormat, Reading
from varro.readers.parsed import ParsedText
from varro.support.phrasing import counted

MAX_LINES = 3_000_000

_SAVE_AS = "Save or copy its text as a .txt or .docx file."
_SIGNATURES = {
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
_CHARACTERS_PER_NUL = 50  # at least, in a text
_OPENING = 100_000  # characters in which the format shows
_ROOT = re.compile(r"\s*(?:<[?!].*?)?<([A-Za-z][\w.:]*)[\s>/]", re.DOTALL)
_HTML = re.compile(
    r"\s*<(?:!doctype html|html|head|body|meta|br|h[1-6]|div|span|pre|table)\b", re.I
)
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|TEI\b|teiCorpus)")
_TEI_ELEMENT = re.compile(r"</(?:[\w.]+:)?(?:l|p|lg|div\d?|body|text|teiHeader)>")
_OTHER_MARKUP = {
    "LaTeX": re.compile(r"\\(?:documentclass\b|begin\{)"),
    "JSON": re.compile(r'\A[\s\[]*+\{\s*"[^"\n]*"\s*:'),
    "a web page saved as a single file (MHTML)": re.compile(r"\A(?:From: <Saved|MIME-Version:)"),
}
_CONLLU = re.compile(r"(?:\s*#.*\n)*+\s*\d+(?:-\d+)?(?:\t[^\t\n]+){5}|\s*#\s*global\.columns")


def read_content(content: bytes, name: str, reading: Reading) -> ParsedText:
    input_format = reading.get("input_format")
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise VarroError(f"It is {kind}, which Varro does not read. {_SAVE_AS}")
    if is_xlsx(content):
        rows = sheets.workbook_table(content)
        return table.read(
            [row._replace(cells=[unescape(tidy(c)) for c in row.cells]) for row in rows]
        )
    if input_format in ("docx", "odt") or content.startswith(ZIP_SIGNATURE):
        page, kind = office.read(content)
    elif input_format == "pdf" or content[:100].lstrip().startswith(b"%PDF"):
        page, kind = pdf.read(content), "pdf"
    else:
        return read_text(decode(content), name, reading)
    return _checked(_read_page(page, reading), kind)


def read_text(text: str, name: str, reading: Reading) -> ParsedText:
    nuls = text.rstrip("\0").count("\0") if "\0" in text else 0
    if _CHARACTERS_PER_NUL * nuls > len(text):
        raise VarroError(
            "It is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8 text."
        )
    raw, text = text, _tidied(text)
    suffix = PurePath(name).suffix.lower()
    kind = reading.get("input_format") or _recognise(text[:_OPENING], suffix)
    match kind:
        case "tess":
            parsed = tess.read(unescape(text))
        case "tei":
            parsed = tei.read(text, reading.get("form"))
        case "pedecerto":
            parsed = pedecerto.read(text)
        case "conllu":
            parsed = conllu.read(text)
        case "table":
            parsed = table.read(sheets.text_table(unescape(text), of_sentences=True))
        case "html":
            # Its no-break spaces indent, as ordinary ones do not.
            parsed = _read_page(html.read(raw.replace("\0", "")), reading)
        case "betacode":
            rows = beta_code.to_greek(text.split("\n"), every_row=True)
            parsed = _read_plain("\n".join(rows), reading)
        case _:
            parsed = _read_plain(text, reading)
    if nuls:
        stray = counted(nuls, "stray NUL character")
        parsed.warnings.append(f"{stray} had to be left out. Letters may have been lost there.")
    return _checked(parsed, kind)


def _tidied(text: str) -> str:
    text = tidy(text)
    if not text or text.isspace():
        raise VarroError("It is empty.")
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise VarroError(f"It has more than the limit of {MAX_LINES:,} lines. Split it into works.")
    return text


def _read_page(page: Page, reading: Reading) -> ParsedText:
    if table.is_table((text := _tidied(page.text))[:_OPENING]):
        parsed = table.read(sheets.text_table(text, of_sentences=True))
    else:
        parsed = _read_plain(text, reading, page.first_line)
    for kind, matter, place in page.set_aside:
        parsed.put_aside(kind, tidy(matter), place)
    parsed.warnings += page.warnings
    return parsed


def _read_plain(text: str, reading: Reading, first_line: int | None = None) -> ParsedText:
    if beta_code.is_beta_code(text[:_OPENING].split("\n")):
        text = "\n".join(beta_code.to_greek(text.split("\n")))
    return plain.read(unescape(text), reading.get("form"), reading.get("language"), first_line)


def _checked(parsed: ParsedText, input_format: str) -> ParsedText:
    parsed.input_format = input_format
    if beta_code.is_beta_code(parsed.lines):
        parsed.lines = beta_code.to_greek(parsed.lines, every_row=True)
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
        return "html"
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
    for kind, sign in _OTHER_MARKUP.items():
        if sign.search(opening):
            raise VarroError(f"It is {kind}, which Varro does not read. {_SAVE_AS}")
    return _SUFFIXES.get(suffix) or ("table" if table.is_table(opening) else "text")
