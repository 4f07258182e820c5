"""A file's rows, and what the layout says about each."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from varro.readers.characters import single_spaced
from varro.text import WORD

_FULL_STOP = re.compile(r"[.?!;:\u037e][\"'’”»)\]>]*$")
_PUNCTUATION = re.compile(r"[.?!;:,·\u037e\u0387—–\"'’”»]$")


@dataclass(slots=True)
class Row:
    printed: str  # as in the file, with single spaces
    text: str  # without its number or speaker
    place: int  # which row of the file it is
    indent: int = 0
    opens: bool = False  # it begins the file, or follows more blank rows than is usual there
    closes: bool = False
    kind: str = ""  # what it is, if not the author's text
    number: str = ""  # printed beside a line
    number_leads: bool = False
    margin: str = ""  # the number as printed, if it has letters: Verg. Aen. 5
    book: str = ""  # the book that this heading begins
    part: str = ""  # the poem, letter or chapter that it begins

    @property
    def has_words(self) -> bool:
        return "a" <= self.text[:1].lower() <= "z" or bool(WORD.search(self.text))

    @property
    def ends_sentence(self) -> bool:
        return bool(_FULL_STOP.search(self.text[-6:]))

    @property
    def is_punctuated(self) -> bool:
        return bool(_PUNCTUATION.match(self.text[-1:]))


def split_rows(text: str) -> list[Row]:
    rows, gaps, gap = [], [], 0
    for place, line in enumerate(text.split("\n")):
        if printed := single_spaced(line):
            indent = len(line[: line.index(printed[0])].expandtabs(4)) if line != printed else 0
            rows.append(Row(printed, printed, place, indent))
            gaps.append(gap)
        gap = 0 if printed else gap + 1
    if not rows:
        return []
    # In a double-spaced file, one blank row means nothing.
    usual = sorted(gaps[1:])[(len(gaps) - 1) // 4] if len(gaps) > 1 else 0
    rows[0].opens = rows[-1].closes = True
    for previous, row, gap in zip(rows, rows[1:], gaps[1:], strict=False):
        previous.closes = row.opens = gap > usual
    return rows


def divisions(rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    """The author's rows under each numbered heading, with its citation, such as ``2.14``.

    A level that the file has only once, as one book's number, cites nothing.
    """
    found: list[tuple[str, str, list[Row]]] = []
    book = part = ""
    for row in rows:
        if row.book or row.part:
            book, part = row.book or book, row.part
        elif not row.kind:
            if not found or found[-1][:2] != (book, part):
                found.append((book, part, []))
            found[-1][2].append(row)
    by_book = len({book for book, _, _ in found}) > 1
    parts = Counter(book for book, _, _ in found)
    by_part = len(found) > len(parts)
    seen: Counter[str] = Counter()
    for book, part, body in found:
        levels = [book or "pr"] if by_book else []
        if by_part and (parts[book] > 1 or part):
            levels.append(part or "pr")
        seen[name := ".".join(levels)] += 1
        yield (name if seen[name] == 1 else f"{name}({seen[name]})"), body
