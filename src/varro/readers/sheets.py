"""Tables as spreadsheets and R save them."""

import csv
import io
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from varro.errors import VarroError
from varro.readers.files import decode, read_bytes
from varro.readers.paths import existing, naming
from varro.readers.workbooks import is_workbook, workbook_rows

_SEPARATORS = "\t;,| "
_COMMENT = re.compile(r"#(\s|$)|sep=|```")
_INVISIBLE = re.compile("[\0\u200b\ufeff]")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_sheet(file: str | os.PathLike[str]) -> list[Row]:
    """The rows that hold anything, trimmed, whatever the separator."""
    with naming(path := existing(file)):
        if is_workbook(content := read_bytes(path)):
            return _filled(workbook_rows(content))
        text = _INVISIBLE.sub("", decode(content))
        try:
            return _rows(text, _separator("\n".join(text.splitlines()[:100])))
        except csv.Error as error:
            raise VarroError(f"It is no table: {error}.") from None


def _separator(text: str) -> str:
    """The first that divides at least half as many rows as any other does."""
    divided = [sum(len(row.cells) > 1 for row in _rows(text, mark)) for mark in _SEPARATORS]
    most = max(divided)
    return next(mark for mark, n in zip(_SEPARATORS, divided, strict=True) if 2 * n >= most)


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return _filled((reader.line_num, cells) for cells in reader)


def _filled(lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = (Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in lines)
    return [row for row in rows if any(row.cells) and not _COMMENT.match(row.cells[0])]
