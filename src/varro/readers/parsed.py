"""What the reader of one format finds in a file, before its words are counted."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from varro.errors import VarroError
from varro.text import Form, SetAside

MAX_CITATION = 500  # characters


def check_citation(ref: str) -> str:
    if len(ref) > MAX_CITATION:
        raise VarroError(
            f"The citation '{ref[:20]}...' is over the limit of {MAX_CITATION} characters."
        )
    return ref


@dataclass
class ParsedText:
    refs: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    form: Form | None = None  # None where the format does not say
    title: str = ""
    author: str | None = None
    set_aside: list[SetAside] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    input_format: str = "text"
    sentence_lengths: list[int] | None = None  # in words, where the format marks sentences
    scansion: Callable[[], list[Any]] | None = None
    treebank: Callable[[], Iterator[Any]] | None = None
    counted: list[bool] = field(default_factory=list)  # as in Work
    # A reader that does not go through the file in order says on which row each thing stands.
    places: list[int] = field(default_factory=list)

    def add(self, ref: str, line: str, counted: bool = False, place: int | None = None) -> None:
        check_citation(ref)
        self.places.append(len(self.lines) if place is None else place)
        self.refs.append(ref)
        self.lines.append(line)
        self.counted.append(counted)

    def put_aside(self, kind: str, text: str, place: int | None = None) -> None:
        if text := " ".join(text.split()):
            self.set_aside.append(SetAside(kind, text, len(self.lines) if place is None else place))

    def without(
        self,
        pattern: re.Pattern[str],
        kind: str,
        text: str,
        test: Callable[[str], object] = bool,
    ) -> str:
        """A whole file's text, with whatever matches and passes the test put aside."""
        kept, start, row = [], 0, 0
        for found in pattern.finditer(text):
            if test(found[0]):
                before = text[start : found.start()]
                kept.append(before.removesuffix(" ") if kind == "note" else before)
                row += kept[-1].count("\n")
                self.put_aside(kind, found[0], row)
                start = found.end()
        return "".join([*kept, text[start:]])

    def set_aside_in_order(self) -> tuple[SetAside, ...]:
        if not self.places:  # then they are in order already
            return tuple(self.set_aside)
        return tuple(
            SetAside(kind, text, bisect_left(self.places, place))
            for kind, text, place in sorted(self.set_aside, key=attrgetter("line"))
        )
