"""A document as rows of plain text, with what its markup says about them."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from varro.readers.plain.headings import LONGEST
from varro.text import SetAside

_HEADING = "\ufdd0"  # no text has this character
_MOST_HEADINGS = 3  # in a row
_NOTE_MARK = re.compile(r"\W*[a-zA-Zα-ω*†]{1,2}\W*|\[\w+\]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass
class Page:
    rows: list[str] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)  # each by its row
    first_line: int | None = None  # the number from which the document counts its lines
    warnings: list[str] = field(default_factory=list)

    def add(self, text: str, is_heading: bool = False) -> None:
        self.rows += [
            _HEADING + row if is_heading and row.strip() else row for row in text.split("\n")
        ]

    @property
    def text(self) -> str:
        """With headings as in Markdown. A long one, or many together, are text that stands out."""
        rows = []
        for is_heading, run in groupby(self.rows, lambda row: row.startswith(_HEADING)):
            own = [row.replace(_HEADING, "") for row in run]
            is_heading = is_heading and len(own) <= _MOST_HEADINGS and own[-1][-1:] not in ",;"
            rows += [f"# {r.strip()}" if is_heading and len(r) < LONGEST - 2 else r for r in own]
        return "\n".join(rows)

    def put_aside(self, kind: str, text: str) -> None:
        self.set_aside.append(SetAside(kind, text, len(self.rows)))

    def raised(self, text: str) -> str:
        """What stays of raised type. A letter marks a note; a number may be a section's."""
        if not _NOTE_MARK.fullmatch(text):
            return text.translate(_RAISED)
        self.put_aside("note", text)
        return " " if " " in text else ""

    def join_cells(self, starts: list[int]) -> None:
        """Of a table's row, whose cells began at these rows: a line stays beside its number or
        translation. Longer cells follow one another.
        """
        stops = [*starts[1:], len(self.rows)]
        if starts and all(stop - start <= 1 for start, stop in zip(starts, stops, strict=True)):
            cells = ("".join(self.rows[a:b]) for a, b in zip(starts, stops, strict=True))
            self.rows[starts[0] :] = ["\t".join(cells).replace(_HEADING, "")]
