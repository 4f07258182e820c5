"""Finds files, and turns them into text."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from varro.errors import VarroError

MAX_BYTES = 100_000_000  # twice all of classical Latin
STANDARD_INPUT = Path("-")

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SUFFIXES = {"", ".txt", ".text", ".md", ".docx", ".tess", ".xml", ".tei", ".conllu", ".conllup"}
_NOT_A_TEXT = re.compile(
    r"__cts__\.xml|(readme|licen[cs]e|copying|source|changelog|citation)(\.\w+)?", re.IGNORECASE
)


class Listing(NamedTuple):
    texts: list[Path]
    skipped: list[Path]


def text_files(folder: str | os.PathLike[str]) -> list[Path]:
    """The texts in a folder and its subfolders, in natural order: book 2 before book 10."""
    return list_folder(Path(folder)).texts


def list_folder(folder: Path) -> Listing:
    if not folder.is_dir():
        raise VarroError(f"There is no folder {folder}.")
    listing = Listing([], [])
    for path in sorted(_visible_files(folder), key=_natural_order):
        suffix = path.suffix.lower()
        is_text = suffix in _SUFFIXES or suffix[1:].isdigit()
        is_text = is_text and path.is_file() and not _NOT_A_TEXT.fullmatch(path.name)
        (listing.texts if is_text else listing.skipped).append(path)
    return listing


def _visible_files(folder: Path) -> list[Path]:
    files, seen = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in seen:  # a link has led back here
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    return files


def _natural_order(path: Path) -> list[list[str | int]]:
    return [
        [int(run) if i % 2 else run.casefold() for i, run in enumerate(re.split(r"(\d+)", part))]
        for part in (*path.parent.parts, path.stem, path.name)
    ]


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            content = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with path.open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                content = file.read(min(size or MAX_BYTES, MAX_BYTES) + 1)
    except OSError as error:
        raise VarroError(f"Varro cannot open it: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise VarroError(f"It is over the limit of {MAX_BYTES // 10**6} MB. Split it into works.")
    return content


def decode(content: bytes) -> str:
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise VarroError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match)
