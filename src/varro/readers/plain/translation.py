"""Finds what is in a modern language: an introduction, notes or a translation."""

import re
from itertools import pairwise

from varro.readers.languages import foreign_share, greek_share, is_modern
from varro.readers.parsed import ParsedText
from varro.readers.plain import headings
from varro.readers.plain.rows import Row
from varro.text import GREEK_LETTER

KIND = "modern language"
_GREEK_BESIDE_LATIN = 0.38  # of the letters; a Latin author quotes less
_NEAR = 2  # rows: a translation may be printed between the lines
_LATIN_ENDING = re.compile(r"(?:[mst]|ae|[qu]ue|ur)\b", re.IGNORECASE)
_GUTTER = re.compile(r"(?<=\S)(?:\t|   )\s*+(?=[^\W\d]|[\"“‘'])")
_BRACKETED = re.compile(r"[\[(][^\[\]()\n]{3,300}[\])]")
_EDITORS_REMARK = re.compile(
    r".(?:sic!?.$|(?:cf|cp|sc|scil|pp?|fol|fr|vid|i\. ?e|e\. ?g)\. ?\w)|\[(?:edit|recensere)\]"
    r"|\((?:[A-Z][a-z]+\.?,? ){1,3}\d[\d\W]*$"  # (Verg. Aen. 1.1-11)
)


def without_second_column(text: str, parsed: ParsedText, keep_greek: bool) -> str:
    """Where a translation stands beside the lines, the text's own column."""
    opening = [row for row in text[:20_000].split("\n") if row.strip()]
    pairs = [cells for row in opening if len(cells := _columns(row)) == 2]
    if 2 * len(pairs) <= len(opening):
        return text
    columns = [" ".join(column) for column in zip(*pairs, strict=True)]
    foreign, greek = list(map(foreign_share, columns)), [greek_share(c) > 0.5 for c in columns]
    if max(foreign) >= 0.2:
        other, kind = foreign.index(max(foreign)), KIND
    elif greek[0] != greek[1] and len(columns[greek.index(False)]) > 15 * len(pairs):
        other, kind = greek.index(not keep_greek), "translation"
    else:
        return text
    if len(columns[1 - other]) < 15 * len(pairs):
        return text
    rows = [_columns(row) for row in text.split("\n")]
    for place, cells in enumerate(rows):
        parsed.put_aside(kind, cells.pop(other) if len(cells) == 2 else "", place)
    return "\n".join(cells[0] for cells in rows)


def _columns(row: str) -> list[str]:
    gutter = _GUTTER.search(row, 12)  # past a line's number or a speaker
    return [row[: gutter.start()], row[gutter.end() :]] if gutter else [row]


def without_remarks(text: str, parsed: ParsedText) -> str:
    """``[sic]``, ``(cf. Strabo)`` and a translation in brackets are the editor's."""

    def is_remark(bracketed: str) -> bool:
        return bool(_EDITORS_REMARK.match(bracketed)) or is_modern(bracketed)

    return parsed.without(_BRACKETED, "note", text, is_remark)


def mark_facing_rows(rows: list[Row], keep_greek: bool) -> None:
    """Where there is about as much Greek as Latin or more, one translates the other."""
    body = [row for row in rows if not row.kind and row.has_words]
    sample = [row.text[:300] for row in body[:: len(body) // 101 | 1]]
    if greek_share(" ".join(sample)) < _GREEK_BESIDE_LATIN:
        return
    other = [row for row in body if (greek_share(row.text[:300]) > 0.2) != keep_greek]
    for row in other if len(other) < len(body) else ():
        row.kind = "translation" if headings.is_ordinary(row.text) else row.kind


def mark_modern_rows(rows: list[Row]) -> None:
    """Where they are most of the file they stay, so that it is refused as a translation."""
    body = [row for row in rows if not row.kind]
    modern = {i for i, row in enumerate(body) if is_modern(row.text)} | _glossary(body)
    if not modern:
        return
    _add_neighbours(body, modern)
    if 4 * sum(len(body[i].text) for i in modern) < 3 * sum(len(row.text) for row in body):
        for i in modern:
            body[i].kind = KIND
        for previous, row in pairwise([rows[0], *rows]):
            if row.kind == KIND and not previous.printed.isdigit():  # or it is a running head
                row.book, row.part = headings.named_division(row.printed[: headings.LONGEST])[0]


def _glossary(body: list[Row]) -> set[int]:
    """A last block in which every row has a foreign word."""
    for i in reversed(range(1, len(body))):
        if not foreign_share(body[i].text[:300]) > 0.12:
            break
        if body[i].opens and i < len(body) - 1:
            return set(range(i, len(body)))
    return set()


def _add_neighbours(body: list[Row], modern: set[int]) -> None:
    """Beside a row that is surely modern, less evidence is enough."""
    is_greek = 4 * sum(bool(GREEK_LETTER.search(row.text, 0, 9)) for row in body) > len(body)
    waiting = sorted(modern)
    while waiting:
        i = waiting.pop()
        for j in range(max(i - _NEAR, 0), min(i + _NEAR + 1, len(body))):
            if j in modern:
                continue
            if _is_foreign(body[j].text[:300], is_greek) or (
                j == i + 1 and _completes(body[j], body[i])
            ):
                modern.add(j)
                waiting.append(j)


def _is_foreign(row: str, among_greek: bool) -> bool:
    if GREEK_LETTER.search(row):
        return False
    lacks_endings = row.count(" ") >= 7 and not _LATIN_ENDING.search(row)
    return among_greek or lacks_endings or foreign_share(row) > 0.12


def _completes(row: Row, previous: Row) -> bool:
    """Whether the row holds the last word or two of a sentence in the one before."""
    unfinished = not (previous.is_punctuated or row.opens)
    return unfinished and row.ends_sentence and row.text.count(" ") < 2
