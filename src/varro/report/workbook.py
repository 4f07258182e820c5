"""Every table of a report as a sheet of one Excel workbook, in which text stays text."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from varro.errors import VarroError
from varro.report.blocks import Content, Table
from varro.report.cells import plain, spell
from varro.report.signature import describe

# Excel's own limits.
MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS, _LONGEST_NAME = 1_048_575, 16_384, 32_767, 31
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render_workbook(report: Content) -> bytes:
    sheets = {table.name: _rows(table) for table in report.select(Table)}
    about = [(report.title, report.headline), *(("Warning", text) for text in report.warnings)]
    about += [(key, entry) for key, its in describe(report.signature).items() for entry in its]
    workbook, file = Workbook(write_only=True), io.BytesIO()
    for name, rows in (sheets | {"about": about}).items():
        sheet = workbook.create_sheet(name[:_LONGEST_NAME])
        for row in rows:
            sheet.append([_cell(sheet, value) for value in row])
    workbook.save(file)
    return file.getvalue()


def _rows(table: Table) -> Iterator[Iterable[Any]]:
    columns = list(map(plain, table.columns.values()))
    longest = max((len(v) for column in columns for v in column if isinstance(v, str)), default=0)
    if table.row_count > MOST_ROWS or len(columns) > MOST_COLUMNS or longest > MOST_CHARACTERS:
        raise VarroError(
            f"The table '{table.name}' is too large for Excel, whose sheets have {MOST_ROWS:,} "
            f"rows, {MOST_COLUMNS:,} columns and {MOST_CHARACTERS:,} characters in a cell. "
            "Save it as CSV or JSON."
        )
    return chain([table.columns], zip(*columns, strict=True))


def _cell(sheet: Any, value: Any) -> Any:
    if not isinstance(value, str | list | dict):
        return value
    cell = WriteOnlyCell(sheet, _NOT_XML.sub(" ", spell(value)))
    cell.data_type = "s"  # or else =A1 would be a formula, and #N/A an error
    return cell
