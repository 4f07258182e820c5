"""What stylo's users have on disk: tables of frequencies, and its working folders."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from varro.errors import VarroError
from varro.readers import TextSource
from varro.readers.paths import find
from varro.readers.sheets import Row, read_sheet
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import distinct, entry
from varro.support.arrays import Floats
from varro.support.phrasing import some
from varro.text import Passage

_NUMBER = re.compile(r"(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?")
_EMPTY = ("", "NA", "NaN")
_ROW_OF_NUMBERS = re.compile(rb"[\r\n][^\r\n]*?(?:[ \t,;]+\d[\d.,eE+-]*+){2}[ \t]*(?=[\r\n])")
_TOTAL = re.compile(r"(grand )?totals?:?|mean|average", re.IGNORECASE)
_PHRASE = re.compile(r"[^\W_]{3}[_ ][^\W_]{3}")
_ABOUT_TEXTS = {"text", "texts", "file", "filename", "sample", "title"}
# The folders that stylo's functions read: the texts, then those they are set against.
_LAYOUTS = (("corpus",), ("primary_set", "secondary_set"), ("test_set", "reference_set"))


def stylo_folders(sources: Sequence[TextSource]) -> list[Path]:
    """The folders of texts within a working folder of stylo's, if that is what was named."""
    if len(sources) != 1 or isinstance(sources[0], Passage) or not (folder := find(sources[0])):
        return []
    layouts = ([folder / name for name in names] for names in _LAYOUTS)
    return next((folders for folders in layouts if all(map(os.path.isdir, folders))), [])


def table_among(sources: Sequence[TextSource]) -> Path | None:
    """The table of frequencies that was named in place of texts, if one was."""
    paths = [find(source) for source in sources if not isinstance(source, Passage)]
    table = next(filter(_is_table, filter(None, paths)), None)
    if table and len(sources) > 1:
        raise VarroError(f"{table} is a table, not a text. Give texts, or one table by itself.")
    return table


def read_table(path: Path, warnings: list[str]) -> FeatureTable:
    """A table with the texts in rows or, as stylo saves it, in columns."""
    corner, columns, rows, values = _grid(path, warnings)
    if corner.casefold() not in _ABOUT_TEXTS and _texts_in_columns(columns, rows, values):
        columns, rows, values = rows, columns, values.T
    if not (np.nan_to_num(values) % 1).any():
        warnings.append(f"{path.name} holds counts. Each is taken as a share of its text's total.")
        values = 100 * np.nan_to_num(values) / np.nansum(values, axis=1, keepdims=True).clip(1)
    entries = [entry(name) for name in distinct(rows)]
    # Columns in no order, under names such as mean_sentence_length, are not in one unit.
    mixed = not _descends(values) and any(map(_PHRASE.search, columns))
    return FeatureTable(entries, distinct(columns), values, ranked=not mixed)


def shorten(table: FeatureTable, most: int | None, culling: float) -> FeatureTable:
    """The most frequent of the features that at least ``culling`` percent of the texts have."""
    kept = np.flatnonzero((table.values > 0).sum(axis=0) * 100 >= culling * len(table.rows))
    if most and not _descends(table.values):
        kept = kept[np.argsort(-np.nansum(table.values[:, kept], axis=0), kind="stable")]
    return table.keep(kept[:most])


def _is_table(path: Path) -> bool:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):  # noqa: PTH113 (never raises)
        return False
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers"):
        return True
    with path.open("rb") as file:
        start = file.read(300_000).replace(b"\0", b"")
    mostly_digits = len(re.findall(rb"\d", start)) > len(re.findall(rb"[a-z]", start)) / 3
    return path.suffix.lower() == ".txt" and mostly_digits and bool(_ROW_OF_NUMBERS.search(start))


