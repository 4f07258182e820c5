"""A table's cells, as plain Python values and as a reader should see them."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from varro.report.blocks import Columns, Table

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(value: Any) -> Any:
    """``value`` in JSON's types. What is not a finite number becomes None."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "f" and value.itemsize < 8:
            value = value.astype(str).astype(float)  # so that 0.1 is not 0.10000000149
        exact = value.dtype.kind in "biuU" or (value.dtype.kind == "f" and np.isfinite(value).all())
        return value.tolist() if exact else plain(value.tolist())
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return list(value) if set(map(type, value)) <= {str} else list(map(plain, value))
    return plain(value.to_numpy()) if hasattr(value, "to_numpy") else str(value)


def records(columns: Columns) -> list[dict[str, Any]]:
    rows = zip(*map(plain, columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def spell(value: Any) -> str:
    """One plain value in words."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(spell, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {spell(item) or 'none'}" for key, item in value.items())
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def printable(text: str) -> str:
    """``text`` without the characters that a terminal would obey."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


class ShownColumn(NamedTuple):
    heading: str
    cells: list[str]
    numeric: bool


def show(table: Table, rows: int | None = None) -> list[ShownColumn]:
    """The columns of the first ``rows`` rows, formatted."""
    shown = []
    for name in table.shown or table.columns:
        values = plain(table.columns[name][:rows])
        types = set(map(type, values)) - {type(None)}
        numeric = bool(types) and types <= {int, float}
        spec = table.formats.get(name) or (_decimals(values) if numeric and float in types else "")
        cells = [
            format(value, spec) if spec and type(value) in (int, float) else spell(value)
            for value in values
        ]
        shown.append(ShownColumn(name, cells, numeric))
    return shown


def _decimals(values: list[float | None]) -> str:
    """A format that gives the column's typical value three significant figures."""
    typical = np.median([abs(value) for value in values if value] or [1])
    decimals = max(2 - math.floor(math.log10(typical)), 0)
    return f".{decimals}f" if decimals <= 6 and typical < 1e9 else ".2e"
