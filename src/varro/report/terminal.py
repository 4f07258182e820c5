"""Reports as text. Tables are laid out here, since rich's are too slow for a whole epic."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from varro.report.blocks import AnnotatedPassage, Block, Chart, Content, Paragraph, Table
from varro.report.cells import ShownColumn, printable, show
from varro.report.charts import AGAINST, FOR
from varro.report.passages import set_lines
from varro.report.signature import describe
from varro.report.terminal_lines import TerminalLines, pad, paint, width_of

_GAP = "  "
_NARROWEST_TEXT = 28
_BAR = 6


@dataclass(frozen=True)
class Terminal:
    width: int = 120
    colour: bool = False
    complete: bool = False  # print every row, where a block asks for only its first few

    def render(self, report: Content) -> str:
        parts = [
            [*self._prose(report.title, "bold"), *self._prose(report.headline)],
            [row for text in report.warnings for row in self._prose(f"Warning: {text}", "yellow")],
            *map(self._block, report.blocks),
            self._foot(report),
        ]
        return "\n\n".join("\n".join(part) for part in parts if part) + "\n"

    def _paint(self, text: str, style: str) -> str:
        return paint(text, style) if self.colour else text

    def _prose(self, text: str, style: str = "") -> list[str]:
        return [
            self._paint(row, style)
            for paragraph in text.split("\n")
            for row in _wrap(printable(paragraph), min(self.width, 100))
            if row
        ]

    def _foot(self, report: Content) -> list[str]:
        signed = describe(report.signature)
        if len(signed.get("Texts", ())) > 3:
            signed["Texts"] = [f"{len(signed['Texts'])} files"]
        line = " ".join(f"{heading}: {'; '.join(entries)}." for heading, entries in signed.items())
        hint = "For the charts, add -o report.html." if report.select(Chart) else ""
        return self._prose(f"{hint}\n{line}", "dim")

    def _block(self, block: Block) -> list[str]:
        match block:
            case Paragraph():
                return [*self._prose(block.title, "bold"), *self._prose(block.text)]
            case Table() if block.terminal_rows != 0 and block.row_count:
                total, limit = block.row_count, None if self.complete else block.terminal_rows
                longest = None if self.complete else block.terminal_characters
                body = list(self._table(show(block, limit), longest))
            case AnnotatedPassage() if block.terminal_lines != 0 and len(block.line_numbers):
                total = len(block.line_numbers)
                limit = None if self.complete else block.terminal_lines
                body = list(self._passage(block, limit))
            case _:
                return []
        if limit is not None and total > limit:
            cut = f"… the first {limit:,} of {total:,}. For all, add -o report.txt or report.html."
            body += self._prose(cut, "dim")
        return [*self._prose(block.title, "bold"), *body, *self._prose(block.caption, "dim")]

    def _table(self, shown: list[ShownColumn], longest: int | None) -> Iterator[str]:
        """Long text wraps; columns that still do not fit continue below, beside the first."""
        columns = [
            [printable(_abridged(cell, longest)) for cell in (c.heading, *c.cells)] for c in shown
        ]
        widths = _fit([max(map(width_of, column)) for column in columns], self.width)
        for count, panel in enumerate(_panels(widths, self.width)):
            layout = [(widths[i], shown[i].numeric) for i in panel]
            headings, *rows = zip(*(columns[i] for i in panel), strict=True)
            if count:
                yield ""
            yield from (self._paint(line, "bold") for line in _row(headings, layout))
            yield self._paint(_GAP.join("─" * width for width, _ in layout), "dim")
            for row in rows:
                yield from _row(row, layout)

    def _passage(self, block: AnnotatedPassage, limit: int | None) -> Iterator[str]:
        margin = max(width_of(block.passage.refs[line]) for line in block.line_numbers[:limit])
        room = max(self.width - margin - len(_GAP) - _BAR - 1, _NARROWEST_TEXT)
        layout, lines, rows = TerminalLines(room, self.colour), [], []
        for line in set_lines(block, limit):
            rows.append(layout.rows(line))
            lines.append(line._replace(pieces=[]))  # kept, an epic's marks would slow the collector
        has_bars = any(line.weight is not None for line in lines)
        indent = " " * (margin + len(_GAP) + (_BAR + 1 if has_bars else 0))
        room = max(self.width - len(indent), room)
        measure = max(part.width for line in rows for part in line)
        for line, its_rows in zip(lines, rows, strict=True):
            lead = self._paint(pad(printable(line.ref), margin, right=True), "dim") + _GAP
            lead += self._bar(line.weight or 0) if has_bars else ""
            aside = printable(line.aside)
            for part in its_rows:
                text = lead + part.text
                if part is its_rows[-1] and aside and measure + width_of(aside) + 2 <= room:
                    text += " " * (measure - part.width) + _GAP + self._paint(aside, "dim")
                    aside = ""
                if part.above.strip():
                    yield indent + self._paint(part.above.rstrip(), "cyan")
                yield text.rstrip()
                if part.below.strip():
                    yield indent + self._paint(part.below.rstrip(), "dim")
                lead = indent
            yield from (indent + self._paint(row, "dim") for row in _wrap(aside, room) if row)

    def _bar(self, weight: float) -> str:
        bar = ("█" if weight > 0 else "░") * round(abs(weight) * _BAR)
        return self._paint(bar.ljust(_BAR + 1), FOR if weight > 0 else AGAINST)


def _abridged(text: str, longest: int | None) -> str:
    return f"{text[:longest]}…" if longest and len(text) > longest else text


def _wrap(text: str, width: int) -> list[str]:
    if len(text) <= width or width_of(text) <= width:
        return [text]
    return textwrap.wrap(text, width, break_on_hyphens=False)


def _fit(widths: list[int], room: int) -> list[int]:
    """The widths with the widest narrowed, so that together they fit if they can."""
    room -= len(_GAP) * (len(widths) - 1)
    caps = range(room, _NARROWEST_TEXT - 1, -1)
    fitting = (cap for cap in caps if sum(min(width, cap) for width in widths) <= room)
    cap = next(fitting, 2 * _NARROWEST_TEXT)
    return [min(width, cap) for width in widths]


def _panels(widths: list[int], room: int) -> list[list[int]]:
    panels = [[0]]
    for column in range(1, len(widths)):
        used = sum(widths[i] + len(_GAP) for i in panels[-1])
        if len(panels[-1]) > 1 and used + widths[column] > room:
            panels.append([0])
        panels[-1].append(column)
    return panels


def _row(cells: tuple[str, ...], layout: list[tuple[int, bool]]) -> Iterator[str]:
    wrapped = [_wrap(cell, width) for cell, (width, _) in zip(cells, layout, strict=True)]
    for parts in zip_longest(*wrapped, fillvalue=""):
        padded = [pad(part, *column) for part, column in zip(parts, layout, strict=True)]
        yield _GAP.join(padded).rstrip()
