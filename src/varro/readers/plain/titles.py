"""Finds the rows that are not the author's: titles, headings, menus and footers.

Losing a real line is worse than keeping a title, so a row goes only when its words and its
place on the page agree.
"""

import re
from itertools import pairwise

from varro.readers.languages import has_foreign_word
from varro.readers.plain import edition, headings, sites, translation
from varro.readers.plain.rows import Row
from varro.text import GREEK_LETTER, LACUNA, WORD

_PAGE = re.compile(r"\W*(?:p\.|page|pagina) ?\d+(?: of \d+)?\W*", re.IGNORECASE)
_PART_OF_PLAY = re.compile(r"act|sc[ae]|arg", re.IGNORECASE)
_SCENE = re.compile(r"[IVX]+\. ?[ivx]+\.?")
_SCANSION = re.compile(r"[-–—_¯uUx×∪⏑˘|/ ]{8,}|(?:[DS] ?){4,6}")
_CITES_OR_DATES = re.compile(r"[^\W\d]\.?,? (?:[\d.,]+[-–]\d|\d{4}\))|^\(.*(?:\d|\b[Ee]d\.).*\)$")
_SENTENCE_MARKS = re.compile(r"[;?!\"“”‘«»]|^['\]]|[,'’\[]$")


def mark_non_text(rows: list[Row], keep_greek: bool) -> None:
    sites.mark_site_rows(rows)
    for row in rows:
        if not (row.kind or (len(row.printed) >= 30 and row.printed[:2].isalpha())):
            _mark_by_content(row)
    edition.mark_apparatus(rows)
    edition.mark_notes(rows)
    edition.mark_running_heads(rows)
    translation.mark_modern_rows(rows)
    translation.mark_facing_rows(rows, keep_greek)
    body = [row for row in rows if not row.kind]
    if not body:
        return
    page = _Page(body)
    _mark_footer(rows)
    sites.mark_menus(rows)
    page.mark_closing_rows(rows)
    page.mark_titles(rows)
    page.mark_headings(rows)
    if not any(row.has_words for row in rows if not row.kind):
        for row in body:  # what looked like a title is all that there is
            row.kind = row.book = row.part = ""


def mark_headings_in_prose(rows: list[Row]) -> None:
    """A few unpunctuated words between paragraphs."""
    for i, (row, following) in enumerate(pairwise(rows)):
        after_paragraph = i == 0 or rows[i - 1].kind or rows[i - 1].text.endswith((".", "?", "!"))
        stands_out = row.closes or following.kind or len(following.text) > 150
        few = len(row.text) < 60 and 0 < len(WORD.findall(row.text)) <= 5
        if after_paragraph and stands_out and few and not (row.kind or row.is_punctuated):
            is_clause = row.text[0].islower() or "," in row.text or headings.has_verb(row.text)
            if headings.is_capitalised(row.text) or not is_clause:
                row.kind = "heading"


def _mark_by_content(row: Row) -> None:
    text = row.printed
    if len(text) < 20 and (number := headings.lone_number(text)):
        row.kind, row.part = "number", number
    elif not WORD.search(text):
        row.kind = "" if LACUNA.search(text) else "numbers or ornament"
    elif text[0].isdigit() and all(word[0].isdigit() or word == "|" for word in text.split()):
        row.kind = "numbers or ornament"
    elif _SCANSION.fullmatch(text):
        row.kind = "scansion"
    elif _SCENE.fullmatch(text):
        row.kind = "heading"
    elif len(text) < 20 and _PAGE.fullmatch(text):
        row.kind = "page number"
    elif len(text) < headings.LONGEST and text.startswith(("# ", "##")):
        row.kind, row.printed = "heading", text.lstrip("# ")
        row.book, row.part = headings.named_division(text)[0]
        if numbered := headings.numbered_title(row.printed):
            row.part = headings.arabic(numbered[0])
        row.part = row.part or headings.lone_number(row.printed)
    elif len(text) < 30 and (found := headings.named_division(text))[1]:
        row.kind = "heading"
        row.book, row.part = found[0]


def _mark_footer(rows: list[Row]) -> None:
    """The author's name, among a site's links."""
    for row, following in reversed(list(pairwise(rows))):
        beside_footer = following.kind == "footer" and not (row.kind or row.is_punctuated)
        if beside_footer and len(row.text.split()) <= 3 and headings.is_capitalised(row.text):
            set_apart = row.opens or not row.text.isupper()
            row.kind = "footer" if set_apart and row.text[0].isupper() else ""


