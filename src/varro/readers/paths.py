"""A file as the user names it: finding it, naming it in messages, and signing for it."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from varro.errors import VarroError
from varro.readers.files import STANDARD_INPUT
from varro.text import Source


def find(text: str | os.PathLike[str]) -> Path | None:
    """The file or folder of this name, if there is one."""
    name = os.fspath(text)
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    exists = path == STANDARD_INPUT or os.path.exists(path)  # noqa: PTH110 (never raises)
    return path if name and exists else None


def existing(text: str | os.PathLike[str]) -> Path:
    if path := find(text):
        return path
    raise missing(os.fspath(text))


def missing(name: str, advice: str = "") -> VarroError:
    if not advice and ("\n" in name or name.count(" ") > 3):
        return VarroError(
            f"There is no file named '{' '.join(name.split())[:60]}'. If that is the text itself, "
            "save it in a file, or give - and type it on standard input."
        )
    return VarroError(f"There is no file or folder named '{name}'. {advice}".rstrip())


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Says which file a fault is in."""
    try:
        yield
    except VarroError as error:
        raise VarroError(
            f"{'Standard input' if path == STANDARD_INPUT else path}: {error}"
        ) from None


def source_of(name: str, content: bytes) -> Source:
    return Source(name, hashlib.sha256(content).hexdigest())
