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
from queue import SimpleQueue
from typing import Any, TextIO

from varro.errors import VarroError
from varro.readers import parse
from varro.support import progress
from varro.web.orders import ORDERS

_BETWEEN_REPORTS = 0.15  # seconds
_WARM_UP = "Arma virumque cano, Troiae qui primus ab oris\n" * 30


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
        return "done", ORDERS[order](**details)
    except VarroError as error:
        return "error", str(error)
    except MemoryError:
        return "error", "There is not enough memory for this. Try a shorter passage."
    except Exception as error:
        traceback.print_exc()
        return "error", f"Varro met a fault of its own ({error!r}). Its terminal shows the details."


if __name__ == "__main__":
    main()
