"""What the page can ask of the server. docs/workbench.md lists the addresses."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from varro.errors import VarroError
from varro.readers.files import MAX_BYTES
from varro.web import results
from varro.web.calls import check_call, check_download
from varro.web.corrections import Corrections, check_ruling, written
from varro.web.files import FILE_KINDS, Input, UserFiles, read_json, write_json
from varro.web.guards import attachment, limited
from varro.web.jobs import Job, Jobs
from varro.web.layered_text import LayeredText
from varro.web.layers import LAYERS
from varro.web.pool import Pool

_LONGEST_REQUEST, _LONGEST_DRAFT = 10**6, 20 * 10**6  # bytes
_LONGEST_WAIT = 600  # seconds
_MOST_LINES = 500  # lines
_UNSCANNED = ("text", "grammar", "surprise")  # layers that a correction cannot change


class Workbench:
    """Each public method answers one address, with a response or with what to send as JSON."""

    def __init__(self, folder: Path, mirror: str | None) -> None:
        self.user_files, self.mirror = UserFiles(folder), mirror
        self.corrections = Corrections(self.user_files)
        self.pool = Pool(self.user_files.empty)
        self.jobs = Jobs(self.user_files, self.pool)

    async def list_files(self, _: Request) -> Any:
        return {
            kind: [
                {"id": id, "title": path.stem, "name": path.name, "added": path.stat().st_mtime}
                for id, path in self.user_files.files(kind).items()
            ]
            for kind in FILE_KINDS
        }

    async def add_file(self, request: Request) -> Any:
        kind, name = request.path_params["kind"], request.query_params.get("name", "")
        id, new = await self.user_files.receive(kind, name, limited(request, MAX_BYTES))
        return {"id": id, "new": new}

    async def remove_file(self, request: Request) -> None:
        id = request.query_params.get("id", "")
        if path := self.user_files.files(request.path_params["kind"]).get(id):
            path.unlink()
            self.corrections.file(id).unlink(missing_ok=True)

    async def get_draft(self, _: Request) -> Any:
        return read_json(self.user_files.draft) if self.user_files.draft.exists() else {}

    async def set_draft(self, request: Request) -> None:
        write_json(self.user_files.draft, await _json(request, _LONGEST_DRAFT))

    async def list_jobs(self, request: Request) -> Any:
        """The jobs, unless nothing has changed since the revision ``after``."""
        await self.jobs.change(after := _number(request, "after"), _wait(request))
        jobs = None if after == self.jobs.revision else list(map(vars, self.jobs.all.values()))
        return {"revision": self.jobs.revision, "jobs": jobs}

    async def start_job(self, request: Request) -> Any:
        asked = await _json(request)
        layer, given = asked.get("layer"), asked.get("options", {})
        if layer is not None and layer not in list(LAYERS):
            raise VarroError(f"Choose a layer from: {', '.join(LAYERS)}.")
        command = LAYERS[layer] if layer else asked.get("command")
        call = check_call(self.user_files, command, asked.get("texts", []), given)
        corrections = "" if layer in _UNSCANNED else self.corrections.together(call.texts)
        job = self.jobs.start(call, given, corrections, layer)
        await self.jobs.finish(job, _wait(request))
        return asdict(job)

    async def start_download(self, request: Request) -> Any:
        call = check_download((await _json(request)).get("texts"), self.mirror)
        await self.jobs.finish(job := self.jobs.start(call, {}, "", None), _wait(request))
        return asdict(job)

    async def get_job(self, request: Request) -> Any:
        await self.jobs.finish(job := self._job(request), _wait(request))
        return asdict(job)

    async def cancel_job(self, request: Request) -> Any:
        await self.jobs.cancel(job := self._job(request))
        return asdict(job)

    async def remove_job(self, request: Request) -> None:
        await self.jobs.remove(self._job(request))

    async def view_job(self, request: Request) -> Any:
        folder = self._finished(job := self._job(request))
        if job.layer:
            return FileResponse(folder / "layer.json")
        return await run_in_threadpool(lambda: results.view(results.open_report(folder)))

    async def export_job(self, request: Request) -> Response:
        report = await run_in_threadpool(results.open_report, self._finished(self._job(request)))
        format, part = request.path_params["format"], request.query_params.get("part", "")
        return attachment(*await run_in_threadpool(results.export, report, format, part))

    async def get_lines(self, request: Request) -> Any:
        start = _number(request, "start")
        stop = min(_number(request, "stop"), start + _MOST_LINES)
        return await run_in_threadpool((await self._layered_text(request)).lines, start, stop)

    async def get_note(self, request: Request) -> Any:
        text, line = await self._layered_text(request), _number(request, "line")
        if line >= len(text):
            raise VarroError("The text has no such line.")
        return text.note(line)

    async def get_corrections(self, request: Request) -> Any:
        return self.corrections.of(self._text(request))

    async def export_corrections(self, request: Request) -> Response:
        text = self._text(request)
        content = written(self.corrections.of(text)).encode()
        return attachment(content, f"{text.title}, corrections.txt")

    async def correct(self, request: Request) -> Any:
        """A correction is tried before it is kept, since a bad one would stop every analysis."""
        text, asked = self._text(request), await _json(request)
        ref, ruling = check_ruling(asked.get("ref"), asked.get("ruling"))
        call = check_call(self.user_files, "read", [text.id], asked.get("options", {}))
        order = {"text": text.argument, "options": call.options, "ref": ref, "ruling": ruling}
        async with self.pool.slots["layer"]:
            await self.pool.run({"order": "try_correction", **order}, lambda _: None)
        self.corrections.set(text, ref, ruling)
        return self.corrections.of(text)

    async def undo_correction(self, request: Request) -> Any:
        self.corrections.set(text := self._text(request), request.query_params.get("ref", ""), None)
        return self.corrections.of(text)

    def _text(self, request: Request) -> Input:
        return self.user_files.find([request.query_params.get("text", "")])[0]

    def _job(self, request: Request) -> Job:
        return self.jobs.find(request.path_params["id"])

    def _finished(self, job: Job) -> Path:
        if job.state != "done":
            raise VarroError(job.error or f"This has no result: it is {job.state}.")
        return self.jobs.folder(job.id)

    async def _layered_text(self, request: Request) -> LayeredText:
        jobs = map(self.jobs.find, request.query_params.get("layers", "").split(","))
        folders = {job.layer: self._finished(job) for job in jobs if job.layer}
        if "text" not in folders:
            raise VarroError("The layers must include the text.")
        return await run_in_threadpool(LayeredText, folders)


async def _json(request: Request, most: int = _LONGEST_REQUEST) -> dict[str, Any]:
    try:
        content = json.loads(b"".join([chunk async for chunk in limited(request, most)]))
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise VarroError("The request must be a JSON object.")
    return content


def _number(request: Request, name: str) -> int:
    given = request.query_params.get(name, "0")
    if not (given.isascii() and given.isdigit() and len(given) < 20):
        raise VarroError(f"'{name}' must be a whole number.")
    return int(given)


def _wait(request: Request) -> int:
    return min(_number(request, "wait"), _LONGEST_WAIT)
