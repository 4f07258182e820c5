"""Opens a zip archive, if it is of a size and a kind that can be unpacked safely."""

import io
import zipfile
from collections.abc import Iterable

from varro.errors import VarroError
from varro.readers.files import MAX_BYTES

ZIP_SIGNATURE = b"PK\x03\x04"
MAX_MEMBERS = 10_000

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others cannot be unpacked a part at a time


def open_archive(content: bytes) -> zipfile.ZipFile:
    if content.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise VarroError(f"It is an archive of more than the limit of {MAX_MEMBERS:,} files.")
    return zipfile.ZipFile(io.BytesIO(content))


def check_members(members: Iterable[zipfile.ZipInfo]) -> None:
    """Of those that will be unpacked."""
    size = 0
    for member in members:
        if member.compress_type not in _METHODS:
            raise VarroError("It is a zip archive of a kind that no office program writes.")
        if (size := size + member.file_size) > MAX_BYTES:
            raise VarroError(f"It unpacks to more than the limit of {MAX_BYTES // 10**6} MB.")
