"""Finds what a printed edition sets around its text: apparatus, notes and running heads."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import starmap
from statistics import median

from varro.readers.languages import greek_share
from varro.readers.plain import headings
from varro.readers.plain.rows import Row
from varro.text import LACUNA

_ABBREVIATIONS = (
    "codd?|om|del|secl|suppl|corr|coni|edd|vulg|dett|recc|cett|schol|transp|susp|interp|prob|add"
)
_AFTER_WORD = r"(?<=[a-zß-ω\u1f00-\u1fff,.]) "
_SIGLUM = (  # MR, M1Vp, Rω, α; but not a Roman numeral, unless it is one letter
    r"(?![IVXLC]{2,}\b)(?:[A-Z]{1,5}[a-zα-ω]?|[A-Z][A-Za-zα-ω]{0,4}[\d¹²³*][\w*]{0,5}"
    r"|[βγδζθλπρςφχψ]{1,2}|[αεω])"
)
_SIGLA = re.compile(rf"{_AFTER_WORD}(?![A-Z][a-z]\b|[AEIO] [^\d]){_SIGLUM}(?=[ ,:;]|$)")
# What sets one reading against another: a colon after its witness, a lemma, an editor's verb.
_VARIANT = re.compile(
    rf" (?:{_ABBREVIATIONS})\.|\bMSS?\b|\|\| ?\d|^[^\[\]]*\w\] \w|(?<=\d )\w+\] \w"
    rf"|(?<= )(?:{_SIGLUM}|[A-Z][a-z]+\.|\d[\d.]*) ?: (?=[^A-Z]|\w+ {_SIGLUM}\b)"
)
_PAIR = re.compile(r"\b(\w{4,30}+)(?: [A-Z*]\S{0,15}){0,3} ?[:\]] (?=(\w{4,30}))")  # duci P: ducem
_LINE_NUMBER = re.compile(r" \d{1,4} (?=\w)")
_LATIN_WORD = re.compile(r"\b[A-Za-z]{2,}\b")
_HINT = re.compile(r"[:\]|.](?:(?<!\.)|(?<=om\.|od\.|dd\.|el\.|cl\.|SS\.))")
_OPENING = 300  # characters, by which a row is judged
_WORDS_PER_SIGN = 6  # at most
_NOTES = re.compile(
    r"(?:# )?(?:(?:foot|end)?notes|notae|commentary|vocabulary|apparatus(?: criticus)?):?", re.I
)
_CITATION = re.compile(r"[-–— ]*(?:[A-Z][a-z]+[.,] ){1,2}(?:[A-Z][a-z]+ )?(?:\d[\d\W]*|[IVX]+)")
_PAGE_NUMBER = re.compile(r"^\d{1,4} (?=\D*$)| \d{1,4}$")
_LONGEST_HEAD = 60  # characters


def mark_apparatus(rows: list[Row]) -> None:
    """Rows that set readings against each other, and are thick with sigla or abbreviations."""
    follows = False
    for row in rows:
        if not row.kind and (follows or _HINT.search(row.printed, 0, 200)):
            text = row.printed[:_OPENING]
            variants = len(_VARIANT.findall(text)) + sum(starmap(_are_alike, _PAIR.findall(text)))
            if variants or follows:
                signs = variants + len(_SIGLA.findall(text)) + len(_LINE_NUMBER.findall(text))
                if variants and greek_share(text) > 0.4:  # editors' names and remarks
                    signs += len(_LATIN_WORD.findall(text))
                has_place = follows or row.number_leads
                if signs >= max(3 - has_place - follows, text.count(" ") / _WORDS_PER_SIGN):
                    row.kind = "apparatus"
        follows = row.kind == "apparatus"


def _are_alike(reading: str, other: str) -> bool:
    return reading.lower() != other.lower() and SequenceMatcher(None, reading, other).ratio() >= 0.7


def mark_notes(rows: list[Row]) -> None:
    """The block under a heading such as "Notes", and a closing citation of the work."""
    within = False
    for row in rows:
        is_heading = row.opens and len(row.printed) < 25 and bool(_NOTES.fullmatch(row.printed))
        if is_heading or (within and not headings.named_division(row.printed[:30])[1]):
            row.kind, row.book, row.part = "note", "", ""
        within = is_heading or (row.kind == "note" and not row.closes)
    if len(rows) > 2 and not rows[-1].kind and _CITATION.fullmatch(rows[-1].printed):
        rows[-1].kind = "footer"


def mark_running_heads(rows: list[Row]) -> None:
    """A few capitals that bear a page's number, or that recur where a page is turned."""
    body = [row for row in rows if not row.kind]
    if 2 * sum(row.text.isupper() for row in body) >= len(body):
        return
    usual = median(len(row.text) for row in body)
    heads = {
        i: _PAGE_NUMBER.sub("", row.printed)
        for i, row in enumerate(rows)
        if len(row.printed) < _LONGEST_HEAD and _is_like_head(row)
    }
    counts, first = Counter(heads.values()), next(i for i, r in enumerate(rows) if not r.kind)
    for i, head in heads.items():
        row, around = rows[i], rows[max(i - 1, 0) : i + 2]
        at_turn = any(r.kind == "apparatus" or r.printed.isdigit() for r in around)
        paged = (
            head != row.printed
            and not headings.named_division(row.printed)[1]
            and len(head) < 0.8 * usual
        )
        paged = paged and sum(bool(r.number) for r in around) < 3 and len(head.split()) <= 5
        recurs = at_turn and counts[head] > 1 and not (row.kind or row.is_punctuated)
        if i > first and (paged or recurs) and not LACUNA.search(head):
            row.kind, row.book, row.part = "running head", "", ""


def _is_like_head(row: Row) -> bool:
    names_book = row.number_leads and headings.named_division(row.text)[0].book
    return bool(names_book) or (row.printed.isupper() and row.has_words)
