"""One spelling for each Greek word, however it was encoded."""

import re
import unicodedata

ELISION = "\u2019"


def normalise(word: str) -> str:
    """Lower case, precomposed, with accents kept and one elision mark."""
    word = re.sub("['\u02bc\u1fbd\u1fbf]", ELISION, re.sub(r"[\[\]<>⟨⟩]", "", word))
    return unicodedata.normalize("NFC", word.lower())
