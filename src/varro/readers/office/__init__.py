"""Word's .docx and LibreOffice's .odt: zip archives that hold the text as XML."""

import io
import re
import zipfile
import zlib
from typing import Literal

from varro.errors import VarroError
from varro.readers.files import MAX_BYTES, decode
from varro.readers.markup import parse_xml
from varro.readers.office import docx, odt

ZIP_SIGNATURE = b"PK\x03\x04"
MAX_MEMBERS = 10_000

_BODY = re.compile(r"word/document\d*\.xml|content\.xml")
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others cannot be unpacked a part at a time
_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
    OverflowError,
)


def extract_text(content: bytes) -> tuple[str, Literal["docx", "odt"]]:
    """What the page shows, with tracked changes accepted, but no notes or running heads."""
    name, body = _body(content)
    root = parse_xml(decode(body))
    if name == "content.xml":
        return "\n".join(odt.rows(root)), "odt"
    return "\n".join(docx.rows(root)), "docx"


def _body(content: bytes) -> tuple[str, bytes]:
    if content.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise VarroError(f"It is an archive of more than the limit of {MAX_MEMBERS:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            body = next((m for m in archive.infolist() if _BODY.fullmatch(m.filename)), None)
            if body is None or body.compress_type not in _METHODS:
                raise VarroError(
                    "It is a zip archive, or an .epub, .pages or .xlsx file, and not a document "
                    "that Varro reads. Unpack it, or save its text as .txt, .docx or .csv."
                )
            if body.file_size > MAX_BYTES:
                raise VarroError(f"It unpacks to more than the limit of {MAX_BYTES // 10**6} MB.")
            with archive.open(body) as document:
                return body.filename, document.read(MAX_BYTES)
    except VarroError:
        raise
    except _FAULTS:
        raise VarroError("It is not a sound .docx or .odt file. Save it again.") from None
