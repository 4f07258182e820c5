"""Where each row, point and quoted line of a report leads.

A citation alone does not say: a section of prose has many sentences, and two verses may share a
number. So the words that are quoted with it are looked for there, in order.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, repeat
from pathlib import Path
from typing import Any

from varro.report import AnnotatedPassage, Chart, Report, Table
from varro.report.blocks import Columns
from varro.web.files import workbench_folder

Span = tuple[int, int]  # the positions of a first and a last line in the page's text
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_QUOTING = (("counted", "after"), ("text",), ("form",), ("word",))  # columns, the best first
# The columns that cite another text: its name, citation, words, marked words, argument and line
_CITING_OTHERS = (
    ("work", "ref", "text", "marks", "id", "line"),
    ("source", "source_ref", "source_text", "source_marks", "source_id", "source_line"),
)


class Places:
    """The lines of the page's text: verses, or sentences."""

    def __init__(self, refs: Sequence[str], lines: Sequence[str], form: str) -> None:
        self.refs, self.lines, self.form = refs, lines, form
        self._cited_as: dict[str, list[int]] = {}
        for line, ref in enumerate(refs):
            self._cited_as.setdefault(ref, []).append(line)

    def quoted(self, refs: Iterable[str], quotes: Iterable[str]) -> Iterator[Span | None]:
        reached: dict[str, int] = {}  # under each citation, the end of the last words found
        for ref, quote in zip(refs, quotes, strict=False):
            if not (lines := self._cited_as.get(ref)):
                yield None
            elif len(lines) == 1 and self.form == "verse":
                yield lines[0], lines[0]
            elif found := self._find(_letters(quote), lines, reached.get(ref, 0)):
                start, reached[ref] = found
                yield self._line_of(start), self._line_of(reached[ref] - 1)
            else:
                yield lines[0], self._end_of_section(lines[0])

    def ranges(self, starts: Iterable[str], ends: Iterable[str]) -> Iterator[Span | None]:
        last = -1
        for start, end in zip(starts, ends, strict=True):
            if not (start in self._cited_as and end in self._cited_as):
                yield None
                continue
            first = _first_from(self._cited_as[start], last + 1)
            last = max(first, self._end_of_section(_first_from(self._cited_as[end], first)))
            yield first, last

    def _find(self, letters: str, lines: list[int], after: int) -> tuple[int, int] | None:
        """Letters that begin within ``lines``: the next after ``after``, or else the first."""
        text, starts = self._letters
        first, stop = starts[lines[0]], starts[lines[-1] + 1] + len(letters) - 1
        for begin in (max(first, after), first) if letters else ():
            if (start := text.find(letters, begin, stop)) >= 0:
                return start, start + len(letters)
        return None

    def _line_of(self, letter: int) -> int:
        return bisect_right(self._letters[1], letter) - 1

    def _end_of_section(self, line: int) -> int:
        if self.form == "prose":
            while line + 1 < len(self.refs) and self.refs[line + 1] == self.refs[line]:
                line += 1
        return line

    @cached_property
    def _letters(self) -> tuple[str, list[int]]:
        """All the text's letters, and where each line begins in them."""
        lines = list(map(_letters, self.lines))
        return "".join(lines), [0, *accumulate(map(len, lines))]


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def _first_from(lines: list[int], least: int) -> int:
    return next((line for line in lines if line >= least), lines[0])


def targets(report: Report, places: Places | None, most_lines: int) -> dict[str, Any]:
    """For each row of each block: a span of the text beside it, a place in another, or None."""
    tables = {table.name: table for table in report.select(Table)}
    elsewhere: dict[str, list[dict[str, Any]]] = {}
    for place in (place for table in tables.values() for place in places_elsewhere(table.columns)):
        elsewhere.setdefault(place["quote"], []).append(place)
    windows = _spans(tables["windows"].columns, places) if "windows" in tables else []

    def of_chart(data: Columns) -> list[Span | None]:
        if windows and "window" in data:
            return [windows[window] for window in data["window"]]
        return _spans(data, places)

    def of_passage(block: AnnotatedPassage) -> list[Any]:
        shown = block.line_numbers[:most_lines]
        refs, lines = ([all[n] for n in shown] for all in (block.passage.refs, block.passage.lines))
        spans = places.quoted(refs, lines) if places else [None] * len(shown)
        met: Counter[tuple[str, str]] = Counter()  # two works may have one line at one number

        def source(cited: str, quote: str) -> dict[str, Any] | None:
            if not (
                same := [p for p in elsewhere.get(quote, ()) if cited.endswith(f" {p['ref']}")]
            ):
                return None
            place = same[met[key := (same[0]["ref"], quote)] % len(same)]
            met[key] += 1
            return place if place["text"] else None

        return [source(*line) or span for *line, span in zip(refs, lines, spans, strict=True)]

    return {
        "tables": {name: _spans(t.columns, places) for name, t in tables.items() if t.in_page},
        "charts": {chart.name: of_chart(chart.data) for chart in report.select(Chart)},
        "passages": [of_passage(b) for b in report.select(AnnotatedPassage) if b.line_numbers],
    }


def _spans(columns: Columns, places: Places | None) -> list[Span | None]:
    if places and "ref" in columns:
        names = next((names for names in _QUOTING if set(names) <= columns.keys()), ())
        parts = zip(*(map(str, columns[name]) for name in names), strict=True)
        return list(places.quoted(columns["ref"], map("".join, parts) if names else repeat("")))
    if places and {"start", "end"} <= columns.keys():
        return list(places.ranges(columns["start"], columns["end"]))
    return []


def places_elsewhere(columns: Columns) -> list[dict[str, Any]]:
    """Each row of a search's hits, or of echoes, with the id that opens its text in the page."""
    if not (names := next((n for n in _CITING_OTHERS if set(n) <= columns.keys()), None)):
        return []
    own = {}
    for path in (workbench_folder() / "texts").iterdir():
        own[path.stem] = own[str(path)] = f"texts/{path.name}"
    return [
        {"name": name, "ref": ref, "quote": quote, "marks": marks, "line": int(line)}
        | {"text": own.get(id or name, "" if Path(id).is_absolute() else id)}
        for name, ref, quote, marks, id, line in zip(
            *(columns[name] for name in names), strict=True
        )
    ]
