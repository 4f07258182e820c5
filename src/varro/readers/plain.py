"""Plain text."""

from varro.readers.draft import Draft
from varro.text import Form


def read(text: str, form: Form | None = None) -> Draft:
    lines = [row.strip() for row in text.split("\n") if row.strip()]
    return Draft([str(i + 1) for i in range(len(lines))], lines)
