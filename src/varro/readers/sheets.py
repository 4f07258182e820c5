"""Tables as spreadsheets and R save them."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from varro.errors import VarroError
from varro.readers.documents.xlsx import is_workbook, workbook_rows
from varro.readers.files import decode, read_bytes
from varro.readers.paths import existing, naming

_SEPARATORS = "\t;,| "
_COMMENT = re.compile(r"#(\s|$)|sep=|```")
_PUNCTUATION = re.compile(r"[;,](?= |$)|[ |]", re.MULTILINE)
_INVISIBLE = re.compile("[\0\u200b\ufeff]")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_sheet(file: str | os.PathLike[str]) -> list[Row]:
    """The rows that hold anything, trimmed, whatever the separator."""
    with naming(path := existing(file)):
        content = read_bytes(path)
        return workbook_table(content) if is_workbook(content) else text_table(decode(content))


def workbook_table(content: bytes) -> list[Row]:
    return _filled(workbook_rows(content))


def text_table(text: str, of_sentences: bool = False) -> list[Row]:
    """In a table ``of_sentences``, no space separates cells, nor any mark that a space follows."""
    text = _INVISIBLE.sub("", text)
    sample = "\n".join(text[:100_000].splitlines()[:100])  # within the limit of one cell
    try:
        return _rows(text, _separator(_PUNCTUATION.sub("_", sample) if of_sentences else sample))
    except csv.Error as error:
        raise VarroError(f"It is no table: {error}.") from None


def _separator(text: str) -> str:
    """The first that divides nearly all rows alike, or else half as many rows as any other."""
    widths = {mark: [len(row.cells) for row in _rows(text, mark)] for mark in _SEPARATORS}
    for mark in "\t;,":
        for usual, count in Counter(widths[mark]).most_common(1):
            if usual > 1 and count > 0.9 * len(widths[mark]):
                return mark
    divided = {mark: sum(width > 1 for width in found) for mark, found in widths.items()}
    return next(mark for mark, count in divided.items() if 2 * count >= max(divided.values()))


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return _filled((reader.line_num, cells) for cells in reader)


def _filled(lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = (Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in lines)
    return [row for row in rows if any(row.cells) and not _COMMENT.match(row.cells[0])]
