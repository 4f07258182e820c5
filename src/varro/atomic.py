"""Files appear whole or not at all."""

import os
import uuid
from collections.abc import Iterable
from pathlib import Path

from varro.errors import VarroError


def write_atomically(path: str | os.PathLike[str], content: bytes | Iterable[bytes]) -> None:
    """Write beside ``path``, then rename, so that an interruption leaves the old file."""
    target = Path(path).expanduser()
    draft = target.parent / f".varro-{uuid.uuid4().hex}.tmp"
    try:
        try:
            with draft.open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise VarroError(f"Cannot write {target}: {error.strerror}.") from error
