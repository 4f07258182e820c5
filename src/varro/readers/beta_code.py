"""Beta Code, in which the TLG and Perseus first typed Greek: ``mh=nin a)/eide qea/``."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from varro.readers.languages import sample_of

_LETTERS = str.maketrans(
    "abgdevzhqiklmncoprsjtufxyw)(/\\=+|?'_^:",
    "αβγδεϝζηθικλμνξοπρσςτυφχψω\u0313\u0314\u0301\u0300\u0342\u0308\u0345\u0323’\u0304\u0306·",
)
_ORDER = "\u0304\u0306\u0308\u0313\u0314\u0300\u0301\u0342\u0345"  # in which Unicode composes them
# A letter has its marks after it, or before it if it is a capital. A bracket before a word, or
# after a consonant or an accent, is only a bracket.
_LETTER = re.compile(
    r"\*(?P<early>[)(/\\=+|]*)(?P<capital>[a-z])(?P<late>[)(/\\=+|]*)"
    r"|(?P<small>[aehiouwr])(?P<marks>[)(/\\=+|^]+)|(?P<other>[a-z][?]?|[:'])"
)
_ACCENTED = re.compile(r"[aehiouw][)(+]?[/\\=]|\b[aehiouwr]{1,2}[)(]|\*[)(]", re.IGNORECASE)
_ACCENT = re.compile(r"[/\\=]")
_SIGMA = re.compile(r"s[123]")
_FINAL_SIGMA = re.compile(r"σ(?![\]>\[<]*[\w’\-\u0323])")
_LAYOUT = re.compile(r"[$&@%#^]\d*|(?<=[\[\]{}<>\"])\d\d?(?!\d*[\]>])")  # fonts, indents and signs


def is_beta_code(rows: Sequence[str]) -> bool:
    """Whether a third of the words have its accents or breathings."""
    tokens = sample_of(list(filter(None, rows[:: len(rows) // 500 | 1])), 500).split()
    return 3 * sum(not t.isalpha() and bool(_ACCENTED.search(t)) for t in tokens) > len(tokens)


def to_greek(rows: Sequence[str], every_row: bool = False) -> list[str]:
    """A row without one accent, such as an English title, is left as it is."""
    return [
        " ".join(map(_convert, row.split(" "))) if every_row or _ACCENTED.search(row) else row
        for row in rows
    ]


@lru_cache(1 << 16)
def _convert(token: str) -> str:
    if not token.isascii():
        return token
    token = _SIGMA.sub("s", _LAYOUT.sub("", token.lower())).replace("_", "—")
    return unicodedata.normalize("NFC", _FINAL_SIGMA.sub("ς", _LETTER.sub(_letter, token)))


def _letter(found: re.Match[str]) -> str:
    if found["other"]:
        return found["other"].translate(_LETTERS)
    letter = (found["capital"] or found["small"]).translate(_LETTERS)
    marks = found["marks"] or found["early"] + found["late"]
    is_late = bool(_ACCENT.search(found.string, 0, found.end() - 1)) and found.start() > 1
    closing = ")" if marks.endswith(")") and is_late else ""
    ordered = sorted(marks.removesuffix(closing).translate(_LETTERS), key=_ORDER.index)
    return (letter.upper() if found["capital"] else letter) + "".join(ordered) + closing
