"""Fetches files by pinned commit and checksum, from GitHub or from a mirror."""

import re
import shutil
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path
from threading import Event
from typing import BinaryIO
from urllib.parse import quote

import pooch
import requests

from varro.catalogue.entries import File, catalogue
from varro.errors import VarroError
from varro.readers.paths import find
from varro.support.progress import track

RETRIES = 2
_AT_ONCE = 8
_TIMEOUT = 20  # seconds of silence
_WEB = re.compile(r"https?://[^/]", re.IGNORECASE)


def addresses(file: File, mirror: str | None) -> list[str]:
    """Where to look. A mirror holds a folder for each collection, or is a copy of one upstream."""
    name, _, path = file.path.partition("/")
    collection = catalogue().collections[name]
    upstream = collection.folder + path
    if mirror is None:
        origin = f"https://raw.githubusercontent.com/{collection.repository}/{collection.commit}"
        return [f"{origin}/{quote(upstream)}"]
    paths = dict.fromkeys([file.path, f"{name}/{upstream}", upstream])
    if _WEB.match(mirror):
        return [f"{mirror.rstrip('/')}/{quote(each)}" for each in paths]
    if not ((folder := find(mirror)) and folder.is_dir()):
        raise VarroError(f"The mirror '{mirror}' is neither a folder nor an http(s):// address.")
    return [str(folder / each) for each in paths]


def download(files: Sequence[File], folder: Path, mirror: str | None) -> None:
    """Bring the files into ``folder``, each under its checksum. The first failure stops all."""
    pooch.get_logger().setLevel("WARNING")
    stopped = Event()
    transfers = [_Transfer(file, addresses(file, mirror), stopped) for file in files]
    # Unlike an executor, this pool does not keep Ctrl-C waiting on a silent server.
    with ThreadPool(_AT_ONCE) as pool:
        try:
            arrivals = pool.imap_unordered(lambda transfer: transfer.run(folder), transfers)
            for _ in track(arrivals, "Downloading", len(files)):
                pass
        finally:
            stopped.set()


class _Transfer:
    """One file on its way. To pooch it is both the downloader and the file being written."""

    output: BinaryIO

    def __init__(self, file: File, addresses: Sequence[str], stopped: Event) -> None:
        self.file, self.addresses, self.stopped = file, addresses, stopped

    def run(self, folder: Path) -> None:
        name = self.file.sha256
        store = pooch.Pooch(folder, "", {name: name}, retry_if_failed=RETRIES)
        try:
            store.fetch(name, downloader=self.copy)
        except (OSError, ValueError) as error:
            raise VarroError(
                f"Cannot fetch {self.addresses[0]}: {_cause(error)} The library is as it was."
            ) from None

    def copy(self, _name: str, target: str, _store: object) -> None:
        for address in self.addresses:
            self.check()
            with Path(target).open("wb") as self.output:
                if self.receive(address):
                    return
        raise FileNotFoundError

    def receive(self, address: str) -> bool:
        """Whether the file is at this address."""
        try:
            if _WEB.match(address):
                pooch.HTTPDownloader(chunk_size=1 << 16, timeout=_TIMEOUT)(address, self, None)
            else:
                with Path(address).open("rb") as source:
                    shutil.copyfileobj(source, self)
        except FileNotFoundError:
            return False
        except requests.HTTPError as error:
            if error.response is None or error.response.status_code != 404:
                raise
            return False
        return True

    def check(self) -> None:
        if self.stopped.is_set():
            raise InterruptedError

    def write(self, chunk: bytes) -> None:
        self.check()
        if self.output.tell() + len(chunk) > self.file.size:
            raise ValueError("longer than the catalogue says")
        self.output.write(chunk)

    def flush(self) -> None:
        self.output.flush()


def _cause(error: OSError | ValueError) -> str:
    match error:
        case FileNotFoundError():
            return "there is no such file there. A mirror has a folder for each collection."
        case requests.HTTPError(response=requests.Response() as reply):
            return f"the server answered with error {reply.status_code}. Try again later."
        case requests.exceptions.SSLError():
            return "the server's certificate is not trusted."
        case requests.ConnectionError() | requests.Timeout():
            return "the server does not answer. Check the connection, or name a copy with --mirror."
        case requests.exceptions.ChunkedEncodingError():
            return "the reply broke off. Try again."
        case requests.RequestException():
            return "the address or the reply is malformed."
        case OSError():
            return f"{error.strerror}."
    return "what arrived is cut short, corrupt or another version: its checksum is wrong."
