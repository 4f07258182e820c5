"""Word's .docx and LibreOffice's .odt: zip archives that hold the text as XML."""

import re
import zipfile
import zlib
from pathlib import PurePath
from typing import Literal

from varro.errors import VarroError
from varro.readers.documents import docx, odt
from varro.readers.documents.archive import check_members, open_archive
from varro.readers.documents.page import Page
from varro.readers.files import MAX_BYTES, decode
from varro.readers.markup import parse_xml

_BODY = re.compile(r"word/document\d*\.xml|content\.xml")
_OTHERS = re.compile(r"word/(?:numbering|(?:foot|end)notes|comments|(?:header|footer)\d)\.xml")
_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
    OverflowError,
)


def read(content: bytes) -> tuple[Page, Literal["docx", "odt"]]:
    """What the page shows, with tracked changes accepted."""
    parts = {PurePath(name).stem: parse_xml(decode(xml)) for name, xml in _parts(content).items()}
    name, *_ = parts
    body = parts.pop(name)
    return (odt.read(body), "odt") if name == "content" else (docx.read(body, parts), "docx")


def _parts(content: bytes) -> dict[str, bytes]:
    """The body, and then any notes and numbering."""
    try:
        with open_archive(content) as archive:
            body = next((m for m in archive.infolist() if _BODY.fullmatch(m.filename)), None)
            if body is None:
                raise VarroError(
                    "It is a zip archive, or an .epub or .pages file, and not a document "
                    "that Varro reads. Unpack it, or save its text as .txt or .docx."
                )
            members = [body, *(m for m in archive.infolist() if _OTHERS.fullmatch(m.filename))]
            check_members(members)
            return {member.filename: archive.open(member).read(MAX_BYTES) for member in members}
    except VarroError:
        raise
    except _FAULTS:
        raise VarroError("It is not a sound .docx or .odt file. Save it again.") from None
