"""Progress of long jobs: a bar in a terminal, or reports to whoever listens."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from operator import length_hint
from typing import TypeVar

Step = TypeVar("Step")
Listener = Callable[[str, int, int], None]  # the description, the steps done, and their total or 0

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def track(steps: Iterable[Step], description: str, total: int | None = None) -> Iterable[Step]:
    """Iterate over ``steps``, with a bar on standard error when that is a terminal."""
    if tell := listener.get():
        return _telling(tell, steps, description, total or length_hint(steps))
    if not sys.stderr.isatty():
        return steps
    from rich import console, progress

    screen = console.Console(stderr=True)
    return progress.track(steps, description, total=total, console=screen, transient=True)


def _telling(tell: Listener, steps: Iterable[Step], description: str, total: int) -> Iterator[Step]:
    tell(description, 0, total)
    for done, step in enumerate(steps, 1):
        yield step
        tell(description, done, total)
