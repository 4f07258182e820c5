"""Lists a folder's texts."""

import os
import re
from pathlib import Path

from varro.errors import VarroError
from varro.support.phrasing import some

MAX_FOLDER_ENTRIES = 20_000  # files and subfolders
MAX_FOLDER_BYTES = 1_000_000_000  # of texts

_SUFFIXES = {"", ".txt", ".text", ".md", ".docx", ".odt", ".html", ".htm", ".xhtml", ".pdf"}
_SUFFIXES |= {".tess", ".xml", ".tei", ".conllu", ".conllup"}
_NOT_A_TEXT = re.compile(
    r"__cts__\.xml|(readme|licen[cs]e)([\W_].*)?|(copying|source|changelog|citation)(\.\w+)?",
    re.IGNORECASE,
)


def text_files(folder: str | os.PathLike[str]) -> list[Path]:
    """The texts in a folder and its subfolders, in natural order: book 2 before book 10."""
    return list(filter(_is_text, _visible_files(Path(folder))))


def folder_contents(folder: Path) -> tuple[list[Path], list[str]]:
    """A folder's texts, and a warning if it holds other files."""
    files = _visible_files(folder)
    texts = list(filter(_is_text, files))
    skipped = list(dict.fromkeys(path.name for path in files if not _is_text(path)))
    names = some(skipped, 8)
    if not texts:
        raise VarroError(
            f"The folder {folder} holds no .txt, .docx, .html, .pdf, .tess, .xml or .conllu file"
            + (f", only {names}." if skipped else ".")
        )
    if sum(path.stat().st_size for path in texts) > MAX_FOLDER_BYTES:
        raise VarroError(
            f"The texts in {folder} are over the limit of {MAX_FOLDER_BYTES // 10**6:,} MB. "
            "Name a subfolder."
        )
    warning = f"Skipped in {folder.resolve().name}, as not texts: {names}."
    return texts, [warning] if skipped else []


def _is_text(path: Path) -> bool:
    known = path.suffix.lower() in _SUFFIXES or path.suffix[1:].isdigit()
    return known and path.is_file() and not _NOT_A_TEXT.fullmatch(path.name)


def _visible_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise VarroError(f"There is no folder named '{folder}'.")
    files, seen = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in seen:  # a link has led back here
            folders.clear()
            continue
        seen.add(real)
        # A browser saves a page's pictures and frames beside it, in NAME_files.
        saved = {f"{Path(name).stem}_files" for name in names}
        folders[:] = sorted(f for f in folders if not f.startswith((".", "__")) and f not in saved)
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
        if len(files) + len(seen) > MAX_FOLDER_ENTRIES:
            raise VarroError(
                f"The folder {folder} holds more than the limit of {MAX_FOLDER_ENTRIES:,} files. "
                "Name the subfolder that has the texts."
            )
    return sorted(files, key=_natural_order)


def _natural_order(path: Path) -> list[list[str | int]]:
    return [
        [int(run) if i % 2 else run.casefold() for i, run in enumerate(re.split(r"(\d+)", part))]
        for part in (*path.parent.parts, path.stem, path.name)
    ]
