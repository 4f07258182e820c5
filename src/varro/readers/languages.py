"""Tells Latin from Greek, and both from everything else."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse

from varro.errors import VarroError
from varro.languages import GREEK, LATIN, normalise
from varro.languages.word_list import are_known
from varro.text import GREEK_LETTER, WORD, Language
from varro.text.words import BRACKETS

# Common words of modern languages.
_MODERN_WORDS = {
    "English": "the and of to that with was by for from which who this are were be have had he she "
    "you they their my on not but or all will when what there our your thy thou its been would",
    "French": "le les du une dans pour que je elle au aux avec sur pas ces ses cette ils nous vous "
    "des la mais sont où à d l qu j",
    "German": "der und ist nicht ein eine mit von zu auf ich den dem sich auch nach als im er",
    "Italian": "il che della del dei delle gli un è con nel nella alla dal dalla più sono anche la "
    "le lo al degli l dalle dagli nelle nei sul sulla questo questa quella molto poi perché ed",
    "Spanish": "el los las y que del por con para la un lo al más en su como",
    "Portuguese": "que um uma não dos com para ao foi na seu em",
    "Dutch": "het een van dat niet zijn op voor met en ik",
}
_MODERN = {language: frozenset(words.split()) for language, words in _MODERN_WORDS.items()}
_ALSO_LATIN = "des d l j en im em for met dat que con seu dei dos para sono como dem sulla"
_ANY_MODERN = frozenset().union(*_MODERN.values()).difference(_ALSO_LATIN.split())
_MODERN_GREEK_WORDS = "να είναι δεν για θα στο στη στην στον στα ένα μια αλλά που από"
_MODERN_GREEK = frozenset(_MODERN_GREEK_WORDS.split())
_ROMAN_LETTER = re.compile("[A-Za-z]")
_UNLATIN = re.compile(
    r"[wçñß]|zz|ght|ck|sh|q[^uv]|ee[dknpt]|(?:[^aeiou][yg]|[^aeiou]ed(?<!\b[smt]ed)|..[kpf]|ss)$"
)
# With which English titles, menus and terse verse get by.
_MORE_ENGLISH = (
    "passage text poem lines home contact anonymous about search load hide card dear thanks "
    "can could did does him her if into so some such than them then these those though "
    "through till too until up upon us man god gods first high much each both"
)
_ENGLISH_WORDS = frozenset(_MORE_ENGLISH.split())
_LETTERS = re.compile(r"[^\W\d_]+")
_WITHOUT_BRACKETS = str.maketrans("", "", BRACKETS)
_OVERRIDE = "If it really is Latin or Greek, say so with --language."


def is_modern(row: str) -> bool:
    """Whether one row, among Latin or Greek ones, is in a modern language."""
    opening = row[:300].lower()
    if _ANY_MODERN.isdisjoint(opening.split()):
        return False
    words = _LETTERS.findall(opening)
    found = [word for word in words if word in _ANY_MODERN]
    return len(found) >= max(0.2 * len(words), 2) and len(set(found)) > 1


@lru_cache(100)
def is_modern_code(code: str) -> bool:
    """Of ``xml:lang`` and the like. Latin is la, and Greek is grc, gr or el."""
    return bool(code) and not code.lower().startswith(("la", "gr", "el", "und"))


def foreign_share(row: str) -> float:
    """The share of the words that cannot be Latin or Greek."""
    words = _LETTERS.findall(row.lower())
    return sum(map(_is_foreign, words)) / max(len(words), 1)


def has_foreign_word(row: str) -> bool:
    return foreign_share(row) > 0


@lru_cache(1 << 14)
def _is_foreign(word: str) -> bool:
    if word in _ANY_MODERN or word in _ENGLISH_WORDS:
        return True
    return bool(_UNLATIN.search(word)) and not are_known([normalise(word[:100])])[0]


def greek_share(text: str) -> float:
    """Of its letters."""
    if text.isascii() or not GREEK_LETTER.search(text):
        return 0
    if not _ROMAN_LETTER.search(text):
        return 1
    return len(GREEK_LETTER.findall(text)) / sum(map(str.isalpha, text))


def sample_of(rows: Sequence[str], size: int = 2000) -> str:
    """About so many characters, from the middles of rows: their starts may be dates or headings."""
    chosen = rows[:: 50 * len(rows) // size + 1]
    width, parts = size // max(len(chosen), 1), []
    for row in chosen:
        start = row.rfind(" ", 0, max(len(row) - width, 0) // 2) + 1
        stop = row.find(" ", start + width, start + width + 30)
        parts.append(row[start : stop if stop > 0 else start + width + 30])
    return " ".join(parts)


def recognise_language(lines: Sequence[str]) -> Language:
    """Refuses any other language, naming it."""
    sample = unicodedata.normalize("NFC", sample_of(lines)).lower()
    words = _LETTERS.findall(sample.translate(_WITHOUT_BRACKETS))
    known = [word for word in words if word.isascii() or WORD.match(word)]
    if 2 * sum(map(len, known)) <= sum(map(len, words)):
        raise VarroError("It is not written in the Latin or the Greek alphabet.")
    greek = [word for word in known if not word.isascii() and GREEK_LETTER.search(word)]
    if 2 * len(greek) > len(known):
        if _share(greek, _MODERN_GREEK) > 0.08 and len(_MODERN_GREEK.intersection(greek)) > 1:
            raise VarroError(f"It seems to be Modern Greek, not ancient. {_OVERRIDE}")
        return GREEK
    if len(re.findall("[à-ÿ]", sample)) > 2 * len(re.findall("[a-z]", sample)) + 3:
        raise VarroError("It seems to be Greek in an old encoding or font. Save it as UTF-8.")
    _refuse_modern(known)
    return LATIN


def _share(words: Sequence[str], among: frozenset[str]) -> float:
    return sum(word in among for word in words) / len(words)


def _refuse_modern(words: list[str]) -> None:
    """A Latin text has few foreign words, and most of its longer words are in the word list."""
    if 8 * sum(word.endswith(("um", "us", "am", "em")) for word in words) > len(words) > 100:
        return  # most Latin shows at once by its endings
    foreign = sum(map(_is_foreign, filterfalse(_ENGLISH_WORDS.__contains__, words)))
    longer = [
        normalise(word)
        for word in words[:: len(words) // 100 + 1]
        if len(word) > 3 and not GREEK_LETTER.match(word)
    ]
    unlisted = 3 * are_known(longer).sum() < len(longer) and (len(set(longer)) > 30 or foreign > 1)
    if foreign >= max(0.17 * len(words), 1 + (len(words) > 2)) or unlisted:
        language = max(_MODERN, key=lambda name: _share(words, _MODERN[name]))
        if _share(words, _MODERN[language]) < 0.1:
            language = "another language"
        raise VarroError(f"It seems to be in {language}, not Latin or Greek. {_OVERRIDE}")
