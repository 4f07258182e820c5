"""The server's addresses."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

import varro.report
from varro.catalogue.entries import catalogue
from varro.catalogue.listing import list_works
from varro.errors import VarroError
from varro.report import charts
from varro.web.api import Workbench
from varro.web.authors import known_authors
from varro.web.files import encode_json, workbench_folder
from varro.web.forms import forms
from varro.web.guards import Guard
from varro.web.messages import reworded

Handler = Callable[[Request], Awaitable[Any]]
_PAGE, _TEMPLATES = (
    Path(__file__).with_name("page"),
    Path(varro.report.__file__).with_name("templates"),
)
# Stated here, since Windows may register a script as plain text, which a browser will not run.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(port: int, token: str, mirror: str | None = None) -> ASGIApp:
    bench = Workbench(workbench_folder(), mirror)
    offered = _forms()  # this imports every command, which two threads at once could not
    handlers: dict[str, Handler] = {
        "GET /vega.js": _in_thread(_drawing_library),
        "GET /api/forms": _in_thread(lambda: offered),
        "GET /api/authors": _in_thread(known_authors),
        "GET /api/library": lambda request: run_in_threadpool(_library, request),
        "POST /api/library": bench.start_download,
        "GET /api/files": bench.list_files,
        "POST /api/files/{kind}": bench.add_file,
        "DELETE /api/files/{kind}": bench.remove_file,
        "POST /api/undo/{id}": bench.undo_removal,
        "GET /api/settings": bench.get_settings,
        "PUT /api/settings": bench.set_settings,
        "GET /api/draft": bench.get_draft,
        "PUT /api/draft": bench.set_draft,
        "GET /api/jobs": bench.list_jobs,
        "POST /api/jobs": bench.start_job,
        "GET /api/jobs/{id}": bench.get_job,
        "DELETE /api/jobs/{id}": bench.remove_job,
        "POST /api/jobs/{id}/cancel": bench.cancel_job,
        "GET /api/jobs/{id}/view": bench.view_job,
        "GET /api/jobs/{id}/download/{format}": bench.export_job,
        "GET /api/leaf": bench.get_lines,
        "GET /api/note": bench.get_note,
        "GET /api/corrections": bench.get_corrections,
        "PUT /api/corrections": bench.correct,
        "DELETE /api/corrections": bench.undo_correction,
        "GET /api/corrections/download": bench.export_corrections,
    }
    files = {f"/{path.name}": path for path in _PAGE.iterdir() if path.suffix in _TYPES}
    files |= {"/page.css": _TEMPLATES / "page.css", "/page.js": _TEMPLATES / "page.js"}
    files["/"] = files.pop("/index.html")
    handlers |= {f"GET {address}": _file(path) for address, path in files.items()}

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await bench.pool.warm()
        yield
        await bench.jobs.close()
        bench.trash.empty()

    routes = [
        Route(key.split()[1], _answering(handler), methods=key.split()[:1])
        for key, handler in handlers.items()
    ]
    return Guard(Starlette(routes=routes, lifespan=lifespan), port, token)


def _answering(handler: Handler) -> Handler:
    async def answer(request: Request) -> Response:
        try:
            content, status = await handler(request), 200
        except HTTPException as error:
            content, status = {"error": error.detail}, error.status_code
        except (VarroError, ClientDisconnect) as error:
            content, status = {"error": reworded(str(error))}, 400
        except OSError as error:
            content, status = {"error": f"Varro cannot use its folder: {error.strerror}."}, 500
        if isinstance(content, Response):
            return content
        return Response(encode_json(content), status, media_type="application/json")

    return answer


def _in_thread(function: Callable[[], Any]) -> Handler:
    return lambda _: run_in_threadpool(function)


def _file(path: Path) -> Handler:
    return _in_thread(lambda: FileResponse(path, media_type=_TYPES[path.suffix]))


def _drawing_library() -> Response:
    theme = f"\nexport const theme = {encode_json(charts.THEME).decode()};\n"
    return Response(charts.drawing_library() + theme, media_type=_TYPES[".js"])


def _forms() -> dict[str, Any]:
    return {
        form.command: form._asdict() | {"fields": [f._asdict() for f in form.fields.values()]}
        for form in forms()
    }


def _library(request: Request) -> dict[str, Any]:
    collections = {name: about._asdict() for name, about in catalogue().collections.items()}
    works = list_works(request.query_params.get("search", "")[:200])
    if "present" in request.query_params:
        works = [work for work in works if work.present]
    return {"works": [work._asdict() for work in works], "collections": collections}
