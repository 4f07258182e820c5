"""The numbers printed beside lines, and on rows of their own."""

import re
from itertools import islice, pairwise

from varro.readers.parsed import ParsedText
from varro.readers.plain.rows import Row
from varro.text import LACUNA, WORD, Form

_NUMBER = r"(?:\d{1,5}[.:]){0,3}\d{1,5}(?:[a-z](?![^\W\d])|bis)?"
_LETTERED = r"[A-Z][a-z]?\d{1,3}|[A-Z] \d{1,3}"  # Juvenal's O 1
_TRAILING = re.compile(
    rf"(?:(?<= )(?P<lettered>{_LETTERED})|[\[(]? ?(?<![\d.])(?<!\d[-–])(?P<plain>{_NUMBER})"
    rf"|(?<=[^\d]\.)(?P<after_stop>{_NUMBER}))(?: ?[\])])?$"
)
_LEADING = re.compile(
    rf"(?:({_LETTERED}) |(?:[A-Z][a-z]+\. ){{2}}({_NUMBER}):? "
    rf"|[\[(]? ?({_NUMBER}(?=[ .:|\])])|\d{{1,5}})(?: ?[\])]|[.:](?!\.)| ?\|)? ?)"
)
# A raised number; one in brackets on a word; or one that clings to a word within a sentence.
_FOOTNOTE_MARK = re.compile(
    r"[0-9\[⁰¹²³⁴-⁹](?:(?<=[^\s⁰¹²³⁴-⁹][⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]*"
    r"|(?<=[^\s\d.?!]\[)\d{1,3}\](?! *\n| *$)"
    r"|(?:(?<=[a-z]{2}\d)|(?<=[a-z]{2}[,;]\d))\d?(?= [a-z]{2}))"
)
_AFTER_STOP = re.compile(r"(?<=[a-z][.?!])(?:\d\d?|\[\d{1,3}\])(?= [^\W\d])")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_SENTENCE_START = re.compile(r"[.?!;:] (?<![A-Z]\. )")
_DIGIT = re.compile(r"\d")
_AT_PAGE_ENDS = ("apparatus", "running head", "modern language")
_TAIL = 30  # characters


def without_footnote_marks(text: str, parsed: ParsedText) -> str:
    """Any raised number that is left stands by itself, and numbers a line or a section."""
    if _FOOTNOTE_MARK.search(text):  # only then is a number after a stop no section's
        for marks in (_FOOTNOTE_MARK, _AFTER_STOP):
            text = parsed.without(marks, "number", text)
    return text.translate(_RAISED) if any(chr(digit) in text for digit in _RAISED) else text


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
        number = next(filter(None, found.groups())).replace(":", ".")
        row.text, row.number, row.number_leads = rest, number, leads
        row.margin = found[0].strip() if WORD.search(found[0]) else ""


def settle_lone_numbers(rows: list[Row], form: Form) -> None:
    """A number on a row of its own begins a poem or chapter, unless it counts lines or pages."""
    lone = [i for i, row in enumerate(rows) if row.kind == "number" and _DIGIT.search(row.printed)]
    if form == "verse" and len(lone) >= max(sum(not row.kind for row in rows), 3):
        return _attach_to_lines(rows, lone, 1)  # one above every line, as in the Scaife Viewer
    lone = [i for i in lone if rows[i].part.isdecimal()]
    fives = [i for i in lone if int(rows[i].part) % 5 == 0]
    interrupting = [i for i in lone if _interrupts(rows, i)]
    unbroken = [i for i in lone if i and not rows[i - 1].kind and not rows[i].opens]
    in_step = any(int(rows[j].part) - int(rows[i].part) in (5, 10) for i, j in pairwise(fives))
    if form == "verse" and len(fives) > 0.8 * len(lone) and (in_step or unbroken):
        lines_before = sum(not row.kind for row in rows[: lone[0]])
        _attach_to_lines(rows, lone, -1 if lines_before and lines_before % 5 == 0 else 1)
    elif _turn_pages(rows, lone) or (
        len(interrupting) > 0.4 * len(lone) and any(row.ends_sentence for row in rows)
    ):
        for i in lone:
            rows[i].kind, rows[i].part = "page number", ""


def _interrupts(rows: list[Row], i: int) -> bool:
    """Whether a sentence is unfinished at this row, or above the apparatus before it."""
    above = (row for row in reversed(rows[max(i - 20, 0) : i]) if row.kind not in _AT_PAGE_ENDS)
    return any(not (row.kind or row.ends_sentence) for row in islice(above, 1))


def _turn_pages(rows: list[Row], lone: list[int]) -> bool:
    """Whether the numbers follow the text, among a page's other headers and footers."""
    beside = [i for i in lone if any(row.kind in _AT_PAGE_ENDS for row in rows[i - 1 : i + 2])]
    return 2 * len(beside) > len(lone) and any(not row.kind for row in rows[: lone[0]])


def _attach_to_lines(rows: list[Row], lone: list[int], step: int) -> None:
    in_column = set(lone)  # a PDF may give the margin's numbers all together
    for i in lone:
        if 0 <= i + step < len(rows) and not rows[i + step].kind and i - step not in in_column:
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


def restore_section_numbers(rows: list[Row], wrapped: bool, parsed: ParsedText) -> None:
    """In prose a number marks a section, unless it is in the margin of every fifth row."""
    counting = _counting_rows(rows, leads=True) + _counting_rows(rows, leads=False)
    for row in counting:
        parsed.put_aside("number", row.margin or row.number, row.place)
        row.number = ""
    levels: list[str] = []
    for previous, row in zip([None, *rows], rows, strict=False):
        if not row.number:
            continue
        in_right_margin = wrapped and not row.number_leads and "." in row.number
        breaks_in = wrapped and row.number_leads and previous and previous.text.endswith("-")
        if in_right_margin or breaks_in:
            own = row.number.split(".")
            levels = levels[: -len(own)] + own if in_right_margin else own  # PHI prints changes
            at = _section_start(row, previous)
            parsed.put_aside("number", row.margin.removesuffix(row.number), row.place)
            row.text = f"{row.text[:at]} {'.'.join(levels)} {row.text[at:]}".strip()
        else:
            row.text = row.printed


def _counting_rows(rows: list[Row], leads: bool) -> list[Row]:
    """The rows that are numbered in fives in one margin."""
    numbered = [row for row in rows if row.number.isdigit() and row.number_leads == leads]
    in_fives = all(int(row.number) % 5 == 0 and not (row.opens and leads) for row in numbered)
    return numbered if in_fives and len(numbered) < len(rows) / 3 else []


def _section_start(row: Row, previous: Row | None) -> int:
    """A number in the margin belongs to the first sentence that begins in its row."""
    if previous is None or previous.ends_sentence:
        return 0
    found = _SENTENCE_START.search(row.text)
    return found.end() - 1 if found else len(row.text.partition(" ")[0])