class _Page:
    """Judges a row against the rest of the file."""

    def __init__(self, body: list[Row]) -> None:
        self.size = len(body)
        lengths = sorted(len(row.text) for row in body[len(body) > 1 :])
        self.in_paragraphs = lengths[len(lengths) * 2 // 3] > headings.LONGEST
        self.usual_length = lengths[
            len(lengths) * 2 // 3 if self.in_paragraphs else len(lengths) // 2
        ]
        in_capitals = sum(len(row.text) for row in body if row.text.isupper())
        self.has_case = 2 * in_capitals < sum(len(row.text) for row in body)
        self.is_greek = bool(GREEK_LETTER.match(body[len(body) // 2].text))
        self.last_part = 0

    def mark_titles(self, rows: list[Row]) -> None:
        """The rows before the text begins."""
        head = rows[: min(len(rows) - 1, 12)]
        for i, row in enumerate(head):
            if row.kind:
                continue
            block_end = next((j for j in range(i, min(i + 3, len(head))) if rows[j].closes), -1)
            apart = block_end >= 0 or bool(rows[i + 1].kind)
            block = [row for row in rows[i : block_end + 1] if not row.kind]
            linked = row.text.islower() and len(row.text) < 6 and i > 0  # "sive"
            if self.is_title(row, apart and (len(block) < 2 or self.is_title(block[-1], True))):
                self.mark(row, "title")
            elif linked and apart and self.is_title(rows[i + 1], True):
                row.kind = "title"
            else:
                return

    def is_title(self, row: Row, apart: bool) -> bool:
        text, words = row.printed, len(row.printed.split())
        if len(text) > headings.LONGEST or _SENTENCE_MARKS.search(row.text):
            return False
        if self.is_heading(row, apart):
            return True
        short = words <= 3 or len(text) < 0.6 * self.usual_length
        if words <= 8 and _CITES_OR_DATES.search(text) and not self.in_paragraphs:
            return True
        if row.is_punctuated and not (apart and text.isupper() and self.has_case and short):
            return False
        if words <= 6 and self.is_foreign(text) and (apart or short):
            return True
        if headings.has_title_word(text) and len(text) <= (12 if row.number else 34):
            return apart or (short and self.size >= 5 and not text.lower().startswith("de "))
        capitalised = headings.is_capitalised(text) and not text[0].islower() and not row.number
        if text.isupper() and not self.has_case:
            return capitalised and apart and words <= 2 and self.usual_length > 2 * len(text)
        if not capitalised:  # "Ars amatoria"
            most = (0.75 if apart else 0.45) * self.usual_length
            is_name = text[0].isupper() and not (
                row.number or "," in text or headings.has_verb(text)
            )
            return is_name and words <= 5 and len(text) < most and self.size >= 5
        return short and (apart or (self.size >= 5 and self.usual_length > 25))

    def is_foreign(self, text: str) -> bool:
        return not GREEK_LETTER.search(text) and (self.is_greek or has_foreign_word(text))

    def mark_closing_rows(self, rows: list[Row]) -> None:
        """A few foreign words in the last block of the page."""
        for row in reversed(rows[1:]):
            if not row.kind:
                is_label = len(row.text.split()) <= 6 and not row.is_punctuated
                if not (is_label and row.opens and self.size > 3 and self.is_foreign(row.text)):
                    return
                row.kind = "footer"

    def is_heading(self, row: Row, apart: bool) -> bool:
        """Whether it says what it is: a name with initials, a numbered book or poem."""
        text = row.printed
        named = any(headings.named_division(text)[0])
        if named and (text[:20].isupper() or headings.is_capitalised(text)):
            return apart or self.has_case or not row.is_punctuated
        if named and apart and len(text.split()) <= 6 and not row.is_punctuated:
            return True
        if (numbered := headings.numbered_title(text)) and apart:
            short = len(numbered[1].split()) <= 5 and len(text) < max(0.9 * self.usual_length, 32)
            if short and not row.is_punctuated and self.size > 2:
                return True
        if not (headings.is_capitalised(text) and headings.names_a_work(text)):
            return False
        words = len(WORD.findall(text))
        if text.isupper() and not self.has_case:  # where any line would pass as capitalised
            if row.number:
                return apart and words <= 3 and not row.is_punctuated and row.number[-1] not in "05"
            return words <= 9 and (apart or not row.is_punctuated)
        return words <= 3 or apart or not (row.number or text.split()[-1].islower())

    def mark_headings(self, rows: list[Row]) -> None:
        for i, row in enumerate(rows):
            after_heading = i > 0 and bool(rows[i - 1].kind)
            if row.kind:
                self.last_part = int(row.part) if row.part.isdigit() else self.last_part
            elif len(row.printed) > headings.LONGEST or _SENTENCE_MARKS.search(row.text):
                continue
            elif row.opens or after_heading or row.printed[:12].isupper():
                apart = (row.opens or after_heading) and (row.closes or self.in_paragraphs)
                apart |= self.in_paragraphs and self.has_case and row.printed.isupper()
                if self.divides(row, apart) and i > 0:
                    self.mark(row, "heading")

    def divides(self, row: Row, apart: bool) -> bool:
        text = row.printed
        if not apart:
            return any(headings.named_division(text)[0]) and self.is_heading(row, False)
        if self.is_heading(row, True):
            return True
        plain = not (row.number or row.is_punctuated or "," in text or text[0].islower())
        words = len(text.split())
        if (
            self.has_case
            and self.in_paragraphs
            and text.isupper()
            and headings.numbered_title(text)
        ):
            return True
        if self.has_case:
            return plain and words <= 4 and self.size >= 5 and headings.is_capitalised(text)
        return plain and words <= 3 and headings.has_title_word(text)

    def mark(self, row: Row, kind: str) -> None:
        row.kind = kind
        row.book, row.part = headings.named_division(row.printed)[0]
        if numbered := headings.numbered_title(row.printed):
            number = headings.arabic(numbered[0])
            is_initial = numbered[0] in "CDLM" and not 0 < int(number) - self.last_part <= 3
            row.part = row.part if is_initial else number
        elif not (row.book or row.part) and len(row.printed.split()) <= 3:  # "Aeneid II"
            name, _, number = row.printed.rpartition(" ")
            row.book = "" if _PART_OF_PLAY.match(name) else headings.lone_number(number)
        self.last_part = int(row.part) if row.part.isdigit() else self.last_part
