"""The alphabet that the language models see: a-z without v and j, space, .,;:?! and line break."""

import re
from collections.abc import Iterable
from functools import lru_cache

from varro.languages.latin.spelling import normalise
from varro.text import GREEK_LETTER, WORD

LETTERS = "abcdefghiklmnopqrstuwxyz"
STOPS = ".?!"
MARKS = ",;:" + STOPS
WORDS = re.compile("[a-z]+")
UNIT = re.compile(rf"[a-z]+|[{MARKS}]\n?|\n")  # a word, or what follows one

_WORD_OR_MARK = re.compile(rf"({WORD.pattern})|(?<![{MARKS}])([{MARKS}])")
_NOT_A_LETTER = re.compile(f"[^{LETTERS}]")


@lru_cache(1 << 19)
def plain_word(spelling: str) -> str:
    return "" if GREEK_LETTER.search(spelling) else _NOT_A_LETTER.sub("", normalise(spelling))


def plain_line(line: str) -> str:
    """A line as words, each followed by at most one mark."""
    words: list[str] = []
    for spelling, mark in _WORD_OR_MARK.findall(line):
        if word := plain_word(spelling):
            words.append(word)
        elif mark and words and words[-1][-1] not in MARKS:
            words[-1] += mark
    return " ".join(words)


def plain_text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in map(plain_line, lines) if line)
