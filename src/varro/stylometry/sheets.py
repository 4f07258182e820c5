"""Tables as spreadsheets and R save them."""

import csv
import io
import os
import re
from pathlib import Path
from typing import NamedTuple

from varro.errors import VarroError
from varro.readers.files import decode, read_bytes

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
    try:
        content = read_bytes(Path(file).expanduser())
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise VarroError("It is a workbook. Save the sheet as CSV.")
        text = _INVISIBLE.sub("", decode(content))
        return _rows(text, _separator("\n".join(text.splitlines()[:100])))
    except (VarroError, csv.Error) as error:
        raise VarroError(f"{file}: {error}") from None


def _separator(text: str) -> str:
    """The first that divides at least half as many rows as any other does."""
    divided = [sum(len(row.cells) > 1 for row in _rows(text, mark)) for mark in _SEPARATORS]
    most = max(divided)
    return next(mark for mark, n in zip(_SEPARATORS, divided, strict=True) if 2 * n >= most)


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = [Row(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    return [row for row in rows if any(row.cells) and not _COMMENT.match(row.cells[0])]
