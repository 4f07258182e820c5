"""Tesserae's format: a citation in angle brackets, then a line or a section."""

import re

from varro.errors import VarroError
from varro.readers.draft import Draft

TAGGED_LINE = re.compile(r"[ \t]*<+([^<>\n]*[. ][^<>\n]*)>(.*)")
_TAG_WITHOUT_BRACKET = re.compile(r"([^<>\d]{1,40}\d[\w.]*)>(.*)")


def read(text: str) -> Draft:
    draft = Draft()
    for row in text.split("\n"):
        if tagged := TAGGED_LINE.match(row) or _TAG_WITHOUT_BRACKET.match(row):
            draft.add(tagged[1], tagged[2].strip())
        elif draft.lines and row.strip():
            draft.lines[-1] = f"{draft.lines[-1]} {row.strip()}".lstrip()
        else:
            draft.put_aside("title", row)
    if not draft.lines:
        raise VarroError("No line begins with a citation such as <verg. aen. 1.1>, as in .tess.")
    draft.refs = _citations(draft.refs)
    return draft


def _citations(tags: list[str]) -> list[str]:
    """The tags without the name of the work."""
    return [tag.rstrip(". ").rpartition(" ")[2] for tag in tags]
