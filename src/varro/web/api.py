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
from varro.web.forms import SETTINGS
from varro.web.guards import attachment, limited
from varro.web.jobs import Job, Jobs
from varro.web.layered_text import LayeredText, places_in
from varro.web.layers import LAYERS, MACRONS_FILE
from varro.web.pool import Pool
from varro.web.trash import Trash

_LONGEST_REQUEST, _LONGEST_DRAFT = 10**6, 20 * 10**6  # bytes
_LONGEST_WAIT = 600  # seconds
_MOST_LINES = 500  # lines
_UNSCANNED = ("text", "rows", "surprise", "rhythm", "echoes")  # which no correction changes
_ROWS = ("drop", "restore")  # settings whose numbers hold only while the others stay as they are


class Workbench:
    """Each public method answers one address, with a response or with what to send as JSON."""

    def __init__(self, folder: Path, mirror: str | None) -> None:
        self.user_files, self.mirror = UserFiles(folder), mirror
        self.corrections = Corrections(self.user_files)
        self.trash = Trash(self.user_files.folder / "removed")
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

    async def remove_file(self, request: Request) -> Any:
        id, files = request.query_params.get("id", ""), self.user_files
        path = files.files(request.path_params["kind"]).get(id)
        paths = [path, files.corrections_file(id), files.settings_file(id)] if path else []
        return {"undo": self.trash.put(paths)}

    async def undo_removal(self, request: Request) -> None:
        self.trash.restore(request.path_params["id"])

    async def get_settings(self, request: Request) -> Any:
        return self.user_files.settings_of(self._text(request))

    async def set_settings(self, request: Request) -> Any:
        """They are tried before they are kept. Corrections follow their lines to new numbers."""
        text, asked = self._text(request), await _json(request)
        kept, rulings = self.user_files.settings_of(text), self.corrections.of(text)
        new = {name: asked.get(name, kept.get(name)) for name in SETTINGS}
        if any(new[name] != kept.get(name) for name in ("language", "form", "input_format")):
            new |= dict.fromkeys(_ROWS)
        call = check_call(self.user_files, "read", [text.id], new)
        old = check_call(self.user_files, "read", [text.id], {"metres": None}).options
        order = {"text": text.argument, "old": old, "new": call.options, "refs": list(rulings)}
        moved = await self._try({"order": "try_settings", **order})
        write_json(self.user_files.settings_file(text.id), call.given)
        self.corrections.replace(text, {moved.get(ref, ref): said for ref, said in rulings.items()})
        return call.given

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
        job = self.jobs.start(call, corrections, layer)
        await self.jobs.finish(job, _wait(request))
        return asdict(job)

    async def start_download(self, request: Request) -> Any:
        call = check_download((await _json(request)).get("texts"), self.mirror)
        await self.jobs.finish(job := self.jobs.start(call), _wait(request))
        return asdict(job)

    async def get_job(self, request: Request) -> Any:
        await self.jobs.finish(job := self._job(request), _wait(request))
        return asdict(job)

    async def cancel_job(self, request: Request) -> Any:
        await self.jobs.cancel(job := self._job(request))
        return asdict(job)

    async def remove_job(self, request: Request) -> Any:
        await self.jobs.cancel(job := self._job(request))
        return {"undo": self.trash.put([self.jobs.withdraw(job)], lambda: self.jobs.add(job))}

    async def view_job(self, request: Request) -> Any:
        """With ``layers``, a report's citations lead to the lines of that text."""
        folder = self._finished(job := self._job(request))
        if job.layer:
            return FileResponse(folder / "layer.json")
        text = self._layers(request)["text"] if "layers" in request.query_params else None
        return await run_in_threadpool(
            lambda: results.view(results.open_report(folder), places_in(text) if text else None)
        )

    async def export_job(self, request: Request) -> Response:
        folder = self._finished(job := self._job(request))
        if job.layer == "macrons":
            return attachment((folder / MACRONS_FILE).read_bytes(), f"{job.title}, macrons.txt")
        report = await run_in_threadpool(results.open_report, folder)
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
        await self._try({"order": "try_correction", **order})
        self.corrections.set(text, ref, ruling)
        return self.corrections.of(text)

    async def undo_correction(self, request: Request) -> Any:
        self.corrections.set(text := self._text(request), request.query_params.get("ref", ""), None)
        return self.corrections.of(text)

    async def _try(self, order: dict[str, Any]) -> Any:
        async with self.pool.slots["layer"]:
            return await self.pool.run(order, lambda _: None)

    def _text(self, request: Request) -> Input:
        return self.user_files.find([request.query_params.get("text", "")])[0]

    def _job(self, request: Request) -> Job:
        return self.jobs.find(request.path_params["id"])

    def _finished(self, job: Job) -> Path:
        if job.state != "done":
            raise VarroError(job.error or f"This has no result: it is {job.state}.")
        return self.jobs.folder(job.id)

    async def _layered_text(self, request: Request) -> LayeredText:
        return await run_in_threadpool(LayeredText, self._layers(request))

    def _layers(self, request: Request) -> dict[str, Path]:
        jobs = map(self.jobs.find, request.query_params.get("layers", "").split(","))
        folders = {job.layer: self._finished(job) for job in jobs if job.layer}
        if "text" not in folders:
            raise VarroError("The layers must include the text.")
        return folders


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
