"""Which format a file's name asks for, and whether a report may be written there."""

import hashlib
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from varro.errors import VarroError

FORMATS = ("text", "json", "csv", "html")
PICTURES = ("svg", "pdf", "png")
BINARY = ("xlsx", *PICTURES)
_OTHER_SUFFIXES = {"txt": "text", "htm": "html", "xml": "tei", "nwk": "newick", "tre": "newick"}


def suffix_of(format: str) -> str:
    return {"text": "txt", "macrons": "txt", "tei": "xml"}.get(format, format)


def check_format(format: str, formats: Collection[str]) -> str:
    if format not in formats:
        raise VarroError(f"There is no format '{format}' here. Choose from: {', '.join(formats)}.")
    return format


def format_of(path: str | os.PathLike[str], formats: Collection[str]) -> str:
    """The one of ``formats`` that the suffix of ``path`` stands for."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    format = _OTHER_SUFFIXES.get(suffix, suffix)
    if format not in formats:
        suffixes = ", ".join(".txt" if name == "text" else f".{name}" for name in formats)
        raise VarroError(f"Cannot tell what to write to {path}. End its name with: {suffixes}.")
    return format


def check_writable(path: str | os.PathLike[str]) -> Path:
    """The file that ``path`` names, past any links, if it can be written."""
    target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
    try:
        if not target.parent.is_dir():
            fault = f"there is no folder {Path(path).parent}"
        elif target.exists() and not target.is_file():
            fault = "it is a folder or a device. Name a file"
        elif not all(os.access(p, os.W_OK) for p in (target, target.parent) if p.exists()):
            fault = "permission denied"
        else:
            return target
    except OSError as error:
        fault = str(error.strerror)
    raise VarroError(f"Cannot write {path}: {fault}.")


def holds_any(file: Path, checksums: Iterable[str]) -> bool:
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() in checksums


def refusal_to_overwrite(path: str | os.PathLike[str]) -> VarroError:
    return VarroError(f"{path} is one of the inputs, and would be lost. Choose another name.")
