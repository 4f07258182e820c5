"""Reports for programs and spreadsheets: JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from varro.errors import VarroError
from varro.report.blocks import Columns, Content, Table
from varro.report.cells import plain, records, spell

ROWS_A_BATCH = 20_000  # a table of millions of rows is never all in memory as text
_dump = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
_FORMULA = re.compile(r"\s*[-+=@]")
_QUANTITIES_OR_NUMBER = re.compile(r"[-ux |]+|[-+]\d+(\.\d+)?%?")


def stream_json(report: Content) -> Iterator[str]:
    yield f'{{"summary": {_dump(plain(report.summary))}, "tables": {{'
    for number, table in enumerate(report.select(Table)):
        yield f"{', ' if number else ''}{_dump(table.name)}: ["
        for count, batch in enumerate(_batches(table)):
            yield (", " if count else "") + _dump(records(batch))[1:-1]
        yield "]"
    warnings, signature = _dump(list(report.warnings)), _dump(plain(report.signature))
    yield f'}}, "warnings": {warnings}, "signature": {signature}}}\n'


def stream_csv(report: Content) -> Iterator[str]:
    if not (tables := report.select(Table)):
        raise VarroError("This report has no table to write as CSV. Choose JSON or HTML.")
    yield _sheet([name] for name in tables[0].columns)
    for batch in _batches(tables[0]):
        yield _sheet(map(plain, batch.values()))


def _batches(table: Table) -> Iterator[Columns]:
    for start in range(0, table.row_count, ROWS_A_BATCH):
        yield {name: cells[start : start + ROWS_A_BATCH] for name, cells in table.columns.items()}


def _sheet(columns: Iterable[list[Any]]) -> str:
    sheet = io.StringIO()
    rows = zip(*map(_inert_column, columns), strict=True)
    csv.writer(sheet, lineterminator="\n").writerows(rows)
    return sheet.getvalue()


def _inert_column(cells: list[Any]) -> Iterable[Any]:
    """Most columns need nothing, or have few distinct cells, which saves a look at each."""
    types = set(map(type, cells))
    if types.isdisjoint((str, list, dict)):
        return cells
    if types != {str}:
        return map(_inert, cells)
    distinct = set(cells)
    risky = filter(_FORMULA.match, distinct) if "\r" not in "".join(distinct) else distinct
    changed = {cell: _inert(cell) for cell in risky}
    return map(changed.get, cells, cells)


def _inert(cell: Any) -> Any:
    """``cell``, behind an apostrophe if a spreadsheet would calculate it."""
    if not isinstance(cell, str | list | dict):
        return cell
    cell = spell(cell).replace("\r", "\n")  # which is quoted, and so cannot start a row
    if _FORMULA.match(cell) and not _QUANTITIES_OR_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
