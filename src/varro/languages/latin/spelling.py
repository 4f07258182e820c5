"""One spelling for each Latin word, whatever the editor's conventions."""

import re
import unicodedata

_NOT_A_LETTER = re.compile(r"[\W\d_]")
_PRODELIDED_ES = ("'s", "’s")
# Ligatures, and what scribes and early printers abbreviated. Some fonts need ı under a macron.
_SIGNS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ı": "i", "&": "et", "⁊": "et"}
    | {"ꝑ": "per", "ꝓ": "pro", "ꝗ": "qui", "ꝙ": "quod", "ꝝ": "rum", "ꝯ": "con"}
)
_ABBREVIATED = [
    (re.compile(pattern), letters)
    for pattern, letters in (
        ("e[\u0327\u0328]", "ae"),
        ("q\u0301?[;ꝫȝ]$", "que"),
        ("b[;ꝫȝ]$", "bus"),
        ("^no\u0303$", "non"),
        ("(?<=[aeiou])\u0303(?=[bmpq]|$)", "m"),
        ("(?<=[aeiou])\u0303", "n"),
    )
]
_ABBREVIATES = re.compile("[\u0303\u0327\u0328;ꝫȝ]")


def normalise(word: str) -> str:
    """Lower case, u for v, i for j, and no abbreviations, ligatures, diacritics or brackets."""
    word = word.lower()
    if not (word.isascii() and word.isalpha()):
        if word.endswith(_PRODELIDED_ES):  # without its mark, locutu's would be locutus
            return f"{normalise(word[:-2])}'s"
        word = unicodedata.normalize("NFKD", word.replace("\u02bc", "")).casefold()
        for abbreviation, letters in _ABBREVIATED if _ABBREVIATES.search(word) else ():
            word = abbreviation.sub(letters, word)
        word = _NOT_A_LETTER.sub("", word.translate(_SIGNS))
    return word.replace("v", "u").replace("j", "i")
