"""What a folder holds: the catalogue's files, known by their checksums, or the user's own texts."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from varro.catalogue.entries import Entry, File, catalogue, files_of
from varro.catalogue.own import own_entries
from varro.errors import VarroError
from varro.support.folders import text_files
from varro.support.phrasing import some
from varro.support.progress import track


class Contents(NamedTuple):
    files: list[File]
    own: list[Entry]
    warnings: list[str]


def examine(folder: Path, incoming: Path) -> Contents:
    """Catalogued files are copied into ``incoming``. The rest of a checkout is not the user's."""
    others = dict.fromkeys(text_files(folder))
    files, is_checkout = [], False
    for path, file, content in _recognise(list(others)):
        del others[path]
        (incoming / file.sha256).write_bytes(content)
        files.append(file)
        is_checkout |= _lies_as_upstream(path, file)
    if others and not is_checkout and (own := own_entries(folder)):
        placed = {Path(file.path) for work in own for file in work.editions[0].files}
        nameless = [path for path in others if path not in placed]
        return Contents(files, own, _passed_over(nameless, "name no author"))
    if not files:
        raise VarroError(
            f"{folder} holds no file of a collection, and no text that names its author. "
            "Give each author a subfolder, or name the files Author_Title."
        )
    return Contents(files, [], _passed_over(list(others), "are not in the catalogue"))


def _passed_over(paths: Sequence[Path], reason: str) -> list[str]:
    names = some([path.name for path in paths])
    return [f"Passed over files that {reason}: {names}."] if paths else []


def _recognise(paths: Sequence[Path]) -> Iterator[tuple[Path, File, bytes]]:
    """Each path that holds a catalogued file, with that file and its content."""
    files = files_of([edition for entry in catalogue().entries for edition in entry.editions])
    by_checksum = {file.sha256: file for file in files}
    sizes = {file.size for file in files}
    by_name = {file.path.rpartition("/")[2]: file for file in files}
    for path in track(paths, "Checking"):
        size, namesake = path.stat().st_size, by_name.get(path.name)
        if size in sizes or (namesake and size < 2 * namesake.size):
            content = path.read_bytes()
            for version in (content, content.replace(b"\r\n", b"\n")):  # as Git on Windows has it
                if file := by_checksum.get(sha256(version).hexdigest()):
                    yield path, file, version
                    break


def _lies_as_upstream(path: Path, file: File) -> bool:
    """Whether the folders round a file are a checkout's, or the library's own."""
    name, _, within = file.path.partition("/")
    upstream = catalogue().collections[name].folder + within
    return path.as_posix().endswith((f"/{upstream}", f"/{file.path}"))
