"""Reports for programs and spreadsheets: JSON and CSV."""

import csv
import io
import json
import re
from typing import TYPE_CHECKING, Any

from varro.errors import VarroError
from varro.report.blocks import Table
from varro.report.cells import plain, records, spell

if TYPE_CHECKING:
    from varro.report.report import Report

_FORMULA = re.compile(r"\s*[-+=@]")
_QUANTITIES_OR_NUMBER = re.compile(r"[-ux |]+|[-+]\d+(\.\d+)?%?")


def render_json(report: "Report") -> str:
    content = {
        "summary": plain(report.summary),
        "tables": {table.name: records(table.columns) for table in report.select(Table)},
        "warnings": list(report.warnings),
        "signature": plain(report.signature),
    }
    return json.dumps(content, ensure_ascii=False, allow_nan=False) + "\n"


def render_csv(report: "Report") -> str:
    if not (tables := report.select(Table)):
        raise VarroError("This report has no table to write as CSV. Choose JSON or HTML.")
    columns = (map(_inert, [name, *plain(cells)]) for name, cells in tables[0].columns.items())
    sheet = io.StringIO()
    csv.writer(sheet, lineterminator="\n").writerows(zip(*columns, strict=True))
    return sheet.getvalue()


def _inert(cell: Any) -> Any:
    """``cell``, behind an apostrophe if a spreadsheet would calculate it."""
    if isinstance(cell, list | dict):
        cell = spell(cell)
    if isinstance(cell, str) and _FORMULA.match(cell) and not _QUANTITIES_OR_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
