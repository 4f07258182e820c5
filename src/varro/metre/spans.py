"""Where a scanned word's syllables lie in the user's spelling of it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from varro.greek import prosody as greek
from varro.latin import prosody as latin
from varro.metre.marks import letters_of
from varro.metre.readings import CLOSED, LONG

# Of the consonants between two vowels, those that begin the second syllable
_ONE_SOUND = r"(?:[qg][uv]|[cprt]h|.)"
_ONSET = re.compile(rf"(?:[{latin.MUTES}]h?[lr]|[{greek.MUTES}][{greek.LIQUIDS}]|{_ONE_SOUND})?$")
_ONSET_AFTER_CLOSED = re.compile(rf"{_ONE_SOUND}?$")


class Span(NamedTuple):
    start: int
    end: int
    vowel_start: int
    vowel_end: int
    long_vowel: bool


def set_bits(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


@lru_cache(1 << 16)
def syllable_spans(
    spelling: str, vowel_starts: int, vowel_ends: int, vowels: int
) -> tuple[Span, ...]:
    """The masks are those of ``Words``."""
    letters = letters_of(spelling)
    plain = "".join(unicodedata.normalize("NFD", spelling[x.start])[0] for x in letters).lower()
    last = len(letters) - 1
    firsts, lasts = ([min(at, last) for at in set_bits(m)] for m in (vowel_starts, vowel_ends))
    spans, start = [], 0
    for index, (first, final) in enumerate(zip(firsts, lasts, strict=True)):
        kind, end = vowels >> 2 * index & 3, len(spelling)
        if index + 1 < len(firsts):
            between = plain[final + 1 : firsts[index + 1]]
            bare = kind == CLOSED and _ONSET.fullmatch(between)  # as in pat-ris
            onset = _ONSET_AFTER_CLOSED if bare else _ONSET
            kept = len(between) - len(onset.findall(between)[0])
            end = letters[final + kept].end
        spans.append(Span(start, end, letters[first].start, letters[final].end, kind == LONG))
        start = end
    return tuple(spans)
