"""Tells the formats apart, and hands a file to its reader."""

import re
from typing import Literal

from varro.readers import conllu, pedecerto, plain, tei, tess
from varro.readers.draft import Draft
from varro.readers.files import decode
from varro.text import Form

InputFormat = Literal["text", "docx", "tess", "tei", "pedecerto", "conllu"]


def tidy(text: str) -> str:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def read_content(
    content: bytes, name: str, input_format: InputFormat | None, form: Form | None
) -> Draft:
    return read_text(decode(content), name, input_format, form)


def read_text(text: str, name: str, input_format: InputFormat | None, form: Form | None) -> Draft:
    text = tidy(text)
    if name.endswith(".tess"):
        return tess.read(text)
    if name.endswith(".xml"):
        return pedecerto.read(text) if "<document" in text[:999] else tei.read(text, form)
    if re.search(r"\.conllup?$", name):
        return conllu.read(text)
    return plain.read(text, form)
