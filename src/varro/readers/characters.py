"""Removes the characters that a reader of the page would never see."""

import html
import re
import unicodedata
from contextlib import suppress

_LINE_ENDS = "\x0b\x0c\x85\u2028\u2029"
_SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = (
    *(*range(9), *range(0x0E, 0x20), *range(0x7F, 0xA0), 0xAD, 0xFEFF),
    *(*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A)),
)
_CYRILLIC = dict(zip("аеорсухіАВЕКМНОРСТУХ", "aeopcyxiABEKMHOPCTYX", strict=True))
_REPLACEMENTS = {
    **dict.fromkeys(map(chr, _INVISIBLE), ""),
    **dict.fromkeys(_LINE_ENDS, "\n"),
    **dict.fromkeys(_SPACES, " "),
    **{"\xb5": "\u03bc", "\u2206": "\u0394", "\u2126": "\u03a9"},  # a PDF's signs for μ, Δ and Ω
}
_ODD = re.compile(f"[{''.join(_REPLACEMENTS)}]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # from a terminal
_ESCAPE = re.compile(r"&#?\w{2,8};")
_ORDINARY = bytes([*b"\t\n", *range(32, 127)])

# UTF-8 that was once read as a Western encoding, as in some of Tesserae's files.
_AS_BYTES = {ord(bytes([b]).decode("cp1252", "ignore") or chr(b)): b for b in range(0x80, 0xC0)}
_TRAIL = f"[\x80-\xbf{''.join(map(chr, _AS_BYTES))}]"
_GARBLED = re.compile(f"[ÂÃÄÅÊÌÍÎÏáâ](?:(?<![áâ]){_TRAIL}|(?<=[áâ])[\x80€\xb8-\xbf]{_TRAIL})")
# Scanning software sometimes takes a Latin letter for its Cyrillic twin.
_LOOKALIKES = re.compile("[\u0400-\u04ff]+")
# In a PDF from TeX, an accent stands before its vowel.
_LOOSE_ACCENTS = {"¯": "\u0304", "˘": "\u0306", "¨": "\u0308"}
_BEFORE_VOWEL = re.compile("([¯˘¨])([aeiouyıAEIOUY])")
_ACCENT_FOR_ELISION = re.compile("[\u0384\xb4`\u2032\u1ffd](?<=[βγδζθκλμνξπρστφχψ].)(?= )")
_DETACHED_ELISION = re.compile(" \u0313(?<=[βγδζθκλμνξπρστφχψ] \u0313)(?= )")


def tidy(text: str) -> str:
    """The same text with ordinary spaces and line ends, and every letter as it was meant."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Most files need no repair, which their few unusual characters show at a glance.
    unusual = text.encode(errors="replace").translate(None, _ORDINARY).decode()
    if _GARBLED.search(unusual):
        unusual = text = _GARBLED.sub(_ungarble, text)
    if "\x1b" in unusual:
        text = _COLOUR_CODE.sub("", text)
    if _LOOKALIKES.search(unusual):
        text = _LOOKALIKES.sub(_latinise, text)
    if "\u0313" in unusual and " \u0313 " in text:
        text = _DETACHED_ELISION.sub("\u0313", text)
    if any(accent in unusual for accent in _LOOSE_ACCENTS):
        text = _BEFORE_VOWEL.sub(
            lambda pair: pair[2].replace("ı", "i") + _LOOSE_ACCENTS[pair[1]], text
        )
    if "`" in text or any(accent in unusual for accent in "\u0384\xb4\u2032\u1ffd"):
        text = _ACCENT_FOR_ELISION.sub("’", text)
    if _ODD.search(unusual):
        text = text.replace("\xad\n", "-\n")
        for odd in filter(unusual.__contains__, _REPLACEMENTS):
            text = text.replace(odd, _REPLACEMENTS[odd])
    return text


def unescape(text: str) -> str:
    """``&lt;`` and the like, left over from a web page, as the characters that they stand for."""
    return tidy(_ESCAPE.sub(lambda found: html.unescape(found[0]), text)) if "&" in text else text


def single_spaced(line: str) -> str:
    line = line.strip()
    return " ".join(line.split()) if "  " in line or "\t" in line else line


def _ungarble(found: re.Match[str]) -> str:
    with suppress(UnicodeError):
        return found[0].translate(_AS_BYTES).encode("latin-1").decode()
    return found[0]


def _latinise(found: re.Match[str]) -> str:
    around = found.string[max(found.start() - 1, 0) : found.end() + 1]
    if not re.search("[A-Za-z\u0100-\u0233]", around):
        return found[0]
    letters = unicodedata.normalize("NFD", found[0])  # ӯ is often typed for ȳ
    return unicodedata.normalize("NFC", "".join(_CYRILLIC.get(c, c) for c in letters))
