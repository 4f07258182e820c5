"""One spelling for each Latin word, whatever the editor's conventions."""

import re
import unicodedata

_LETTERS = str.maketrans({"v": "u", "j": "i", "æ": "ae", "œ": "oe"})
_NOT_A_LETTER = re.compile("[^a-z]")


def normalise(word: str) -> str:
    """Lower case, u for v, i for j, and no ligatures, diacritics or brackets."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", word).lower().translate(_LETTERS))
