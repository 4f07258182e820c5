"""What comes with a text that is copied from a web site: its menus, footers and markup."""

import re
from collections.abc import Iterable

from varro.readers.languages import has_foreign_word
from varro.readers.parsed import ParsedText
from varro.readers.plain import headings
from varro.readers.plain.headings import is_ordinary
from varro.readers.plain.rows import Row

_NAMES = (
    *("the latin library", "the classics page", "the miscellany", "perseus digital library"),
    *("project gutenberg", "wikisource", "creative commons", "copyright", " ©", "://", "www."),
    *("phi latin texts", '"hom. od. 9.1"', "all search options", "click on a word"),
    "loeb classical library",
    *("salire ad navigationem", "salire ad quaerendum", "thesaurus linguae graecae"),
)
_LONGEST_FOOTER = 200  # characters
_LONGEST_MENU = 60  # rows
_ARROWS = "←→↑"  # to the next page, or back from a note

_IS_MARKED_UP = re.compile(r"<(?:br ?/?|/[a-z]+)>|\{\{\w")  # <i> alone is an editor's supplement
_TAG = re.compile(r"</?(?:[ibp]|em|strong|sup|poem|span|font|div|center|a)(?: \w+=[^<>\n]*)?>")
_BREAK = re.compile(r"<br ?/?>[ \t]*\n?")
_NOTE = re.compile(r"<ref\b[^<>]*>[^<]*</ref>")
_NUMBER_TEMPLATE = re.compile(r"\{\{\w+\|(\d+)\}\}")  # Wikisource's {{versus|5}}
_TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n){1,20}---\n")
_BOLD = re.compile(r"\*\*(?=\w)([^*\n]++)(?<! )\*\*")


def without_markup(text: str, parsed: ParsedText) -> str:
    """Scraps of HTML, wiki text and Markdown would count as words or lacunae."""
    if ("<" in text or "{" in text) and _IS_MARKED_UP.search(text):
        text = parsed.without(_NOTE, "note", _TAG.sub("", _BREAK.sub("\n", text)))
        text = parsed.without(_TEMPLATE, "note", _NUMBER_TEMPLATE.sub(r" \1 ", text))
    if text.startswith("---"):
        text = parsed.without(_FRONT_MATTER, "header", text)
    return _BOLD.sub(r"\1", text)


def mark_site_rows(rows: list[Row]) -> None:
    short = [row for row in rows if len(row.printed) < _LONGEST_FOOTER]
    page = "".join(f" {row.printed}" for row in short).lower()
    if names := [name for name in _NAMES if name in page]:
        for row in short:
            is_link = row.printed[0] in _ARROWS or row.printed[-1] in _ARROWS
            if is_link or any(name in f" {row.printed.lower()}" for name in names):
                row.kind = "" if not is_link and is_ordinary(row.text) else "footer"


def mark_menus(rows: list[Row]) -> None:
    """On a site's page, the labels among its links, above and below the text."""
    _mark_labels(rows[:_LONGEST_MENU])
    _mark_labels(reversed(rows[-_LONGEST_MENU:]))


def _mark_labels(inwards: Iterable[Row]) -> None:
    labels, sure, on_site = [], 0, False
    for row in inwards:
        on_site |= row.kind == "footer"
        if not row.kind:
            if is_ordinary(row.text):
                break
            labels.append(row)
        if row.kind or has_foreign_word(row.text):
            sure = len(labels)
    else:
        return  # no row reads like a line of text, so these may be the text
    for row in labels[:sure] if on_site else ():
        row.kind = "menu"
        row.book, row.part = headings.named_division(row.printed[: headings.LONGEST])[0]
