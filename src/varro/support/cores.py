"""Spreads work on many texts over the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from varro.errors import VarroError
from varro.support.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")

WORTH_A_WORKER = 1.5  # seconds of work; it needs about a third of that to import and load models
_ONE_CORE_EACH = (
    "LOKY_MAX_CPU_COUNT",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def parallel_map(
    work: Callable[[Item], Result], items: Sequence[Item], description: str, seconds: float
) -> Iterator[Result]:
    """``map(work, items)`` with a progress bar, in worker processes if that saves time.

    ``seconds`` is a rough estimate of the whole job on one core. Results and errors come in the
    order of the items. ``work`` is pickled with each item, so both should be small, and what it
    changes in a worker is lost.
    """
    workers = _workers(min(len(items), int(seconds / WORTH_A_WORKER)))
    results = _in_workers(work, items, workers) if workers > 1 else map(work, items)
    return iter(track(results, description, len(items))) if len(items) > 1 else results


def _workers(useful: int) -> int:
    if useful < 2:
        return 1
    from multiprocessing import current_process

    from joblib import cpu_count

    # A daemon may have no children, and Windows can wait on only so many.
    return 1 if current_process().daemon else min(useful, cpu_count(), 60)


def _in_workers(
    work: Callable[[Item], Result], items: Sequence[Item], workers: int
) -> Iterator[Result]:
    """The workers last for one job, so they hold no memory afterwards and nothing goes stale."""
    from multiprocessing import Pipe

    from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

    pipe, held = Pipe(duplex=False)
    environment = dict.fromkeys(_ONE_CORE_EACH, "1")
    pool = ProcessPoolExecutor(workers, initializer=_serve, initargs=[pipe], env=environment)
    with pipe, held, pool:
        try:
            yield from pool.map(work, items)
        except BrokenProcessPool as error:
            raise VarroError(
                "A worker process was stopped, perhaps for lack of memory. Give fewer texts, or "
                "set the environment variable LOKY_MAX_CPU_COUNT to 1 to use one core."
            ) from error


def _serve(pipe: Any) -> None:
    """Leave the terminal and Ctrl-C to the parent, and end when it does, even if it is killed."""

    def follow() -> None:
        with suppress(EOFError, OSError):
            pipe.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    threading.Thread(target=follow, daemon=True).start()
