"""Tells prose that was wrapped at a margin from verse, and joins it into paragraphs."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from varro.languages import normalise
from varro.readers.plain.rows import Row

LONGEST_VERSE = 80  # characters; few of Plautus's long lines have more
_LONGEST_HEXAMETER = 56
_WIDEST_PAGE = 170
_PRIOR_ODDS = {70: 0.7, 63: -0.7, 55: -1.5, 51: -4, 0: -7}  # of prose, by the usual width
_SAMPLE = 150  # rows
_BROKEN_WORD = re.compile(r"[^\W\d][\u0300-\u036f]*[-\u2010¬]$")
_BROKEN_WITHIN = re.compile(r"- (?<=[a-z]- )(?=[a-z])")
_SLASH = re.compile(r" (?:/{1,2}|\|) ")
_VOWELS = re.compile("ae|au|oe|(?:qu)?[aeiouy]")
_SYLLABLES = re.compile(f"{_VOWELS.pattern}|[αεο][ιυ]|[αεηιουω]")
_SECTION_NUMBER = re.compile(r"[\[(§]? ?\d|[IVXLC]+\. ")
# Words that lean on the next one, with which poets seldom end a line.
_LEANING_WORDS = (
    "a ab ac ad at aut cum de e et ex in ne nec neque per pro sed si ut uel non qui quae quod "
    "καί ὁ ἡ τό τά τόν τήν τοῦ τῆς τῷ τῇ τῶν τούς τοῖς ἐν ἐκ εἰς πρός ἐπί ὡς οὐ ἀλλά"
)
_LEANING = frozenset(_LEANING_WORDS.split())


def has_long_lines(lines: Sequence[str]) -> bool:
    """Whether most of the text, or many a line, is too long for verse."""
    suspects = (line for line in lines if len(line) > LONGEST_VERSE)
    long = [len(line) for line in suspects if line.isascii() or _width(line[:200]) > LONGEST_VERSE]
    return 2 * sum(long) > sum(map(len, lines)) or len(long) > max(len(lines) / 5, 10)


def divide_at_slashes(text: str) -> str:
    """Verses that are quoted on one row, each on its own."""
    if " /" not in text and " |" not in text:
        return text
    return "\n".join(_divided(row) if _SLASH.search(row) else row for row in text.split("\n"))


def _divided(row: str) -> str:
    """Feet and half-lines, which slashes also divide, are shorter than verses."""
    pieces = _SLASH.split(row)
    widths = list(map(_width, pieces))
    are_verses = max(widths) <= LONGEST_VERSE and sum(widths) > max(26 * len(pieces), 62)
    return "\n".join(pieces) if are_verses else row


def join_turned_lines(rows: list[Row]) -> list[Row]:
    """Where a verse was too long for the page, its end is indented on the next row."""
    joined = rows[:1]
    for previous, row in pairwise(rows):
        if row.indent >= previous.indent + 4 and joined[-1] is previous and _turns(previous, row):
            text = row.text if "]" in row.text else row.text.removeprefix("[")
            is_broken = _BROKEN_WORD.search(previous.text[-4:])
            previous.text = previous.text[:-1] + text if is_broken else f"{previous.text} {text}"
            previous.number = previous.number or row.number
            previous.margin += row.margin
        else:
            joined.append(row)
    return joined


def _turns(verse: Row, rest: Row) -> bool:
    """The shortest verse that is indented, the adonic, has five syllables."""
    if verse.kind or rest.kind or rest.opens or len(verse.text) < 30 or not rest.has_words:
        return False
    if rest.text.startswith("[") and "]" not in rest.text:
        return len(rest.text) < len(verse.text) / 2
    syllables = len(_SYLLABLES.findall(unicodedata.normalize("NFD", rest.text[:100]).lower()))
    is_flush_right = rest.indent + len(rest.text) >= verse.indent + len(verse.text) - 2
    is_end = syllables < 5 or (is_flush_right and syllables < 8)
    return is_end and (rest.text[0].islower() or not verse.is_punctuated)


def mend_broken_words(prose: str) -> str:
    """``in- colunt``, where the printed lines have been run together."""
    return _BROKEN_WITHIN.sub("", prose) if "-" in prose else prose


def is_wrapped(rows: list[Row]) -> bool:
    """Weighs each row's ending: a margin cuts prose anywhere, once the row is full."""
    rows = rows[:_SAMPLE] if len(rows) < 3 * _SAMPLE else rows[len(rows) // 2 :][:_SAMPLE]
    pairs = (pair for pair in pairwise(rows) if not pair[0].closes)
    breaks = {pair[0].text: pair for pair in pairs}.values()  # a repeated row says nothing new
    margin = _margin(rows)
    if margin > _WIDEST_PAGE or all(row.ends_sentence for row, _ in breaks):
        return False
    # Verses of one metre are about as long as each other, so narrow rows must prove more.
    usual = median(_width(row.text) for row, _ in breaks)
    odds = next(prior for width, prior in _PRIOR_ODDS.items() if usual >= width)
    has_stops = any(row.is_punctuated for row in rows)
    return odds + sum(_prose_odds(*pair, margin, has_stops) for pair in breaks) > 0


def _prose_odds(row: Row, following: Row, margin: int, has_stops: bool) -> float:
    """Roughly the log of how much likelier this break is in wrapped prose than in verse."""
    if _BROKEN_WORD.search(row.text[-4:]):
        return 4
    odds = 0.4 if _is_full(row, following, margin) else 0 if row.ends_sentence else -1.8
    last_word = normalise(row.text.rpartition(" ")[2])
    if row.is_punctuated:
        odds -= 1
    elif last_word in _LEANING:
        odds += 2.5
    elif has_stops:
        odds += 0.5
    if margin <= _LONGEST_HEXAMETER and last_word.isascii():
        odds += -0.4 if len(_VOWELS.findall(last_word)) in (2, 3) else 0.6
    if following.text[0].isupper() and not (row.ends_sentence or following.text.isupper()):
        odds -= 1.2
    return odds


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
    """The widest row, but for a stray few."""
    return sorted(_width(row.text) for row in rows)[len(rows) * 96 // 100] if rows else 0


def _is_full(row: Row, following: Row, margin: int) -> bool:
    """Whether the next word would not have fitted. Type that is proportional fits unevenly."""
    slack = 0.1 * margin if margin > _LONGEST_HEXAMETER else 0
    return _width(f"{row.text} {following.text.partition(' ')[0]}") > margin - slack


def _width(text: str) -> int:
    """Accents take no room. Past any page's margin, that no longer matters."""
    return len(text if len(text) > 3 * _WIDEST_PAGE else unicodedata.normalize("NFC", text))
