"""One spelling for the variants that editors choose among."""

import re
import unicodedata
from collections.abc import Iterable

_DIACRITICS = re.compile("[\u0300-\u0313\u0315-\u036f]")  # all but the rough breathing
_MOVABLE_NU = re.compile("ν$(?:(?<=[σξψ]ιν)|(?<=εστιν)|(?<=..εν))", re.MULTILINE)


def fold(forms: Iterable[str]) -> list[str]:
    """Normalised forms without accents or a movable nu."""
    text = unicodedata.normalize("NFD", "".join(f"{form}\n" for form in forms))
    bare = _MOVABLE_NU.sub("", _DIACRITICS.sub("", text))
    return unicodedata.normalize("NFC", bare).split("\n")[:-1]
