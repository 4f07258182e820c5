"""Files appear whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from varro.errors import VarroError


def write_atomically(path: str | os.PathLike[str], content: bytes | Iterable[bytes]) -> None:
    """Write beside ``path``, then rename, so that an interruption leaves the old file.

    A link is followed, and a file that is replaced keeps its permissions. The draft is hidden, so
    one that a killed process leaves is never read as a text.
    """
    target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (it never raises)
    draft = target.parent / f".varro-{uuid.uuid4().hex}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise VarroError(f"Cannot write {path}: it is a folder or a device. Name a file.")
        try:
            with draft.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise VarroError(f"Cannot write {path}: {error.strerror}.") from error
