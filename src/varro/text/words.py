"""What a word is, and what marks a lacuna."""

import re

import numpy as np
from numpy.typing import NDArray

BRACKETS = "[]()|<>{}⟨⟩⟦⟧⌊⌋⌈⌉⸢⸣⸤⸥⌜⌝⌞⌟〚〛⟪⟫‹›\u2329\u232a\u3008\u3009"
APOSTROPHES = "'\u2019\u02bc\u1fbd\u1fbf"
SPACING_BREATHINGS = "\u1fbd\u1fbf\u1ffe\u1fcd\u1fce\u1fcf\u1fdd\u1fde\u1fdf\u02bc\u02bd"

_LATIN = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff\ua730-\ua76f\ufb00-\ufb06"
_GREEK = (
    r"\u0386\u0388-\u03ff\u1f00-\u1fbc\u1fbe\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc"
)
_MARKS = r"\u0300-\u036f"
_LETTERS = rf"[{_LATIN}{_GREEK}\u0300-\u0312\u0314-\u036f]*+"  # any but the smooth breathing
_CONSONANTS = "βγδζθκλμνξπσςϲτφχψ"  # on which a smooth breathing can only mark elision

_AFTER_Q_OR_B = r"(?<=[qQ];)|(?<=q\u0301;)|(?<=ib;)"
ABBREVIATING_SEMICOLON = re.compile(f";(?:{_AFTER_Q_OR_B})")

# A letter, perhaps after its own breathing; more letters, which an editor's brackets or the bar
# between two feet may interrupt; then a mark of Greek elision, a Latin prodelision (locutu's), or
# an early printer's semicolon (quoq; omnib;). An ampersand is a word too.
WORD = re.compile(
    rf"(?:[{_LATIN}{_GREEK}&⁊]|[{_MARKS}{SPACING_BREATHINGS}]{{1,4}}[{_GREEK}])"
    rf"(?:(?<=[&⁊])(?:c(?![^\W\d_]))?|{_LETTERS}"
    rf"(?:(?:(?<![{_CONSONANTS}{_CONSONANTS.upper()}])\u0313"
    rf"|[{re.escape(BRACKETS)}]++[{_LATIN}{_GREEK}]){_LETTERS})*+"
    rf"(?:[{APOSTROPHES}\u0313;](?:(?<=[{_GREEK}{_MARKS}][^;])|(?<=['’])(?:st?|ST?)(?![^\W\d_])"
    rf"|{_AFTER_Q_OR_B}))?)"
)
GREEK_LETTER = re.compile(f"[{_GREEK}]")

LACUNA_MARK = "* * *"
LACUNA = re.compile(r"\* ?\*|(?<!\S)\*(?!\S)|…|\. ?\. ?\.|[-–—] [-–—] [-–—]|[<\[⟨][-–— .*]*+[>\]⟩]")

_AROUND_WORDS = re.compile(f"({WORD.pattern})")
_BATCH = 200_000  # characters


def match_starts(pattern: re.Pattern[str], text: str) -> NDArray[np.int64]:
    return np.fromiter(map(re.Match.start, pattern.finditer(text)), np.int64)


def word_spans(text: str) -> NDArray[np.int64]:
    """Each word's first and past-the-end character."""
    spans, start = [np.empty(0, np.int64)], 0
    while start < len(text):
        stop = text.find(" ", start + _BATCH) + 1 or len(text)
        pieces = _AROUND_WORDS.split(text[start:stop])
        spans.append(start + np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()[:-1])
        start = stop
    return np.concatenate(spans).reshape(-1, 2)
