"""Word's .docx and LibreOffice's .odt: zip archives that hold the text as XML."""

import re
import zipfile
import zlib
from typing import Literal

from varro.errors import VarroError
from varro.readers.files import MAX_BYTES, decode
from varro.readers.markup import parse_xml
from varro.readers.office import docx, odt
from varro.readers.office.archive import check_members, open_archive

_BODY = re.compile(r"word/document\d*\.xml|content\.xml")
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
    try:
        with open_archive(content) as archive:
            body = next((m for m in archive.infolist() if _BODY.fullmatch(m.filename)), None)
            if body is None:
                raise VarroError(
                    "It is a zip archive, or an .epub or .pages file, and not a document "
                    "that Varro reads. Unpack it, or save its text as .txt or .docx."
                )
            check_members([body])
            with archive.open(body) as document:
                return body.filename, document.read(MAX_BYTES)
    except VarroError:
        raise
    except _FAULTS:
        raise VarroError("It is not a sound .docx or .odt file. Save it again.") from None
