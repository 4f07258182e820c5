"""What the user has brought. The page names a file only as KIND/NAME, or by its library id."""

import filecmp
import json
import re
import unicodedata
import uuid
from collections.abc import AsyncIterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from varro.catalogue.entries import OWN
from varro.catalogue.listing import Listing, list_works
from varro.errors import VarroError
from varro.support.atomic import write_atomically
from varro.support.home import home

FORMAT_VERSION = 1
FILE_KINDS = ("texts", "labels", "metres", "models")
FOLDERS = (*FILE_KINDS, "corrections", "settings", "jobs", "empty")
_UNSAFE = re.compile(r'[\s<>:"/\\|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # on Windows
_SUFFIXED = re.compile(r"(.*)(\.\w{1,12})")
_LONGEST_STEM = 120  # bytes


class Input(NamedTuple):
    id: str
    argument: str  # what a command is given: a path, or a library id
    title: str
    stamp: object = None  # changes with its content


def workbench_folder() -> Path:
    return home().absolute() / "workbench"


class UserFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.draft = self.folder / "draft.json"  # what is being typed
        self.empty = self.folder / "empty"  # where jobs run, so that no name is taken for a path
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        self._check_format()
        if self.folder.stat().st_mode & 0o077:  # as after a copy from a backup
            with suppress(OSError):  # some disks have no permissions
                self.folder.chmod(0o700)
        for name in FOLDERS:
            (self.folder / name).mkdir(exist_ok=True)

    def _check_format(self) -> None:
        marker = self.folder / "format.json"
        if not marker.exists():
            write_json(marker, {"format_version": FORMAT_VERSION})
        try:
            newer = read_json(marker)["format_version"] > FORMAT_VERSION
        except (ValueError, LookupError, TypeError):
            raise VarroError(f"{marker} is damaged. Delete it, and start again.") from None
        if newer:
            raise VarroError(f"{self.folder} was made by a newer Varro. Upgrade to open it.")

    def files(self, kind: str) -> dict[str, Path]:
        """The files of one kind by id, the newest first."""
        paths = [
            path
            for path in self._folder_of(kind).glob("*.safetensors" if kind == "models" else "*")
            if path.is_file() and not path.is_symlink() and not path.name.startswith(".")
        ]
        paths.sort(key=lambda path: -path.stat().st_mtime)
        return {f"{kind}/{path.name}": path for path in paths}

    def find(self, ids: Sequence[object], kind: str = "texts") -> list[Input]:
        """An id is looked for among those that exist, and is never made into a path."""
        known = {id: _of_file(id, path) for id, path in self.files(kind).items()}
        absent = {}
        if kind == "texts" and any(str(id) not in known for id in ids):
            works = list_works()
            known |= {work.id: _of_work(work) for work in works if work.present}
            absent = {work.id: work.title for work in works}
        for id in (id for id in map(str, ids) if id not in known):
            if id in absent:
                raise VarroError(f"{absent[id]} is not downloaded yet. Get it from the Library.")
            name = id.removeprefix(f"{kind}/")[:200]
            raise VarroError(f"There is no '{name}' among your {kind}.")
        return [known[str(id)] for id in ids]

    async def receive(self, kind: str, name: str, body: AsyncIterable[bytes]) -> tuple[str, bool]:
        """Keep a file. Returns its id, and whether it is new. No file is ever replaced."""
        draft = self._folder_of(kind) / f".{uuid.uuid4().hex}.tmp"
        try:
            with draft.open("wb") as file:
                async for chunk in body:
                    file.write(chunk)
            for path in self.places(kind, name):
                if new := not path.exists():
                    draft.rename(path)
                if new or filecmp.cmp(draft, path, shallow=False):
                    break
            # Where case is ignored, the name that is there may differ from the one given.
            return next(id for id, kept in self.files(kind).items() if kept.samefile(path)), new
        finally:
            draft.unlink(missing_ok=True)

    def places(self, kind: str, name: str) -> Iterator[Path]:
        """Where a file of this name may go: under the name itself, or with a number after it."""
        safe = PurePath(safe_name(name))
        suffix = ".safetensors" if kind == "models" else safe.suffix
        for number in count(1):
            stem = f"{safe.stem} ({number})" if number > 1 else safe.stem
            yield self._folder_of(kind) / f"{stem}{suffix}"

    def corrections_file(self, id: str) -> Path:
        return self.folder / "corrections" / f"{id.replace('/', ' - ')}.txt"

    def settings_file(self, id: str) -> Path:
        return self.folder / "settings" / f"{id.replace('/', ' - ')}.json"

    def settings_of(self, text: Input) -> dict[str, Any]:
        """The options of reading that are kept with a text, such as its language."""
        file = self.settings_file(text.id)
        return read_json(file) if file.exists() else {}

    def _folder_of(self, kind: str) -> Path:
        if kind not in FILE_KINDS:
            raise VarroError(
                f"There is no kind of file '{kind}'. Choose from: {', '.join(FILE_KINDS)}."
            )
        return self.folder / kind


def _of_file(id: str, path: Path) -> Input:
    return Input(id, str(path), path.stem, path.stat().st_mtime_ns)


def _of_work(work: Listing) -> Input:
    """A text in a folder of the user's may be edited at any time."""
    stamp = uuid.uuid4() if work.collection == OWN else (work.collection, work.size)
    return Input(work.id, work.id, work.title, stamp)


def safe_name(name: str) -> str:
    """A file's name that every system allows, and that leads to no other folder."""
    name = _UNSAFE.sub(" ", unicodedata.normalize("NFC", name)).strip(" .")
    stem, suffix = found.groups() if (found := _SUFFIXED.fullmatch(name)) else (name, "")
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").strip(" .") or "text"
    return f"_{stem}{suffix}" if _DEVICE.match(stem) else f"{stem}{suffix}"


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def encode_json(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace")


def write_json(path: Path, value: Any) -> None:
    write_atomically(path, encode_json(value))
