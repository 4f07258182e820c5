"""The parts of a report. Renderers know these, and nothing about analyses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from varro.support.arrays import Array

Columns = Mapping[str, Sequence[Any] | Array]


@dataclass(frozen=True)
class Paragraph:
    text: str
    title: str = ""


@dataclass(frozen=True)
class Table:
    name: str  # its key in JSON and in Report.tables
    columns: Columns
    title: str = ""
    caption: str = ""
    formats: Mapping[str, str] = field(default_factory=dict)  # column to format spec, as ".1%"
    terminal_rows: int | None = 20  # 0 keeps the table off the terminal; None prints it all
    in_page: bool = True  # False where an annotated passage already shows the same
    shown: Sequence[str] | None = None  # the columns for the terminal and the page, if not all
    terminal_characters: int | None = None  # of a cell, if the terminal need not show it whole

    @property
    def row_count(self) -> int:
        return len(next(iter(self.columns.values()), ()))


@dataclass(frozen=True)
class Chart:
    name: str
    spec: Mapping[str, Any]  # Vega-Lite, without its data
    data: Columns
    title: str = ""
    caption: str = ""


class Mark(NamedTuple):
    """A note on the characters ``start:end`` of a line. Marks do not overlap."""

    start: int
    end: int
    above: str = ""  # a quantity; the page draws -, u and x as metrical signs
    below: str = ""  # a part of speech
    after: str = ""  # a foot's end or a caesura
    weight: float = 0.0  # shading, from -1 (against) to 1 (for)
    category: str = ""  # marks of one category share a colour
    tip: str = ""


class AnnotatedLine(NamedTuple):
    marks: Sequence[Mark] = ()
    aside: str = ""  # a note in the margin
    weight: float | None = None  # a bar in the margin, from -1 to 1


class Lines(Protocol):
    """What a renderer needs of a ``Passage``."""

    @property
    def name(self) -> str: ...
    @property
    def language(self) -> str: ...
    @property
    def form(self) -> str: ...
    @property
    def refs(self) -> Sequence[str]: ...
    @property
    def lines(self) -> Sequence[str]: ...


class Quotations(NamedTuple):
    """``Lines`` that are no passage: excerpts from many works, or those of a stored report."""

    name: str
    language: str
    form: str
    refs: Sequence[str]
    lines: Sequence[str]


@dataclass(frozen=True)
class AnnotatedPassage:
    passage: Lines
    annotate: Callable[[int], AnnotatedLine]  # called only for the lines that are shown
    title: str = ""
    caption: str = ""
    shown: Sequence[int] | None = None  # these lines only
    terminal_lines: int | None = 0  # as Table.terminal_rows

    @property
    def line_numbers(self) -> Sequence[int]:
        return range(len(self.passage.refs)) if self.shown is None else self.shown


Block = Paragraph | Table | Chart | AnnotatedPassage
Kind = TypeVar("Kind")


@dataclass(frozen=True, repr=False)
class Content:
    """All that a renderer shows."""

    title: str
    headline: str  # the answer, in a plain sentence or two
    summary: Mapping[str, Any]
    blocks: Sequence[Block]
    signature: Mapping[str, Any]
    warnings: Sequence[str] = ()

    def select(self, kind: type[Kind]) -> list[Kind]:
        return [block for block in self.blocks if isinstance(block, kind)]
