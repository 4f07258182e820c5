"""From a file to its text."""

import os
import sys
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from varro.errors import VarroError

MAX_BYTES = 100_000_000  # twice all of classical Latin
STANDARD_INPUT = Path("-")

_UNICODE = ["utf_8", "utf_16", "utf_32"]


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
    """XML and HTML may declare another encoding."""
    declared = any_specified_encoding(content) if content[:100].lstrip().startswith(b"<") else None
    western = declared in (None, "latin_1", "ascii")  # browsers too read these as Windows-1252
    encodings = [*_UNICODE, "cp1252" if western else str(declared), *filter(None, [declared])]
    # Daggers and stars are at home in an edition, so no reading is dismissed as disorderly.
    readings = from_bytes(
        content, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False
    )
    if not readings:
        raise VarroError(
            "It is a binary file, or text that is not in UTF-8, UTF-16 or Windows-1252. "
            "Save it as UTF-8 text."
        )
    return str(min(readings, key=lambda reading: encodings.index(reading.encoding)))
