"""Keeps numpy's products on one thread.

Varro's are small and many. OpenBLAS's threads wait for one another after each, so while another
program has one of the cores, they make the work up to ten times slower.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # the environment for a process that is Varro's alone


@contextmanager
def one_thread() -> Iterator[None]:
    """For a part of someone else's process, whose own setting is put back. Also a decorator."""
    with _libraries().limit(limits=1):
        yield


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(internal_api="openblas")
