"""Fetches files by pinned commit and checksum, from GitHub or from a mirror."""

import math
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from multiprocessing.pool import ThreadPool
from pathlib import Path
from urllib.parse import quote

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from varro.catalogue.entries import File, catalogue
from varro.errors import VarroError
from varro.readers.paths import find
from varro.support.atomic import write_atomically
from varro.support.phrasing import counted
from varro.support.progress import track

RETRIES = 2  # rounds in a row that bring nothing, after a fault
_REFUSALS = 7  # the same, when the server asks for patience: two minutes, if it names no time
_LONGEST_WAIT = 3600  # seconds
_AT_ONCE = 8
_TIMEOUT = 20  # seconds of silence
_WEB = re.compile(r"https?://[^/]", re.IGNORECASE)


class _FetchError(Exception):
    def __init__(self, address: str, cause: OSError | ValueError) -> None:
        super().__init__(f"Cannot fetch {address}: {_explained(cause)}")
        reply = cause.response if isinstance(cause, requests.HTTPError) else None
        self.wait = 0 if reply is None else _retry_after(reply)
        self.is_refusal = reply is not None and (reply.status_code == 429 or self.wait > 0)
        self.may_pass = isinstance(cause, requests.RequestException | ValueError)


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


def arrived(files: Sequence[File], folder: Path) -> list[File]:
    """A file is written under its checksum only when it is whole and verified."""
    return [file for file in files if (folder / file.sha256).exists()]


def download(files: Sequence[File], folder: Path, mirror: str | None) -> None:
    """Bring into ``folder`` the files that it lacks, in rounds with a pause between them."""
    kept, idle_rounds = set(arrived(files, folder)), 0
    while missing := [file for file in files if file not in kept]:
        faults = _round(missing, folder, mirror, 1 if idle_rounds else _AT_ONCE)
        new = arrived(missing, folder)
        kept.update(new)
        if not faults:
            return
        idle_rounds = 0 if new else idle_rounds + 1
        fault = max(faults, key=lambda each: (not each.may_pass, each.wait, each.is_refusal))
        patience = _REFUSALS if fault.is_refusal else RETRIES
        state = f"{len(kept):,} of {counted(len(files), 'file')}"
        if not fault.may_pass or idle_rounds > patience or fault.wait > _LONGEST_WAIT:
            rest = f" Varro has kept {state}; the same command fetches the rest." if kept else ""
            raise VarroError(f"{fault}{rest}")
        seconds = fault.wait or 2**idle_rounds // 2
        if fault.is_refusal:
            seconds = max(seconds, 1)
            print(
                f"The server limits downloads. Varro has {state}, and goes on in "
                f"{_duration(seconds)}. If you stop it, the same command resumes.",
                file=sys.stderr,
            )
        for _ in track(range(seconds), f"Waiting {_duration(seconds)} for the server"):
            time.sleep(1)


def _round(
    files: Sequence[File], folder: Path, mirror: str | None, at_once: int
) -> list[_FetchError]:
    """One try at each file. After a fault no more requests are begun."""
    faults: list[_FetchError] = []

    def fetch(file: File) -> None:
        try:
            if not faults:
                write_atomically(folder / file.sha256, _content(file, addresses(file, mirror)))
        except _FetchError as fault:
            faults.append(fault)

    # Unlike an executor, this pool does not keep Ctrl-C waiting on a silent server.
    with ThreadPool(at_once) as pool:
        for _ in track(pool.imap_unordered(fetch, files), "Downloading", len(files)):
            pass
    return faults


def _content(file: File, addresses: Sequence[str]) -> bytes:
    for address in addresses:
        try:
            with suppress(FileNotFoundError):
                return _verified(_chunks(address, file.size), file)
        except (OSError, ValueError) as error:
            raise _FetchError(address, error) from None
    raise _FetchError(addresses[0], FileNotFoundError())


def _chunks(address: str, size: int) -> Iterator[bytes]:
    if not _WEB.match(address):
        with Path(address).open("rb") as source:
            yield source.read(size + 1)
        return
    with requests.get(address, stream=True, timeout=_TIMEOUT) as reply:
        if reply.status_code == 404:
            raise FileNotFoundError
        reply.raise_for_status()
        yield from reply.iter_content(1 << 16)


def _verified(chunks: Iterable[bytes], file: File) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > file.size:
            break
    if sha256(content).hexdigest() != file.sha256:
        raise ValueError("wrong checksum")
    return bytes(content)


def _retry_after(reply: requests.Response) -> int:
    """The seconds that a server asks for, as a number or a date; or else 0."""
    try:
        return math.ceil(Retry().parse_retry_after(reply.headers.get("Retry-After", "0")))
    except (InvalidHeader, OverflowError, ValueError):
        return 0


def _duration(seconds: int) -> str:
    return counted(seconds, "second") if seconds < 120 else counted(round(seconds / 60), "minute")


def _explained(error: OSError | ValueError) -> str:
    match error:
        case FileNotFoundError():
            return "there is no such file there. A mirror has a folder for each collection."
        case requests.HTTPError(response=requests.Response() as reply):
            when = f"in {_duration(wait)}" if (wait := _retry_after(reply)) else "later"
            return f"the server answered with error {reply.status_code}. Try again {when}."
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
