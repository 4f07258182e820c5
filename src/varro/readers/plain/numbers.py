"""The numbers printed beside lines, and on rows of their own."""

import re
from itertools import pairwise

from varro.readers.draft import Draft
from varro.readers.plain.rows import Row
from varro.text import LACUNA, WORD, Form

_NUMBER = r"(?:\d{1,5}\.){0,3}\d{1,5}(?:[a-z](?![^\W\d])|bis)?"
_LETTERED = r"[A-Z][a-z]?\d{1,3}|[A-Z] \d{1,3}"  # Juvenal's O 1
_TRAILING = re.compile(
    rf"(?:(?<= )(?P<lettered>{_LETTERED})|[\[(]? ?(?<![\d.])(?P<plain>{_NUMBER})"
    rf"|(?<=[^\d]\.)(?P<after_stop>{_NUMBER}))(?: ?[\])])?$"
)
_LEADING = re.compile(
    rf"(?:({_LETTERED}) |(?:[A-Z][a-z]+\. ){{2}}({_NUMBER}):? "
    rf"|[\[(]? ?({_NUMBER}(?=[ .:|\])])|\d{{1,5}})(?: ?[\])]|[.:](?!\.)| ?\|)? ?)"
)
_DIGIT = re.compile(r"\d")
_TAIL = 30  # characters


def detach_number(row: Row) -> None:
    """Moves a number at either end of a row out of its text."""
    text = row.text
    if not _DIGIT.search(text[:16] + text[-6:]):
        return
    if found := _LEADING.match(text):
        rest, leads = text[found.end() :], True
    elif found := _TRAILING.search(text, max(len(text) - _TAIL, 0)):
        rest, leads = text[: found.start()].rstrip(), False
    else:
        return
    if WORD.search(rest) or LACUNA.search(rest):
        row.text, row.number, row.number_leads = rest, next(filter(None, found.groups())), leads


def settle_lone_numbers(rows: list[Row], form: Form) -> None:
    """A number on a row of its own begins a poem or chapter, unless it counts lines or pages."""
    lone = [i for i, row in enumerate(rows) if row.kind == "number" and row.part.isdigit()]
    lone = [i for i in lone if any(map(str.isdigit, rows[i].printed))]
    fives = [i for i in lone if int(rows[i].part) % 5 == 0]
    interrupting = [i for i in lone if i and not rows[i - 1].kind and not rows[i - 1].ends_sentence]
    unbroken = [i for i in lone if i and not rows[i - 1].kind and not rows[i].opens]
    in_step = any(int(rows[j].part) - int(rows[i].part) in (5, 10) for i, j in pairwise(fives))
    if form == "verse" and len(fives) > 0.8 * len(lone) and (in_step or unbroken):
        _attach_to_lines(rows, lone)
    elif len(interrupting) > 0.4 * len(lone) and any(row.ends_sentence for row in rows):
        for i in lone:
            rows[i].kind, rows[i].part = "page number", ""


def _attach_to_lines(rows: list[Row], lone: list[int]) -> None:
    lines_before = sum(not row.kind for row in rows[: lone[0]])
    step = -1 if lines_before and lines_before % 5 == 0 else 1
    for i in lone:
        if 0 <= i + step < len(rows) and not rows[i + step].kind:
            rows[i + step].number = rows[i].part
        rows[i].part = ""


def counts_lines(rows: list[Row]) -> bool:
    """Whether the rows' numbers are those of lines, rather than of footnotes."""
    numbered = [(i, row.number) for i, row in enumerate(rows) if row.number]
    plain = [(i, int(number)) for i, number in numbered if number.isdigit()]
    if 2 * len(numbered) > len(rows) or 2 * len(plain) < len(numbered):
        return True
    fives = sum(number % 5 == 0 for _, number in plain)
    in_step = sum(j - i == b - a for (i, a), (j, b) in pairwise(plain))
    if len(plain) == 1:
        return bool(fives) or plain[0][1] > plain[0][0]
    return 2 * fives > len(plain) or 2 * in_step >= len(plain)


def restore_section_numbers(rows: list[Row], draft: Draft) -> None:
    """In prose a number marks a section, unless it is in the margin of every fifth row."""
    numbered = [row for row in rows if row.number]
    in_margin = len(numbered) < len(rows) / 3 and all(
        row.number.isdigit() and int(row.number) % 5 == 0 and not (row.opens and row.number_leads)
        for row in numbered
    )
    for row in numbered:
        if in_margin:
            draft.put_aside("number", row.number)
        else:
            row.text = row.printed
