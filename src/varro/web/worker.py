"""A worker process. It reads orders and writes replies, a line of JSON each."""

import gc
import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TextIO, get_type_hints

from varro.errors import VarroError
from varro.support import progress
from varro.support.parameters import as_given
from varro.web.forms import function_of

_BETWEEN_REPORTS = 0.15  # seconds
_CONTEXT = 4  # lines on each side, which may be parts of the same verse
_WARM_UP = "Arma virumque cano, Troiae qui primus ab oris\n" * 30

Settings = dict[str, dict[str, Any]]  # for each text that has its own


def report(
    command: str, arguments: list[str], options: dict[str, Any], settings: Settings, folder: str
) -> Any:
    from varro.web.messages import reworded
    from varro.web.results import keep_report

    function = function_of(command)
    hints = get_type_hints(function)
    options = {name: as_given(value, hints.get(name)) for name, value in options.items()}
    made = function(*_read(arguments, settings), **_read(options, settings))
    keep_report(made, Path(folder))
    return {"title": made.title, "headline": reworded(made.headline)}


def layer(name: str, text: str, options: dict[str, Any], settings: Settings, folder: str) -> Any:
    from varro.web.layers import make_layer

    return make_layer(name, text, _read(options, settings), Path(folder))


def _read(value: Any, settings: Settings) -> Any:
    """``value``, with each text in it that has settings of its own read by them."""
    from varro.readers import load

    if isinstance(value, dict):
        return {name: _read(item, settings) for name, item in value.items()}
    if isinstance(value, list):
        return [_read(item, settings) for item in value]
    return load(value, **settings[value]) if value in settings else value


def try_settings(text: str, old: Any, new: Any, refs: list[str]) -> dict[str, str]:
    """Raises VarroError if the text cannot be read so. Returns the new citations of ``refs``."""
    from varro.readers import file_rows, load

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
    from dataclasses import replace

    from varro.metre import scan_passage
    from varro.readers import load
    from varro.text import Passage, Supplement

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


_ORDERS: dict[str, Callable[..., Any]] = {
    order.__name__: order for order in (report, layer, try_settings, try_correction)
}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    gc.set_threshold(100_000)  # an epic's marks are many, and make no cycles
    # The pipes move aside, so that nothing else reads from them or prints into them.
    incoming, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    orders: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=[incoming, orders], daemon=True).start()

    def reply(kind: str, content: Any) -> None:
        print(json.dumps([kind, content]), file=replies, flush=True)

    if "--warm" in sys.argv:
        _warm_up(orders)
    while True:
        progress.listener.set(_sparingly(reply))
        reply(*_carry_out(**json.loads(orders.get())))


def _listen(incoming: TextIO, orders: SimpleQueue[str]) -> None:
    """The pipe closes however the server ends, and the worker ends with it."""
    for line in incoming:
        orders.put(line)
    os._exit(0)


def _warm_up(orders: SimpleQueue[str]) -> None:
    from varro.analysis import analyse
    from varro.readers import parse

    if orders.empty():
        with suppress(VarroError):
            text = parse(_WARM_UP)
            analyse(text, sources=text)  # since the library may be large


def _sparingly(reply: Callable[[str, Any], None]) -> progress.Listener:
    last, stage = 0.0, ""

    def tell(description: str, done: int, total: int) -> None:
        nonlocal last, stage
        if (now := time.monotonic()) > last + _BETWEEN_REPORTS or description != stage:
            last, stage = now, description
            reply("progress", {"description": description, "done": done, "total": total})

    return tell


def _carry_out(order: str, **details: Any) -> tuple[str, Any]:
    try:
        return "done", _ORDERS[order](**details)
    except VarroError as error:
        return "error", str(error)
    except MemoryError:
        return "error", "There is not enough memory for this. Try a shorter passage."
    except Exception as error:
        traceback.print_exc()
        return "error", f"Varro met a fault of its own ({error!r}). Its terminal shows the details."


if __name__ == "__main__":
    main()
