"""Only this user's page and programs, on this computer, may use the server."""

import secrets
from collections.abc import AsyncIterator
from urllib.parse import quote

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from varro.web.files import safe_name

_HEADERS = {
    # Shading is set in style attributes. No script runs but the server's own files.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token = app, token
        ports = [f":{port}", ""] if port == 80 else [f":{port}"]
        self.hosts = {f"{name}{suffix}" for name in ("127.0.0.1", "localhost") for suffix in ports}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> Response | None:
        if not self._is_from_own_page(scope):
            return PlainTextResponse("Varro answers only its own page, on this computer.", 403)
        # Not a cookie, which a browser would also send to any other user's server on this computer.
        given = QueryParams(scope["query_string"]).get("token", "").encode(errors="replace")
        if scope["path"].startswith("/api/") and not secrets.compare_digest(
            given, self.token.encode()
        ):
            message = "Open the whole address that Varro printed when it started, with its token."
            return JSONResponse({"error": message}, 401)
        return None

    def _is_from_own_page(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()  # a foreign name may have been pointed at loopback
        follows_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        return (
            host in self.hosts
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and (follows_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin"))
        )


async def limited(request: Request, most: int) -> AsyncIterator[bytes]:
    """The request's body, refused as soon as it is known to be over ``most`` bytes."""
    refusal = HTTPException(413, f"That is over the limit of {most // 10**6} MB. Split it up.")
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    size = 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > most:
            raise refusal
        yield chunk


def attachment(content: bytes, name: str) -> Response:
    """A file that the browser saves, and never shows or runs as part of the workbench."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(safe_name(name), safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
    }
    return Response(content, headers=headers, media_type="application/octet-stream")
