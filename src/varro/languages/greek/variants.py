"""One spelling for the variants that editors choose among."""

import re
import unicodedata
from collections.abc import Iterable

_DIACRITICS = re.compile("[\u0300-\u0313\u0315-\u036f]")  # all but the rough breathing
_MOVABLE_NU = re.compile("ν$(?:(?<=[σξψ]ιν)|(?<=εστιν))", re.MULTILINE)
_NU_AFTER_EPSILON = re.compile("(?<=..ε)ν$")


def respell(forms: Iterable[str]) -> list[str]:
    """Normalised forms without accents, or a nu that is surely movable."""
    text = unicodedata.normalize("NFD", "".join(f"{form}\n" for form in forms))
    bare = _MOVABLE_NU.sub("", _DIACRITICS.sub("", text))
    return unicodedata.normalize("NFC", bare).split("\n")[:-1]


def fold(forms: Iterable[str]) -> list[str]:
    """Respelt, and without any nu that may be movable. Some words merge: οὐδέν and οὐδέ."""
    return [_NU_AFTER_EPSILON.sub("", form) for form in respell(forms)]
