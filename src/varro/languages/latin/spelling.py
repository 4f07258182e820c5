"""One spelling for each Latin word, whatever the editor's conventions."""

import re
import unicodedata

_NOT_A_LETTER = re.compile(r"[\W\d_]")


def normalise(word: str) -> str:
    """Lower case, u for v, i for j, and no ligatures, diacritics or brackets."""
    word = word.lower()
    if not (word.isascii() and word.isalpha()):
        word = unicodedata.normalize("NFKD", word.replace("\u02bc", "")).casefold()
        word = _NOT_A_LETTER.sub("", word).replace("æ", "ae").replace("œ", "oe")
        word = word.replace("ı", "i")  # which some fonts need under a macron
    return word.replace("v", "u").replace("j", "i")
