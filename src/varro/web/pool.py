"""Worker processes, kept warm between jobs. A cancelled job's worker is killed."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from varro.errors import VarroError
from varro.support.home import home
from varro.support.threads import ONE_THREAD

_LONGEST_REPLY = 2**24  # bytes; what is large goes in files


class Pool:
    def __init__(self, folder: Path) -> None:
        self.folder = folder  # where the workers run
        self._idle: list[Process] = []  # the last is the warmest
        self._all: set[Process] = set()
        # The text's layers have slots of their own, so that long analyses never hold up reading.
        cores = min(max(os.cpu_count() or 2, 2), 4)
        self.slots = {"report": asyncio.Semaphore(cores), "layer": asyncio.Semaphore(2)}

    async def warm(self) -> None:
        """Have a worker load the models before they are wanted."""
        if not self._idle:
            self._idle.insert(0, await self._start("--warm"))

    async def run(self, order: Mapping[str, Any], on_progress: Callable[[Any], None]) -> Any:
        """Have a worker carry out one of the orders in ``orders.py``, and return its answer."""
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        worker = self._idle.pop() if self._idle else await self._start()
        try:
            kind, content = await _converse(worker, order, on_progress)
        except BaseException:
            await self._kill(worker)
            raise
        self._idle.append(worker)
        if kind == "error":
            raise VarroError(content)
        return content

    async def close(self) -> None:
        await asyncio.gather(*map(self._kill, list(self._all)))

    async def _start(self, *flags: str) -> Process:
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "varro.web.worker", *flags),
            stdin=PIPE,
            stdout=PIPE,
            cwd=self.folder,
            env=ONE_THREAD | os.environ | {"VARRO_HOME": str(home().absolute())},
            limit=_LONGEST_REPLY,
        )
        self._all.add(worker)
        return worker

    async def _kill(self, worker: Process) -> None:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
        self._all.discard(worker)


async def _converse(
    worker: Process, order: Mapping[str, Any], on_progress: Callable[[Any], None]
) -> tuple[str, Any]:
    assert worker.stdin and worker.stdout
    worker.stdin.write(f"{json.dumps(order)}\n".encode())
    while (line := await worker.stdout.readline()).endswith(b"\n"):
        kind, content = json.loads(line)
        if kind != "progress":
            return kind, content
        on_progress(content)
    raise VarroError("The work was stopped, perhaps for lack of memory. Try a shorter passage.")
