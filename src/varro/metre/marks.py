"""The marks of quantity in a user's spelling: macrons, breves and the diaeresis."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from varro.metre.ragged import Ints
from varro.text import WORD, Passage

MACRON, BREVE, DIAERESIS = "\u0304", "\u0306", "\u0308"
_MARKS = {"latin": MACRON + BREVE + DIAERESIS, "greek": MACRON + BREVE}  # Greek forms keep the last
_LETTER = re.compile(r"[^\u0300-\u036f][\u0300-\u036f]*")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "AE", "Œ": "OE"})


class Letter(NamedTuple):
    """A letter of a word's form, and the characters of its spelling that hold it."""

    start: int
    end: int
    diacritics: str


@lru_cache(1 << 16)
def letters_of(spelling: str) -> tuple[Letter, ...]:
    letters = []
    for match in _LETTER.finditer(spelling):
        plain = unicodedata.normalize("NFKD", match[0]).translate(_LIGATURES)
        for letter in _LETTER.findall(plain):
            if letter[0].isalpha() and letter[0] != "\u02bc":
                letters.append(Letter(*match.span(), letter[1:]))
    return tuple(letters)


def mark(form: str, spelling: str, language: str) -> str:
    """A form with the marks of quantity that its spelling has."""
    marks = [[c for c in x.diacritics if c in _MARKS[language]] for x in letters_of(spelling)]
    letters = _LETTER.findall(unicodedata.normalize("NFD", form))
    if not any(marks) or len(marks) > len(letters):
        return form
    marked = (letter + "".join(its) for letter, its in zip(letters, marks, strict=False))
    return "".join([*marked, *letters[len(marks) :]])


def marked_forms(passage: Passage) -> tuple[list[str], Ints]:
    """The passage's distinct forms, with any marks of quantity, and which of them each word is."""
    vocabulary, language = passage.work.vocabulary, passage.language
    used, ids = np.unique(passage.word_ids, return_inverse=True)
    forms = [vocabulary.forms[form] for form in used.tolist()]
    marked = re.compile(f"[{_MARKS[language]}]")
    added: dict[str, int] = {}
    for line, text in enumerate(passage.lines):
        if not text.isascii() and marked.search(unicodedata.normalize("NFD", text)):
            for word, spelling in enumerate(WORD.findall(text), passage.line_starts[line]):
                if spelling not in added:
                    added[spelling] = len(forms)
                    forms.append(mark(forms[ids[word]], spelling, language))
                ids[word] = added[spelling]
    return forms, ids
