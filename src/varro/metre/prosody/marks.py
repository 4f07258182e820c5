"""The marks of quantity in a user's spelling: macrons, breves and the diaeresis."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from varro.languages import LANGUAGES
from varro.support.arrays import Flags, Ints
from varro.text import WORD, Passage

MACRON, BREVE, DIAERESIS = "\u0304", "\u0306", "\u0308"
_LETTER = re.compile(r"[^\u0300-\u036f][\u0300-\u036f]*")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "AE", "Œ": "OE"})


def letters_of(spelling: str) -> list[str]:
    """The letters that a spelling gives its form, each followed by its diacritics."""
    letters = _LETTER.findall(unicodedata.normalize("NFKD", spelling).translate(_LIGATURES))
    return [x for x in letters if x[0].isalpha() and unicodedata.category(x[0]) != "Lm"]


@lru_cache(1 << 16)
def mark(form: str, spelling: str, language: str) -> str:
    """A form with the marks of quantity that its spelling has."""
    wanted = LANGUAGES[language].prosody.quantity_marks
    marks = [[c for c in x if c in wanted] for x in letters_of(spelling)]
    letters = _LETTER.findall(unicodedata.normalize("NFD", form))
    if not any(marks) or len(marks) > len(letters):
        return form
    marked = (letter + "".join(its) for letter, its in zip(letters, marks, strict=False))
    return "".join([*marked, *letters[len(marks) :]])


@cache
def _marked_character(language: str) -> re.Pattern[str]:
    marks = set(LANGUAGES[language].prosody.quantity_marks)
    characters = map(chr, [*range(0xC0, 0x400), *range(0x1E00, 0x2000)])
    marked = "".join(c for c in characters if marks & set(unicodedata.normalize("NFD", c)))
    return re.compile(f"[{marked}]")


def marked_forms(
    passage: Passage, corrected_forms: Mapping[str, str], corrected_words: Mapping[int, str]
) -> tuple[list[str], Ints, Flags]:
    """The distinct forms with any marks of quantity; each word's form; whether it has marks."""
    plain, ids = passage.distinct_words()
    marked, language = dict[int, str](), passage.language
    for line, text in enumerate(passage.lines):
        if not text.isascii() and _marked_character(language).search(text):
            for word, spelling in enumerate(WORD.findall(text), passage.line_starts[line]):
                if (form := plain[ids[word]]) not in corrected_forms:
                    marked[word] = mark(form, spelling, language)
    marked |= corrected_words
    added: dict[str, int] = {}
    ids[list(marked)] = [added.setdefault(f, len(plain) + len(added)) for f in marked.values()]
    forms = [*map(corrected_forms.get, plain, plain), *added]
    bare = set(plain)
    return forms, ids, ~np.frombuffer(bytes(map(bare.__contains__, forms)), bool)[ids]
