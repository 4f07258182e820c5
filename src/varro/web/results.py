"""A finished job's report: as the page shows it, and as files to download."""

import gzip
import json
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from varro.errors import VarroError
from varro.report import Chart, Paragraph, Report, Table
from varro.report.blocks import Block
from varro.report.files import BINARY, FORMATS, PICTURES, check_format, suffix_of
from varro.report.page import render_body
from varro.report.passages import MOST_LINES
from varro.report.stored import restore, store
from varro.support.atomic import write_atomically
from varro.web.files import encode_json
from varro.web.messages import reworded
from varro.web.places import Places, targets

_FILE = "report.json.gz"
_MOST_LINES = 400  # of a passage in a report: the whole text stands beside it


def keep_report(report: Report, folder: Path) -> None:
    write_atomically(folder / _FILE, gzip.compress(encode_json(store(report)), 1))


def open_report(folder: Path) -> Report:
    try:
        return restore(json.loads(gzip.decompress((folder / _FILE).read_bytes())))
    except (OSError, EOFError, ValueError, zlib.error):
        raise VarroError("This result is missing or damaged. Run it again.") from None


def view(report: Report, places: Places | None) -> dict[str, Any]:
    """``places`` is of the text that stands beside the report, if one does."""
    tables = {table.name: table for table in report.select(Table) if table.row_count}
    most_lines = _MOST_LINES if places else MOST_LINES
    shown = replace(
        report,
        headline=reworded(report.headline),
        warnings=list(map(reworded, report.warnings)),
        blocks=list(map(_reworded, report.blocks)),
    )
    return {
        "body": render_body(shown, most_lines),
        "exports": list(report.exports),
        "tables": {name: table.title or name.replace("_", " ") for name, table in tables.items()},
        "targets": targets(report, places, most_lines),
    }


def _reworded(block: Block) -> Block:
    if isinstance(block, Paragraph):
        return replace(block, text=reworded(block.text))
    return replace(block, caption=reworded(block.caption))


def export(report: Report, format: str, part: str) -> tuple[bytes, str]:
    """A file and its name. ``part`` names one table, or the chart of a picture."""
    check_format(format, [*FORMATS, *BINARY, *report.exports])
    if part:
        blocks = [*report.select(Chart)] if format in PICTURES else [*report.select(Table)]
        if not (chosen := [block for block in blocks if block.name == part]):
            raise VarroError("The report has no such table or chart.")
        report = replace(report, blocks=chosen)
    name = f"{report.title.rstrip('?')}{f', {part}' if part else ''}.{suffix_of(format)}"
    return b"".join(report.as_file(format)), name
