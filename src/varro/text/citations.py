"""Citations such as ``8.157a``, and ranges of them such as ``2.567-588``."""

import re
from collections.abc import Sequence

from varro.errors import VarroError


def locate(refs: Sequence[str], citation: str) -> slice:
    """The lines that a citation covers: a line, a book, or a range of either."""
    first, *rest = re.split(r"\s*[-–—]\s*", citation.strip(), maxsplit=1)
    last = rest[0] if rest else first
    missing_levels = max(first.count(".") - last.count("."), 0)
    last = ".".join([*first.split(".")[:missing_levels], last])
    return slice(_lines_under(refs, first)[0], _lines_under(refs, last)[-1] + 1)


def _lines_under(refs: Sequence[str], citation: str) -> list[int]:
    lines = [i for i, ref in enumerate(refs) if f"{ref}.".startswith(f"{citation}.")]
    if not lines:
        raise VarroError(f"There is no {citation}: the text runs from {refs[0]} to {refs[-1]}.")
    return lines


def cite_range(first: str, last: str) -> str:
    """``2.567`` and ``2.588`` as ``2.567-588``."""
    if first == last:
        return first
    division, _, line = last.rpartition(".")
    return f"{first}-{line if first.rpartition('.')[0] == division else last}"
