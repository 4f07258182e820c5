"""One spelling for each Greek word, however it was encoded."""

import re
import unicodedata

from varro.text.words import APOSTROPHES, BRACKETS

ELISION = "\u2019"

_SMOOTH, _ROUGH, _ACUTE, _GRAVE, _CIRCUMFLEX = "\u0313", "\u0314", "\u0301", "\u0300", "\u0342"
_SUBSCRIPT = "\u0345"
_VOWEL, _MARK = "[αεηιουω]", "[\u0300-\u036f]"
_DIPHTHONG = "(?:[αεου]ι|[αεηοω]υ)"
_ACCENT = f"[{_ACUTE}{_CIRCUMFLEX}]"

_VARIANTS = str.maketrans(
    "ABEZHIKMNOPTYXovϐϑϕϰϱϵϖ\u0302\u0303",  # Latin twins and other shapes of letters and marks
    f"ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονβθφκρεπ{_CIRCUMFLEX}{_CIRCUMFLEX}",
    f"\u0304\u0306\u0323{BRACKETS}",  # quantities, and the dot under a doubtful letter
)
_SPACING = dict.fromkeys("\u1fbd\u1fbf\u02bc", _SMOOTH) | dict.fromkeys("\u1ffe\u02bd", _ROUGH)
_ORDINARY = re.compile(f"[Α-Ωα-ω][α-ω\u0300\u0301\u0308\u0313\u0314\u0342\u0345]*+(?<!{_SMOOTH})")
_FINAL_LUNATE = re.compile("ϲ$")
_MARKS_BEFORE_LETTER = re.compile(f"({_MARK}+)({_DIPHTHONG}(?!{_MARK})|{_VOWEL}|ρ)?")
_ENDS_IN_BREATHING = re.compile(f"(?:[κμτχθ]?{_DIPHTHONG}|{_VOWEL}|.*ου){_SMOOTH}")  # οὐ, κοὐ, ἐ
_ENCLITIC_ACCENT = re.compile(f"{_ACCENT}.*{_ACUTE}")
_ADSCRIPT = re.compile(
    f"(ω{_MARK}*|α[{_SMOOTH}{_ROUGH}]?{_ACCENT}|η|^τ?η[{_SMOOTH}{_ROUGH}]?{_CIRCUMFLEX})ι$"
)
# These cannot have lost a syllable, so a mark after them closes a quotation.
_COMPLETE = re.compile(
    f"(?:{_VOWEL}.*ς|η|{_SUBSCRIPT}|{_GRAVE}\\w?"
    f"|{_CIRCUMFLEX}[^\\Wαεηιουω]+{_VOWEL}+\\w?"
    f"|{_ACUTE}(?:[^\\Wαεηιουω]+{_VOWEL}+){{2}}\\w?)$"
)
_OPENING_QUOTE = re.compile(r"[‘\u02bd\u1ffe'](?:(?<=‘)|(?<!\S')|(?<!\S.)(?![Α-Ω]))")
_MARK_BEFORE_NO_VOWEL = re.compile(
    rf"[{APOSTROPHES}](?<=[ά-ϲ\u1f00-\u1fbc\u1fc2-\u1ffc\u0300-\u036f].)"
    r"(?=[ ,.;·\u037e\u0387]*+(?:[βγδζθκλμνξπρῥσϲτφχψ]|$))",
    re.IGNORECASE,
)
_HAS_BREATHING = re.compile(f"\\w\\w?[{_SMOOTH}{_ROUGH}]")


def unify(word: str) -> str:
    """The word as it was spelt, in lower case and in one encoding."""
    return unicodedata.normalize("NFC", _decomposed(word))


def normalise(word: str) -> str:
    """Like ``unify``, with the accent that the word has by itself, and sigma by its position."""
    word = _decomposed(word)
    if word.endswith(ELISION) and _COMPLETE.search(word[:-1]):
        word = word[:-1]
    word = word.replace("ς", "σ").replace(_GRAVE, _ACUTE)
    if accented_twice := _ENCLITIC_ACCENT.search(word):
        word = word[: accented_twice.end() - 1] + word[accented_twice.end() :]
    if word.endswith("σ"):
        word = f"{word[:-1]}ς"
    elif word.endswith("ι") and _ADSCRIPT.search(word):
        word = word[:-1] + _SUBSCRIPT
    return unicodedata.normalize("NFC", word)


def _decomposed(word: str) -> str:
    if _ORDINARY.fullmatch(decomposed := unicodedata.normalize("NFD", word)):
        return decomposed.lower()
    stem = word.rstrip(APOSTROPHES)
    elided = len(stem) < len(word)
    # Sigma is medial before an elision, whatever lower() would make of it.
    stem = stem.replace("Σ", "σ") if elided or stem.endswith(_SMOOTH) else stem
    word = unicodedata.normalize("NFD", stem).translate(_VARIANTS).lower()
    if word[:1] in _SPACING:  # a quotation mark, if the word has a breathing already
        word = word[1:] if _HAS_BREATHING.match(word, 1) else _SPACING[word[0]] + word[1:]
    if early := _MARKS_BEFORE_LETTER.match(word):
        word = (early[2] + early[1] if early[2] else "") + word[early.end() :]
    if word.endswith(_SMOOTH) and not (elided or _ENDS_IN_BREATHING.fullmatch(word)):
        word, elided = word[:-1], True
    if elided:
        word += ELISION
    return _FINAL_LUNATE.sub("ς", word).replace("ϲ", "σ") if "ϲ" in word else word


def without_closing_quotes(line: str) -> str:
    """In a line that opens a quotation, a mark is an elision only if a vowel follows it."""
    if line.isascii() or not _OPENING_QUOTE.search(line):
        return line
    return _MARK_BEFORE_NO_VOWEL.sub(" ", line)
