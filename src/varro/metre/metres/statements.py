"""The rows of a file of metres or corrections, however it was saved."""

import re
from collections.abc import Iterable, Iterator

# What a spreadsheet puts around cells, and a word processor before the items of a list
_QUOTES = str.maketrans("", "", '"“”')
_MARGINS = re.compile(r"^[\s,;'•]+|(?<![\s,;])[\s,;]+$")
_COMMENT = re.compile(r"#(?!REF!|NAME\?|VALUE!|N/A).*")  # not a spreadsheet's error


def statements(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each row that says something, after its number. A # begins a comment."""
    for number, line in enumerate(lines, 1):
        row = _MARGINS.sub("", line.translate(_QUOTES))
        if not (row.startswith("[") and row.endswith("]")):  # a title may hold a #
            row = _MARGINS.sub("", _COMMENT.sub("", row))
        if row:
            yield number, row
