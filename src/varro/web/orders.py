"""What a worker can be asked to do. Arguments and answers are JSON's plain values."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_type_hints

from varro.errors import VarroError
from varro.metre import scan_passage
from varro.readers import file_rows, load
from varro.support.parameters import as_given
from varro.text import Passage, Supplement
from varro.web.forms import function_of
from varro.web.layers import make_layer
from varro.web.messages import reworded
from varro.web.results import keep_report

_CONTEXT = 4  # lines on each side, which may be parts of the same verse

Settings = dict[str, dict[str, Any]]  # for each text that has its own


def report(
    command: str, arguments: list[str], options: dict[str, Any], settings: Settings, folder: str
) -> Any:
    function = function_of(command)
    hints = get_type_hints(function)
    options = {name: as_given(value, hints.get(name)) for name, value in options.items()}
    made = function(*_read(arguments, settings), **_read(options, settings))
    keep_report(made, Path(folder))
    return {"title": made.title, "headline": reworded(made.headline)}


def layer(name: str, text: str, options: dict[str, Any], settings: Settings, folder: str) -> Any:
    return make_layer(name, text, _read(options, settings), Path(folder))


def _read(value: Any, settings: Settings) -> Any:
    """``value``, with each text in it that has settings of its own read by them."""
    if isinstance(value, dict):
        return {name: _read(item, settings) for name, item in value.items()}
    if isinstance(value, list):
        return [_read(item, settings) for item in value]
    return load(value, **settings[value]) if value in settings else value


def try_settings(text: str, old: Any, new: Any, refs: list[str]) -> dict[str, str]:
    """Raises VarroError if the text cannot be read so. Returns the new citations of ``refs``."""
    rows = [row for row in file_rows(load(text, **new).work) if row.ref]
    corrected = (
        [row for row in file_rows(load(text, **old).work) if row.ref in refs] if refs else []
    )
    moved = {}
    for line in corrected:
        if not (same := [row for row in rows if row.text == line.text]):
            raise VarroError(f"Line {line.ref} would lose its correction. Undo that first.")
        moved[line.ref] = min(same, key=lambda row: abs(row.number - line.number)).ref
    return moved


def try_correction(text: str, options: dict[str, Any], ref: str, ruling: str) -> None:
    """Raises VarroError if the line cannot be scanned so."""
    work = load(text, **options).work
    work = replace(work, corrections=Supplement("", [f"{ref}: {ruling}"]))
    line = work.refs.index(ref) if ref in work.refs else 0
    try:
        scan_passage(
            Passage(work, 0, len(work.refs))[max(line - _CONTEXT, 0) : line + _CONTEXT + 1],
            strict=True,
        )
    except VarroError as error:
        reason = str(error).partition(": ")[2] or str(error)  # without the file and its line
        raise VarroError(reason[0].upper() + reason[1:]) from None


ORDERS: dict[str, Callable[..., Any]] = {
    order.__name__: order for order in (report, layer, try_settings, try_correction)
}
