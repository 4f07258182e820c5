"""A text kept in a spreadsheet: one column holds the lines, and others their citations."""

import re
from contextlib import suppress
from unicodedata import normalize

from varro.errors import VarroError
from varro.readers.languages import recognise_language
from varro.readers.parsed import ParsedText
from varro.readers.plain.sites import without_markup
from varro.readers.sheets import Row, text_table
from varro.text import WORD

MAX_COLUMNS = 100

_TEXT_HEADER = re.compile("texte?|text[ou]s?|testo|verse?|versus|lines?|latin|greek|content", re.I)
_SEPARATED = re.compile(r"[\t;,]\S")  # a verse's comma has a space after it
_CITATION = re.compile(r"[A-Za-z]{0,3}[ .]?\d[\w.:, -]{0,20}|pr|[IVXLC]+")
_SAMPLE = 40  # rows


def is_table(opening: str) -> bool:
    """Whether the rows have a header that names the text, or all have two numbers and a text."""
    sample = "\n".join(opening[:20_000].split("\n", _SAMPLE)[:_SAMPLE])
    first = sample.lstrip().partition("\n")[0]
    if len(first) > 1000 or not _SEPARATED.search(first):
        return False
    rows = [row.cells for row in text_table(sample, of_sentences=True)][:-1]
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        return False
    if all(cell.count(" ") < 2 for cell in rows[0]) and any(map(_TEXT_HEADER.fullmatch, rows[0])):
        return True
    return "\t" in first and all(row[0].isdigit() and row[1].isdigit() for row in rows)


def read(table: list[Row]) -> ParsedText:
    parsed, rows = ParsedText(input_format="table"), [row.cells for row in table]
    width = max(map(len, rows), default=0)
    if width > MAX_COLUMNS:
        raise VarroError(f"The table has more than the limit of {MAX_COLUMNS} columns.")
    body = _past_header(rows)
    for row in rows[:body]:
        parsed.put_aside("heading", " ".join(row))
    sample = [row + [""] * (width - len(row)) for row in rows[body : body + 10 * _SAMPLE]]
    columns = [[cell for cell in column if cell] for column in zip(*sample, strict=True)]
    main = _text_column(columns)
    citing = [i for i, column in enumerate(columns) if i != main and _cites(column)]
    named = [i for i in citing if body and rows[body - 1][i : i + 1] == ["ref"]]  # as Varro writes
    citing = named or [i for i in citing if i < main] or citing[:1]
    numbers = dict.fromkeys(citing, "")  # a book is often given only where it begins
    for row in rows[body:]:
        cells = dict(enumerate(row))
        numbers |= {
            i: normalize("NFKC", cells[i]).removesuffix(".0") for i in citing if cells.get(i)
        }
        if line := " ".join(without_markup(cells.get(main, ""), ParsedText()).split()):
            if citing and not cells.get(citing[-1]):
                last = numbers[citing[-1]]
                numbers[citing[-1]] = str(int(last) + 1) if last.isdecimal() else last
            parsed.add(".".join(filter(None, numbers.values())) or str(len(parsed.refs) + 1), line)
        others = (cell for i, cell in cells.items() if i != main and i not in citing)
        parsed.put_aside("other column", " ".join(others))
    if not any(map(WORD.search, parsed.lines)):
        raise VarroError("No column of the table holds a Latin or Greek text.")
    return parsed


def _past_header(rows: list[list[str]]) -> int:
    """The first row below the header and any title above it."""
    for i, row in enumerate(rows[:5]):
        if any(map(_TEXT_HEADER.fullmatch, row)):
            return i + 1
    cited = (i for i, row in enumerate(rows[:4]) if any(map(_CITATION.fullmatch, row)))
    return next(cited, 0)


def _cites(column: list[str]) -> bool:
    return 0 < 0.9 * len(column) <= sum(bool(_CITATION.fullmatch(cell)) for cell in column)


def _text_column(columns: list[list[str]]) -> int:
    """The first of the long columns that is in Latin or Greek, or else the longest."""
    sizes = [len(WORD.findall(" ".join(column))) for column in columns]
    for i, column in enumerate(columns):
        with suppress(VarroError):
            if 2 * sizes[i] > max(sizes) and recognise_language(column):
                return i
    return sizes.index(max(sizes)) if sizes else 0
