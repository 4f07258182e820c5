"""A Greek word's syllables as sounds, in the letters that ``varro.languages.latin.sounds`` uses."""

import re
import unicodedata
from functools import lru_cache

_SOUNDS = str.maketrans(
    dict(zip("αβγδεζηθικλμνοπρσςτυφχω", "abgdezetiklmnoprsstypko", strict=True))
    | {"ξ": "ks", "ψ": "ps"}
)
_VOWEL = "(?:[aeo]u|[aeoy]i|[aeiouy])"
_SYLLABLE = re.compile(
    rf"[^aeiouy.]*{_VOWEL}(?:[^aeiouy.]+$|[^aeiouy.]+?(?=(?:[bdgkpt][lr]|[^aeiouy.])[aeiouy])"
    rf"(?<![aeiouy][bdgkpt](?=[lr])))?"
)


@lru_cache(1 << 17)
def pronounce(form: str) -> tuple[str, ...]:
    """Aspiration and length are not shown, but a rough breathing is h."""
    letters = unicodedata.normalize("NFD", form)
    rough = "\u0314" in letters[:4] and not letters.startswith("ρ")
    # A diaeresis, or a mark on the first of two vowels, keeps them apart.
    letters = re.sub("(?=[ιυ]\u0308)|(?<=[\u0300-\u036f])(?=[ιυ])", ".", letters)
    sounds = re.sub("[^a-z.]", "", re.sub("(?<=[αεηο])υ", "u", letters).translate(_SOUNDS))
    sounds = ("h" if rough else "") + re.sub("g(?=[gk])", "n", sounds)
    return tuple(_SYLLABLE.findall(sounds)) or (sounds,)
