"""Where sentences end."""

import re
from collections.abc import Iterator


def sentence_ends(text: str) -> Iterator[int]:
    return (stop.end() for stop in re.finditer("[.;]", text))
