"""What this user has. A file is in the library once shelf.json lists it, and not before."""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from varro.catalogue.entries import OWN, Edition, Entry, File
from varro.errors import VarroError
from varro.support.atomic import write_atomically
from varro.support.home import home

FORMAT = 1
_INDEX = "shelf.json"


@dataclass
class Shelf:
    root: Path
    files: dict[str, str]  # path to checksum
    folders: list[str]  # the user's own, which are read where they lie

    @classmethod
    def open(cls) -> "Shelf":
        root = home().absolute() / "library"
        try:
            stored = json.loads((root / _INDEX).read_bytes())
            if stored["format"] <= FORMAT:
                return cls(root, dict(stored["files"]), list(map(str, stored["folders"])))
        except (FileNotFoundError, NotADirectoryError):
            return cls(root, {}, [])
        except OSError as error:
            raise VarroError(f"Cannot read {root / _INDEX}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise VarroError(
                f"The library's index is damaged. Delete {root / _INDEX}, then rebuild it with: "
                f'varro library adopt "{root}"'
            ) from None
        raise VarroError(f"The library in {root} was written by a newer Varro. Upgrade Varro.")

    @property
    def incoming(self) -> Path:
        """Where files wait, each under its checksum, to be taken in. They outlast a kill."""
        return self.root.with_name(".library-incoming")

    @cached_property
    def _prefix(self) -> str:
        return f"{self.root}/"

    def has(self, file: File) -> bool:
        is_listed = self.files.get(file.path) == file.sha256
        # A Path for each of thousands of files would double the time of a listing.
        return is_listed and os.access(self._prefix + file.path, os.F_OK)

    def has_intact(self, file: File) -> bool:
        return self.has(file) and checksum(self.root / file.path) == file.sha256

    def holds(self, edition: Edition) -> bool:
        return edition.collection == OWN or all(map(self.has, edition.files))

    def best(self, entry: Entry) -> Edition | None:
        """The first of a work's editions that is here."""
        return next(filter(self.holds, entry.editions), None)

    def take_in(self, files: Sequence[File]) -> None:
        """Shelve files that are waiting in ``incoming``."""
        for file in files:
            target = self.root / file.path
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(self.incoming / file.sha256, target)
            self.files[file.path] = file.sha256
        self.save()

    def discard(self, files: Sequence[File]) -> None:
        for file in files:
            self.files.pop(file.path, None)
        self.save()
        for file in files:
            (self.root / file.path).unlink(missing_ok=True)
            with suppress(OSError):  # at the first folder that is not empty
                for folder in Path(file.path).parents[:-1]:
                    (self.root / folder).rmdir()

    def save(self) -> None:
        self.root.mkdir(exist_ok=True)
        stored = {"format": FORMAT, "files": self.files, "folders": self.folders}
        write_atomically(self.root / _INDEX, json.dumps(stored, indent=1).encode())


def checksum(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


@contextmanager
def changing() -> Iterator[Shelf]:
    """The shelf, for one command at a time. Those that only read need not wait."""
    from filelock import FileLock, Timeout

    try:
        home().mkdir(parents=True, exist_ok=True)
        lock = FileLock(home() / ".library-lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            print("Waiting for another command that is changing the library.", file=sys.stderr)
            held = lock.acquire()
        with held:
            shelf = Shelf.open()
            shelf.incoming.mkdir(exist_ok=True)
            yield shelf
            shutil.rmtree(shelf.incoming, ignore_errors=True)
    except OSError as error:
        raise VarroError(
            f"Cannot change the library: {error.filename or home()}: {error.strerror}. "
            "The variable VARRO_HOME can name another folder for it."
        ) from None
