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


def report(command: str, arguments: list[str], options: dict[str, Any], folder: str) -> Any:
    from varro.web.results import keep_report

    function = function_of(command)
    hints = get_type_hints(function)
    made = function(
        *arguments, **{k: as_given(value, hints.get(k)) for k, value in options.items()}
    )
    keep_report(made, Path(folder))
    return {"title": made.title, "headline": made.headline}


def layer(name: str, text: str, options: dict[str, Any], folder: str) -> Any:
    from varro.web.layers import make_layer

    return make_layer(name, text, options, Path(folder))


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
            Passage(work, 0, len(work.refs))[max(line - _CONTEXT, 0) : line + _CONTEXT + 1]
        )
    except VarroError as error:
        reason = str(error).partition(": ")[2] or str(error)  # without the file and its line
        raise VarroError(reason[0].upper() + reason[1:]) from None


_ORDERS: dict[str, Callable[..., Any]] = {f.__name__: f for f in (report, layer, try_correction)}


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
            analyse(parse(_WARM_UP))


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
