"""Gives every verse a citation, counting from the numbers that the edition prints."""

from itertools import pairwise

from varro.readers.line_numbers import number_lines
from varro.readers.parsed import ParsedText
from varro.readers.plain.numbers import counts_lines
from varro.readers.plain.rows import Row, divisions


def cite_verse(rows: list[Row], parsed: ParsedText, first_line: int | None) -> None:
    """``first_line`` is where the document says that its own numbering starts."""
    body = [row for row in rows if not row.kind]
    if not counts_lines(body):
        for row in body:
            parsed.put_aside("number", row.margin or row.number, row.place)
            row.number = row.margin = ""
    if first_line and body and not any(row.number for row in body):
        body[0].number = str(first_line)
    for division, lines in divisions(rows):
        for name, poem in _poems(lines).items():
            prefix = "".join(f"{level}." for level in (division, name) if level)
            refs = number_lines([row.number for row in poem], [row.has_words for row in poem])
            for ref, row in zip(refs, poem, strict=True):
                parsed.add(ref if "." in ref else prefix + ref, row.text, not row.number, row.place)
                if row.margin:
                    parsed.put_aside("number", row.margin, row.place)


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
