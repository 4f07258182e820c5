"""Recognises the catalogue's files in a folder, by their checksums."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from varro.progress import track
from varro.readers.library.catalogue import File, catalogue, files_of


def recognise(paths: Sequence[Path]) -> Iterator[tuple[Path, File, bytes]]:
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


def lies_as_upstream(path: Path, file: File) -> bool:
    """Whether the folders round a file are a checkout's, or the library's own."""
    name, _, within = file.path.partition("/")
    upstream = catalogue().collections[name].folder + within
    return path.as_posix().endswith((f"/{upstream}", f"/{file.path}"))
