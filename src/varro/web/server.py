"""``varro serve``."""

import errno
import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from varro.errors import VarroError
from varro.support.atomic import write_atomically
from varro.support.options import check_range

LOOPBACK = "127.0.0.1"


def serve(*, port: int = 8116, browser: bool = True, mirror: str | None = None) -> None:
    """Open the workbench: all of Varro in your browser, for you alone.

    It runs until you press Ctrl-C. Your texts, results and corrections are kept for next time.

    Args:
        port: The number after the colon in the page's address. 0 takes any that is free.
        browser: Open the page in your browser.
        mirror: Download the library's works from this address or folder.
    """
    import asyncio

    import uvicorn

    from varro.web.app import create_app
    from varro.web.files import workbench_folder

    if mirror and Path(mirror).expanduser().is_dir():  # jobs run in another folder
        mirror = str(Path(mirror).expanduser().absolute())
    with _listen(port) as listener:
        port, token = listener.getsockname()[1], secrets.token_hex(16)
        app = create_app(port, token, mirror)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        address = f"http://{LOOPBACK}:{port}/?token={token}"
        print(f"Varro's workbench is at {address} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        if browser:
            # Other users can read a browser's arguments, so it is given a file that leads there.
            opener = workbench_folder() / "open.html"
            page = f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={address}">'
            write_atomically(opener, page.encode())
            threading.Thread(target=_open_browser, args=[opener.as_uri()], daemon=True).start()
        asyncio.run(uvicorn.Server(config).serve([listener]))


def _listen(port: int) -> socket.socket:
    check_range("port", port, 0, 65535)
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise VarroError(
                f"Port {port} is in use. If Varro is running already, open the address that it "
                "printed. If not, choose another with --port."
            ) from None
        reason = os.strerror(error.errno or 0)
        raise VarroError(f"Cannot use port {port}: {reason}. Choose another.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener


def _open_browser(address: str) -> None:
    """Without a screen, Linux would start a text browser, which cannot show the page."""
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {*os.environ}:
        with suppress(webbrowser.Error, OSError):
            webbrowser.open(address)