def _grid(path: Path, warnings: list[str]) -> tuple[str, list[str], list[str], Floats]:
    """The corner cell, the names of the columns and of the rows, and the numbers."""
    header, body = _header_and_body(path)
    width = max(len(row.cells) for row in body)
    filled = [i for i in range(width) if any(row.cell(i) for row in body)]
    worded = [i for i in filled if not _mostly_numbers([row.cell(i) for row in body])]
    names = max(worded, key=lambda i: len({row.cell(i) for row in body}), default=filled[0])
    numeric = [i for i in filled if i not in (names, *worded) and (i > names or header.cell(i))]
    if not worded and not all(row.cell(names).isdigit() for row in body):
        raise VarroError(f"{path} has no column of names: its rows hold only numbers.")
    if unnamed := [i + 1 for i in numeric if not header.cell(i)]:
        raise VarroError(f"{path}, line {header.line}: column {unnamed[0]} has no heading.")
    left_out = [header.cell(i) for i in filled if i != names and i in worded]
    every_name = [*map(header.cell, numeric), *(row.cell(names) for row in body)]
    if left_out := left_out + [name for name in every_name if _TOTAL.fullmatch(name)]:
        warnings.append(f"Left out of {path.name}, as not frequencies: {some(left_out)}.")
    numeric = [i for i in numeric if not _TOTAL.fullmatch(header.cell(i))]
    body = [row for row in body if not _TOTAL.fullmatch(row.cell(names))]
    mark = "." if any("." in row.cell(i) for row in body for i in numeric) else ","
    values = np.array([[_number(path, row, i, mark) for i in numeric] for row in body])
    if not values.size:
        raise _no_table(path)
    return header.cell(names), [*map(header.cell, numeric)], [r.cell(names) for r in body], values


def _header_and_body(path: Path) -> tuple[Row, list[Row]]:
    sheet = read_sheet(path)
    first = next((i for i, row in enumerate(sheet) if i and _mostly_numbers(row.cells[1:])), None)
    if first is None:
        raise _no_table(path)
    header = max(reversed(sheet[:first]), key=lambda row: len({*filter(None, row.cells)}))
    if len(header.cells) == len(sheet[first].cells) - 1:  # R gives the rows' names no heading
        header = Row(header.line, ["", *header.cells])
    return header, sheet[first:]


def _no_table(path: Path) -> VarroError:
    return VarroError(
        f"{path} is no table of frequencies. It needs a row of headings, then rows that each hold "
        "a name and numbers. A file of labels goes after --labels."
    )


def _mostly_numbers(cells: Sequence[str]) -> bool:
    numbers = [bool(_NUMBER.fullmatch(cell)) for cell in cells if cell not in _EMPTY]
    return any(numbers) and 2 * sum(numbers) >= len(numbers)


def _number(path: Path, row: Row, column: int, decimal_mark: str) -> float:
    cell = row.cell(column)
    if cell in _EMPTY and column < len(row.cells):
        return np.nan
    if _NUMBER.fullmatch(cell) and (decimal_mark == "," or "," not in cell):
        return float(cell.replace(",", "."))
    raise VarroError(
        f"{path}, line {row.line}: column {column + 1} holds '{cell}'. It needs a frequency, "
        f"such as 0{decimal_mark}25."
    )


def _texts_in_columns(columns: Sequence[str], rows: Sequence[str], values: Floats) -> bool:
    """Texts are named Author_Title. Failing that, words differ more in frequency than texts."""
    across, down = (
        np.mean([bool(re.search(r"\w[_.]\w", n)) for n in ns]) for ns in (columns, rows)
    )
    if abs(across - down) > 0.5:
        return bool(across > down)
    known = np.nan_to_num(values)
    return bool(known.mean(axis=1).std() > known.mean(axis=0).std())


def _descends(values: Floats) -> bool:
    """Whether the columns run, on the whole, from the commonest down, as a word list's do."""
    ranks = np.argsort(np.argsort(-np.nan_to_num(values).mean(axis=0)))
    return bool(np.abs(ranks - np.arange(len(ranks))).mean() < len(ranks) / 5)
