"""Label files: a column of texts' names, and a column of what each is."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from varro.errors import VarroError
from varro.readers.sheets import Row, read_sheet
from varro.stylometry.names import Finder, folded, has_suffix
from varro.stylometry.texts import Item, unsampled
from varro.support.phrasing import some

_NAME_HEADING = re.compile(r"(text|file|document|title|work|id|path)?s?[ _]?(name)?")
_NO_LABEL = {"", "?", "-", "na", "n/a", "#n/a", "unknown"}
_NOT_LABELS = {"", "passage", "note", "notes", "comment", "comments", "remark", "remarks"}


class Labelled(NamedTuple):
    """A row of the file, matched with its text."""

    entry: int
    label: str | None
    cells: dict[str, str]  # under their headings, in lower case


@dataclass(frozen=True)
class LabelFile:
    path: str | os.PathLike[str]
    column: str | None = None
    ignore_missing: bool = False
    warnings: list[str] = field(default_factory=list)

    def match(self, entries: Sequence[Item]) -> list[Labelled]:
        """Each row with its text, once. Labels that differ only in case are one."""
        finder, sheet = Finder(entries), read_sheet(self.path)
        names = self._name_column(sheet, finder)
        headings, body = _split(sheet, names, finder)
        labels = self._label_column(headings, body, names)
        self._check_names([row for row in body if not finder.find(row.cell(names))], names, finder)
        usual = _usual_spellings([row.cell(labels) for row in body])
        matched: dict[tuple[int, str], Labelled] = {}
        for row in body:
            cells = dict(zip(headings, row.cells, strict=False))
            for index in self._one(finder.find(row.cell(names)), row, names, entries):
                new = Labelled(index, usual[row.cell(labels)], cells)
                old = matched.setdefault((index, cells.get("passage", "")), new)
                if old.label != new.label:
                    raise VarroError(
                        f"{self.path}, line {row.line}: {row.cell(names)} is labelled both "
                        f"'{old.label or ''}' and '{new.label or ''}'. Keep one."
                    )
        return list(matched.values())

    def _name_column(self, sheet: Sequence[Row], finder: Finder) -> int:
        found = Counter(i for row in sheet for i, cell in enumerate(row.cells) if finder.find(cell))
        if not found:
            raise VarroError(
                f"{self.path} names none of the texts that were given: "
                f"{some([entry.name for entry in finder.entries], 3)}. It needs a column of the "
                f"files' names and a column of labels, and it holds: "
                f"{some([', '.join(row.cells) for row in sheet[:2]]) or 'nothing'}."
            )
        return min(found, key=lambda column: (-found[column], column))

    def _label_column(self, headings: list[str], body: Sequence[Row], names: int) -> int:
        if self.column is not None:
            if self.column.strip().casefold() not in headings:
                has = some([*filter(None, headings)], 12) or "no headings"
                raise VarroError(f"{self.path} has no column '{self.column}'. It has: {has}.")
            return headings.index(self.column.strip().casefold())
        header = Row(0, headings)
        filled = sorted({i for row in body for i, cell in enumerate(row.cells) if cell} - {names})
        headed = [i for i in filled if header.cell(i) not in _NOT_LABELS] or filled
        for columns in (
            [i for i in headed if header.cell(i) in ("label", "class")],
            [i for i in headed if header.cell(i) not in ("work", "author")] or headed,
        ):
            if len(columns) == 1:
                return columns[0]
        if not filled:
            raise VarroError(f"{self.path} has the texts' names but no column of labels.")
        choices = some([header.cell(i) or f"column {i + 1}" for i in headed], 12)
        raise VarroError(
            f"{self.path} has several columns that could be the labels: {choices}. "
            "Name one by its heading with --column."
        )

    def _check_names(self, unmatched: Sequence[Row], names: int, finder: Finder) -> None:
        missing = [f"{row.cell(names) or 'no text'} (line {row.line})" for row in unmatched]
        if missing and self.ignore_missing:
            self.warnings.append(f"Labelled but missing from the texts: {some(missing, 3)}.")
        elif missing:
            near = finder.nearest(unmatched[0].cell(names))
            raise VarroError(
                f"{self.path} names {'texts that are' if missing[1:] else 'a text that is'} "
                f"missing from those given: {some(missing, 3)}. "
                + (f"The nearest name is {near}. " if near else "")
                + "Correct the file, add the text, or give --ignore-missing."
            )

    def _one(self, found: list[int], row: Row, names: int, entries: Sequence[Item]) -> list[int]:
        """One text, or all the samples of one."""
        if len({unsampled(entries[i].name) for i in found}) > 1:
            raise VarroError(
                f"{self.path}, line {row.line}: '{row.cell(names)}' could be any of "
                f"{some([entries[i].name for i in found], 3)}. Give its folder too."
            )
        return found


def _split(sheet: list[Row], names: int, finder: Finder) -> tuple[list[str], list[Row]]:
    """The headings, if there are any, and the rows below them. Titles above are passed over."""
    first = next(i for i, row in enumerate(sheet) if finder.find(row.cell(names)))
    values = {cell.casefold() for row in sheet[first:] for cell in row.cells if cell}

    def is_data(row: Row) -> bool:
        repeats = any(cell.casefold() in values for cell in row.cells)
        return repeats or has_suffix(row.cell(names))

    above = [i for i in range(first) if sum(map(bool, sheet[i].cells)) > 1]
    named = [i for i in above if _NAME_HEADING.fullmatch(sheet[i].cell(names).casefold())]
    if headers := named or [i for i in above if not is_data(sheet[i])]:
        header = sheet[headers[-1]].cells
        body = [row for row in sheet[headers[-1] + 1 :] if row.cells != header]
        return [cell.casefold() for cell in header], body
    return [], sheet[min(above, default=first) :]


def _usual_spellings(labels: Sequence[str]) -> dict[str, str | None]:
    usual: dict[str, str | None] = dict.fromkeys(_NO_LABEL)
    for label, _ in Counter(labels).most_common():
        usual.setdefault(folded(label).rstrip("."), label)
    return {label: usual[folded(label).rstrip(".")] for label in labels}
