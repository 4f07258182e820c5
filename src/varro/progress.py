"""Progress bars for long jobs."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Step = TypeVar("Step")


def track(steps: Iterable[Step], description: str, total: int | None = None) -> Iterable[Step]:
    """Iterate over ``steps``, with a bar on standard error when that is a terminal."""
    if not sys.stderr.isatty():
        return steps
    from rich import console, progress

    screen = console.Console(stderr=True)
    return progress.track(steps, description, total=total, console=screen, transient=True)
