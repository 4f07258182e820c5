"""Removals that can be undone."""

import shutil
import uuid
from collections.abc import Callable, Sequence
from pathlib import Path

from varro.errors import VarroError


class Trash:
    """What has been removed, until it is restored or Varro stops."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._removals: dict[str, tuple[dict[Path, Path], Callable[[], None]]] = {}
        self.empty()

    def put(self, paths: Sequence[Path], on_restore: Callable[[], None] = lambda: None) -> str:
        """Returns the id that restores them."""
        self.folder.mkdir(exist_ok=True)
        moved = {p: p.rename(self.folder / uuid.uuid4().hex) for p in paths if p.exists()}
        self._removals[id := uuid.uuid4().hex] = moved, on_restore
        return id

    def restore(self, id: str) -> None:
        if id not in self._removals:
            raise VarroError("That can no longer be brought back.")
        moved, on_restore = self._removals[id]
        if any(path.exists() for path in moved):
            raise VarroError("Another file has taken its name. Remove that one first.")
        for path, kept in moved.items():
            kept.rename(path)
        del self._removals[id]
        on_restore()

    def empty(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
