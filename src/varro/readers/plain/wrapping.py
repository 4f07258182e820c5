"""Tells prose that was wrapped at a margin from verse, and joins it into paragraphs."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log

from varro.readers.languages import normalise
from varro.readers.plain.rows import Row

LONGEST_VERSE = 80  # characters; few of Plautus's long lines have more
_LONGEST_HEXAMETER = 56
_WIDEST_PAGE = 170
_SAMPLE = 400  # rows
_BROKEN_WORD = re.compile(r"[^\W\d][\u0300-\u036f]*[-\u2010¬]$")
_SECTION_NUMBER = re.compile(r"[\[(§]? ?\d|[IVXLC]+\. ")
# Words that lean on the next one, with which poets seldom end a line.
_LEANING = frozenset(
    [
        "a",
        "ab",
        "ac",
        "ad",
        "at",
        "aut",
        "cum",
        "de",
        "e",
        "et",
        "ex",
        "in",
        "ne",
        "nec",
        "neque",
        "per",
        "pro",
        "sed",
        "si",
        "ut",
        "uel",
        "non",
        "qui",
        "quae",
        "quod",
        "καί",
        "ὁ",
        "ἡ",
        "τό",
        "τά",
        "τόν",
        "τήν",
        "τοῦ",
        "τῆς",
        "τῷ",
        "τῇ",
        "τῶν",
        "τούς",
        "τοῖς",
        "ἐν",
        "ἐκ",
        "εἰς",
        "πρός",
        "ἐπί",
        "ὡς",
        "οὐ",
        "ἀλλά",
    ]
)


def has_long_lines(lines: Sequence[str]) -> bool:
    """Whether most of the text is in lines too long for verse."""
    long = (line for line in lines if len(line) > LONGEST_VERSE)
    too_long = sum(len(line) for line in long if _width(line[:200]) > LONGEST_VERSE)
    return 2 * too_long > sum(map(len, lines))


def is_wrapped(rows: list[Row]) -> bool:
    """Weighs each row's ending: a margin cuts prose anywhere, once the row is full."""
    rows = rows[:_SAMPLE] if len(rows) < 3 * _SAMPLE else rows[len(rows) // 2 :][:_SAMPLE]
    breaks = [(row, following) for row, following in pairwise(rows) if not row.closes]
    if not breaks or (margin := _margin(rows)) > _WIDEST_PAGE:
        return False
    # Verses of one metre are about as long as each other, so narrow rows must prove more.
    odds = -7.0 if margin <= _LONGEST_HEXAMETER else -3.0 if margin <= 66 else 0.0
    has_stops = any(row.is_punctuated for row in rows)
    for row, following in breaks:
        if _is_full(row, following, margin):
            odds += log(0.95 / 0.5) if len(breaks) > 7 or margin > 66 else 0.3
        elif not row.ends_sentence:
            odds += log(0.05 / 0.5)
        if _BROKEN_WORD.search(row.text[-4:]):
            odds += 4
        elif row.is_punctuated:
            odds += log(0.2 / 0.55)
        else:
            odds += log(0.8 / 0.45) * has_stops
            odds += 2 * (normalise(row.text.rpartition(" ")[2]) in _LEANING)
        if following.text[0].isupper() and not (row.ends_sentence or following.text.isupper()):
            odds -= 1
    return odds > 0


def join_paragraphs(rows: list[Row]) -> list[Row]:
    body = [row for row in rows if not row.kind]
    margin = _margin(body)
    hyphenated = any(_BROKEN_WORD.search(row.text[-4:]) for row in body)
    laid_out = any(row.opens or _SECTION_NUMBER.match(row.text) for row in body[1:])
    if margin <= _LONGEST_HEXAMETER and not (hyphenated or laid_out):
        return rows  # cut to the length of verses, perhaps to see whether any scans
    joined: list[tuple[Row, list[str]]] = []
    previous = None
    for row in rows:
        if row.book or row.part or row.kind in ("title", "heading"):
            joined.append((row, []))
            previous = None
        elif not row.kind:
            if previous is None or _ends_paragraph(previous, row, margin):
                joined.append((row, [row.text]))
            elif _BROKEN_WORD.search(previous.text[-4:]):
                joined[-1][1][-1:] = [previous.text[:-1], row.text]
            else:
                joined[-1][1].extend((" ", row.text))
            previous = row
    return [replace(first, text="".join(pieces)) for first, pieces in joined]


def _ends_paragraph(row: Row, following: Row, margin: int) -> bool:
    if not row.ends_sentence:  # a blank row here is a page's end
        return row.closes and not _is_full(row, following, margin) and not row.text.endswith("-")
    return row.closes or following.indent > row.indent or not _is_full(row, following, margin)


def _margin(rows: list[Row]) -> int:
    return sorted(_width(row.text[:999]) for row in rows)[len(rows) * 9 // 10] if rows else 0


def _is_full(row: Row, following: Row, margin: int) -> bool:
    """Whether the next word would not have fitted. Type that is proportional fits unevenly."""
    slack = 0.08 * margin if margin > _LONGEST_HEXAMETER else 0
    return _width(f"{row.text} {following.text.partition(' ')[0]}") > margin - slack


def _width(text: str) -> int:
    return len(unicodedata.normalize("NFC", text))
