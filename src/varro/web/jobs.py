"""Jobs: each a folder with its record and its result, which outlast the server."""

import asyncio
import hashlib
import shutil
import time
import uuid
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import varro
from varro.errors import VarroError
from varro.support.atomic import write_atomically
from varro.web.calls import CommandCall
from varro.web.files import UserFiles, read_json, write_json
from varro.web.messages import TYPED_LABELS, reworded
from varro.web.pool import Pool

_UNNAMING = ("features", "compare", "classify", "library")  # whose titles name no text
_LAYERS_KEPT = 40  # the page asks again for any that it finds gone


@dataclass
class Job:
    id: str
    command: str
    layer: str | None
    texts: list[str]
    options: dict[str, Any]  # as the page names them
    corrections: str  # the text of the file that it used
    command_line: str
    title: str
    started: float
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    headline: str = ""
    error: str = ""
    progress: dict[str, Any] | None = None
    with_settings: list[str] = field(default_factory=list)  # texts that were read their own way


class Jobs:
    def __init__(self, user_files: UserFiles, pool: Pool) -> None:
        self.user_files, self.pool = user_files, pool
        self.all = {job.id: job for job in sorted(self._stored(), key=lambda job: job.started)}
        self.revision = time.time_ns() // 1000  # grows with every change, even across restarts
        self._changed = asyncio.Event()
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def folder(self, id: str) -> Path:
        return self.user_files.folder / "jobs" / id

    def find(self, id: str) -> Job:
        if id not in self.all:
            raise VarroError("That result has been removed.")
        return self.all[id]

    def start(self, call: CommandCall, corrections: str = "", layer: str | None = None) -> Job:
        """A layer is made once. A report is made afresh, unless the same is being made now."""
        ids = [text.id for text in call.texts]
        for job in (job for job in self.all.values() if job.id in self._tasks):
            asked = job.command, job.layer, job.texts, job.options, job.corrections
            if asked == (call.command, layer, ids, call.given, corrections):
                return job
        id = _digest(layer, call, corrections) if layer else _digest(uuid.uuid4())
        if (known := self.all.get(id)) and known.state == "done":
            known.started = time.time()  # now the last to be forgotten
            return known
        folder = self.folder(id)
        folder.mkdir(exist_ok=True)
        # These go with the job, so that its command line still gives this result later.
        for option, name, content in (
            ("corrections", "corrections.txt", corrections),
            ("labels", TYPED_LABELS, call.typed_labels),
        ):
            if content:
                write_atomically(folder / name, content.encode())
                call.options[option] = str(folder / name)
        about = ids, call.given, corrections, call.command_line, call.title, time.time()
        job = Job(id, call.command, layer, *about, with_settings=[t.id for t in call.settings])
        order: dict[str, Any] = {"options": call.options, "folder": str(folder)}
        order["settings"] = {text.argument: kept for text, kept in call.settings.items()}
        if layer:
            order |= {"order": "layer", "name": layer, "text": call.arguments[0]}
        else:
            order |= {"order": "report", "command": call.command, "arguments": call.arguments}
        self.add(job)
        self._tasks[id] = asyncio.create_task(self._run(job, order))
        self._forget_old_layers()
        return job

    def add(self, job: Job) -> None:
        self.all[job.id] = job
        self._update(job)

    def withdraw(self, job: Job) -> Path:
        """Take a job that has ended off the list. Returns its folder."""
        self.all.pop(job.id, None)
        self._announce()
        return self.folder(job.id)

    async def cancel(self, job: Job) -> None:
        if task := self._tasks.get(job.id):
            task.cancel()
            await asyncio.wait([task])
            self._tasks.pop(job.id, None)
            self._update(job, state="cancelled", progress=None)
            await self.pool.warm()

    async def finish(self, job: Job, seconds: float) -> None:
        """Wait until the job ends, but no longer than ``seconds``."""
        if task := self._tasks.get(job.id):
            await asyncio.wait([task], timeout=seconds)

    async def change(self, revision: int, seconds: float) -> None:
        """Wait until anything is newer than ``revision``, but no longer than ``seconds``."""
        if revision == self.revision:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await self.pool.close()

    async def _run(self, job: Job, order: dict[str, Any]) -> None:
        def on_progress(progress: dict[str, Any]) -> None:
            job.progress = progress
            self._announce()

        try:
            async with self.pool.slots[order["order"]]:
                job.state = "running"
                self._announce()
                answer = await self.pool.run(order, on_progress)
            if len(job.texts) > 1 or job.command in _UNNAMING:
                answer["title"] += f": {job.title}"
            self._update(job, state="done", progress=None, **answer)
        except (VarroError, OSError) as error:
            self._update(job, state="failed", progress=None, error=reworded(str(error)))
        finally:
            del self._tasks[job.id]

    def _update(self, job: Job, **changes: Any) -> None:
        vars(job).update(changes)
        self._announce()
        write_json(self.folder(job.id) / "job.json", asdict(job))

    def _announce(self) -> None:
        self.revision += 1
        self._changed.set()
        self._changed = asyncio.Event()

    def _forget_old_layers(self) -> None:
        layers = [job for job in self.all.values() if job.layer and job.id not in self._tasks]
        for job in sorted(layers, key=lambda job: job.started)[:-_LAYERS_KEPT]:
            shutil.rmtree(self.withdraw(job), ignore_errors=True)

    def _stored(self) -> list[Job]:
        jobs = []
        for record in (self.user_files.folder / "jobs").glob("*/job.json"):
            with suppress(OSError, ValueError, TypeError):  # one damaged record costs only itself
                jobs.append(Job(**read_json(record) | {"id": record.parent.name}))
        for job in jobs:
            if job.state in ("waiting", "running"):
                job.state, job.error = "failed", "Varro was stopped before this was finished."
        return jobs


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii([varro.__version__, parts]).encode()).hexdigest()[:16]
