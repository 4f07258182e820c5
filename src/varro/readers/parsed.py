"""What the reader of one format finds in a file, before its words are counted."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from varro.errors import VarroError
from varro.text import Form, SetAside

MAX_CITATION = 500  # characters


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

    def add(self, ref: str, line: str) -> None:
        if len(ref) > MAX_CITATION:
            raise VarroError(
                f"The citation '{ref[:20]}...' is over the limit of {MAX_CITATION} characters."
            )
        self.refs.append(ref)
        self.lines.append(line)

    def put_aside(self, kind: str, text: str) -> None:
        if text := " ".join(text.split()):
            self.set_aside.append(SetAside(kind, text))

    def without(self, pattern: re.Pattern[str], kind: str, text: str) -> str:
        """The text, with whatever matches put aside."""
        for found in pattern.finditer(text):
            self.put_aside(kind, found[0])
        return pattern.sub("", text)
