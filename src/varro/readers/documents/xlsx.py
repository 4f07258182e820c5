"""Excel's .xlsx, as the cells that it would save in CSV."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice

from varro.errors import VarroError
from varro.readers.documents.archive import ZIP_SIGNATURE, check_members, open_archive

MAX_CELLS = 10_000_000
_EXCEL_ROWS = 2**20
_OTHER_KIND = "It is not a sound .xlsx workbook. Save or export the sheet as .xlsx or CSV."


def is_workbook(content: bytes) -> bool:
    """Of any kind: .xlsx, .ods, .numbers or .xls."""
    return content.startswith((ZIP_SIGNATURE, b"\xd0\xcf\x11\xe0"))


def is_xlsx(content: bytes) -> bool:
    return content.startswith(ZIP_SIGNATURE) and b"xl/workbook.xml" in content


def workbook_rows(content: bytes) -> list[tuple[int, list[str]]]:
    """The numbered rows of the sheet that was open when the workbook was saved."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and the like
            return list(_rows(content))
    except VarroError:
        raise
    except Exception:  # openpyxl has no exception of its own for a damaged file
        raise VarroError(_OTHER_KIND) from None


def _rows(content: bytes) -> Iterator[tuple[int, list[str]]]:
    from openpyxl import load_workbook

    with open_archive(content) as archive:
        check_members(archive.infolist())
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheet = next((sheet for sheet in book.worksheets if sheet is book.active), book.worksheets[0])
    sheet.reset_dimensions()  # some programs misstate them
    cells = 0
    for line, row in enumerate(islice(sheet.values, _EXCEL_ROWS), 1):
        if (cells := cells + len(row)) > MAX_CELLS:
            raise VarroError(f"It is over the limit of {MAX_CELLS:,} cells. Save it as CSV.")
        if row:
            yield line, ["" if value is None else str(value) for value in row]
