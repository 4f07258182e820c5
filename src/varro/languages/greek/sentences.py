"""Where Greek sentences end."""

import re
from collections.abc import Iterator

# A full stop or a question mark, with any closing quotes; not a lacuna's dots or those in "1.2".
_STOP = re.compile(
    r"[.;\u037e?!](?:(?<!\.)|(?<!\.\.)(?<!\. \.)(?! ?\.|\d))[?!;\u037e]*[\"'’”»)\]]*"
)


def sentence_ends(text: str) -> Iterator[int]:
    """The offset after each sentence. A raised dot, like a Latin colon, ends none."""
    return (stop.end() for stop in _STOP.finditer(text))
