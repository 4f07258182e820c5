"""A finished job's report: as the page shows it, and as files to download."""

import gzip
import json
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from varro.errors import VarroError
from varro.report import Chart, Report, Table
from varro.report.files import FORMATS, PICTURES, check_format, suffix_of
from varro.report.page import render_body
from varro.report.stored import restore, store
from varro.support.atomic import write_atomically
from varro.web.files import encode_json

_FILE = "report.json.gz"
_MOST_LINES = 400  # of a passage in a report: the whole text stands beside it


def keep_report(report: Report, folder: Path) -> None:
    write_atomically(folder / _FILE, gzip.compress(encode_json(store(report)), 1))


def open_report(folder: Path) -> Report:
    try:
        return restore(json.loads(gzip.decompress((folder / _FILE).read_bytes())))
    except (OSError, EOFError, ValueError, zlib.error):
        raise VarroError("This result is missing or damaged. Run it again.") from None


def view(report: Report) -> dict[str, Any]:
    tables = {table.name: table for table in report.select(Table) if table.row_count}
    windows = tables["windows"].columns if "windows" in tables else {}
    return {
        "body": render_body(report, _MOST_LINES),
        "exports": list(report.exports),
        "tables": {name: table.title or name.replace("_", " ") for name, table in tables.items()},
        # The lines of each point in a chart of windows
        "windows": list(zip(windows.get("start", ()), windows.get("end", ()), strict=False)),
    }


def export(report: Report, format: str, part: str) -> tuple[bytes, str]:
    """A file and its name. ``part`` names the table of a CSV file, or the chart of a picture."""
    check_format(format, [*FORMATS, *PICTURES, *report.exports])
    if part:
        blocks = [*report.select(Chart)] if format in PICTURES else [*report.select(Table)]
        if not (chosen := [block for block in blocks if block.name == part]):
            raise VarroError("The report has no such table or chart.")
        report = replace(report, blocks=chosen)
    name = f"{report.title.rstrip('?')}{f', {part}' if part else ''}.{suffix_of(format)}"
    return b"".join(report.as_file(format)), name
