"""Tells Latin from Greek, and both from everything else."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from varro.errors import VarroError
from varro.text import GREEK_LETTER, WORD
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
_ALSO_LATIN = "des d l j en im em for met dat que con seu dei dos para sono como dem"
_ANY_MODERN = frozenset().union(*_MODERN.values()).difference(_ALSO_LATIN.split())
_MODERN_GREEK_WORDS = "να είναι δεν για θα στο στη στην στον στα ένα μια αλλά που από"
_MODERN_GREEK = frozenset(_MODERN_GREEK_WORDS.split())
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
_BETA_CODE = re.compile(r"[aehiouw][)(]?[/\\=]|^\*?[aehiouwr]{1,2}[)(]|^\*[)(]", re.IGNORECASE)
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


def foreign_share(row: str) -> float:
    """The share of the words that cannot be Latin or Greek."""
    words = _LETTERS.findall(row.lower())
    foreign = (w in _ANY_MODERN or w in _ENGLISH_WORDS or _UNLATIN.search(w) for w in words)
    return sum(map(bool, foreign)) / max(len(words), 1)


def has_foreign_word(row: str) -> bool:
    return foreign_share(row) > 0


def recognise_language(lines: Sequence[str]) -> Literal["latin", "greek"]:
    """Refuses any other language, naming it."""
    sample = unicodedata.normalize("NFC", _sample(lines)).lower()
    words = _LETTERS.findall(sample.translate(_WITHOUT_BRACKETS))
    known = [word for word in words if word.isascii() or WORD.match(word)]
    if 2 * sum(map(len, known)) <= sum(map(len, words)):
        raise VarroError("It is not written in the Latin or the Greek alphabet.")
    greek = [word for word in known if not word.isascii() and GREEK_LETTER.search(word)]
    if 2 * len(greek) > len(known):
        if _share(greek, _MODERN_GREEK) > 0.08 and len(_MODERN_GREEK.intersection(greek)) > 1:
            raise VarroError(f"It seems to be Modern Greek, not ancient. {_OVERRIDE}")
        return "greek"
    _refuse_disguised_greek(sample)
    _refuse_modern(known)
    return "latin"


def _sample(lines: Sequence[str]) -> str:
    chosen = lines[:: len(lines) // 40 + 1]
    return " ".join(line[: 2000 // len(chosen)] for line in chosen)


def _share(words: Sequence[str], among: frozenset[str]) -> float:
    return sum(word in among for word in words) / len(words)


def _refuse_disguised_greek(sample: str) -> None:
    tokens = sample.split()
    if 3 * sum(bool(_BETA_CODE.search(token)) for token in tokens if not token.isalpha()) > len(
        tokens
    ):
        raise VarroError(
            "It is Greek in Beta Code, which Varro does not read. Convert it to Unicode Greek."
        )
    if len(re.findall("[à-ÿ]", sample)) > 2 * len(re.findall("[a-z]", sample)) + 3:
        raise VarroError("It seems to be Greek in an old encoding or font. Save it as UTF-8.")


def _refuse_modern(words: list[str]) -> None:
    foreign = [word for word in words if word in _ANY_MODERN or _UNLATIN.search(word)]
    # About half of Latin words end in m, s or t.
    endings = sum(word[-1] in "mst" for word in words)
    few_endings = endings < 0.12 * len(words) and (len(set(words)) > 50 or len(foreign) > 1)
    if len(foreign) >= max(0.17 * len(words), 1 + (len(words) > 2)) or few_endings:
        language = max(_MODERN, key=lambda name: _share(words, _MODERN[name]))
        if _share(words, _MODERN[language]) < 0.1:
            language = "another language"
        raise VarroError(f"It seems to be in {language}, not Latin or Greek. {_OVERRIDE}")
