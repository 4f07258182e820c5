"""Gives every verse a citation, counting from the numbers that the edition prints."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase

from varro.readers.parsed import ParsedText
from varro.readers.plain.numbers import counts_lines
from varro.readers.plain.rows import Row, divisions

_COUNTABLE = re.compile(r"((?:\d+\.)*)(\d+)[a-z]*")


def cite_verse(rows: list[Row], parsed: ParsedText) -> None:
    body = [row for row in rows if not row.kind]
    if not counts_lines(body):
        for row in body:
            parsed.put_aside("number", row.number)
            row.number = ""
    for division, lines in divisions(rows):
        for name, poem in _poems(lines).items():
            prefix = "".join(f"{level}." for level in (division, name) if level)
            for ref, row in zip(_number_lines(poem), poem, strict=True):
                parsed.add(ref if "." in ref else prefix + ref, row.text)


def _poems(lines: list[Row]) -> dict[str, list[Row]]:
    """Splits where the numbers begin again, as they do in poems that have only titles."""
    numbered = [(i, int(row.number)) for i, row in enumerate(lines) if row.number.isdigit()]
    if not numbered or not 0 < (first := numbered[0][1]) <= 10:
        return {"": lines}
    start = numbered[0][0] - first + 1
    starts = [start if start > 0 and lines[start].opens else 0]
    for (before, _), (i, number) in pairwise(numbered):
        if number == first:
            openings = [j for j in range(before + 1, i + 1) if lines[j].opens]
            start = max(i - number + 1, before + 1)
            starts.append(min(openings, key=lambda j: abs(j - start)) if openings else start)
    names = map(str, range(1, len(starts) + 1)) if len(starts) > 1 else [""]
    poems = (lines[start:stop] for start, stop in pairwise([*starts, len(lines)]))
    return {"pr": lines[: starts[0]], **dict(zip(names, poems, strict=True))}


def _number_lines(lines: list[Row]) -> Iterator[str]:
    """A line beyond what the printed numbers allow, or a row of stars, gets a letter."""
    taken = {row.number for row in lines}
    letters: Counter[tuple[str, int]] = Counter()
    prefix, count = _before_first(lines)
    book = ""  # PHI prints it only once: 2.1, 5, 10
    for row, room in zip(lines, _room(lines), strict=True):
        if row.number:
            if printed := _COUNTABLE.fullmatch(row.number):
                book = printed[1] if printed[1] and printed[2] == "1" else book
                prefix, count = printed[1] or book, int(printed[2])
            yield prefix + row.number if printed and not printed[1] else row.number
            continue
        ref = f"{prefix}{count + 1}"
        if ref not in taken and (row.has_words or count + 1 < room):
            count += 1
        else:
            while (ref := f"{prefix}{count}{_letter(letters[prefix, count])}") in taken:
                letters[prefix, count] += 1
        taken.add(ref)
        yield ref


def _letter(index: int) -> str:
    return ascii_lowercase[index] if index < len(ascii_lowercase) else f"z{index}"


def _before_first(lines: list[Row]) -> tuple[str, int]:
    """The number of the line before the first, counted back from the first that is printed."""
    for i, row in enumerate(lines):
        if row.number and (printed := _COUNTABLE.fullmatch(row.number)):
            return printed[1], max(int(printed[2]) - i - 1, 0)
    return "", 0


def _room(lines: list[Row]) -> list[int]:
    """For each row, the number that the next verse would have if counted back from below."""
    room, number = [], 0
    for row in reversed(lines):
        room.append(number)
        if row.number and (printed := _COUNTABLE.fullmatch(row.number)):
            number = int(printed[2])
        elif row.has_words:
            number -= 1
    return room[::-1]
