"""One file of the index: whole works of one language and form, as arrays that never change."""

import json
import mmap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from varro.intertext.index.dictionary import Dictionary
from varro.intertext.index.tables import StringTable
from varro.languages import LANGUAGES
from varro.support.arrays import Array, Hashes, Ints
from varro.text import WORD, Form

_TYPES = {"I8": "i1", "U8": "u1", "U16": "<u2", "I32": "<i4", "U32": "<u4", "I64": "<i8"}
COMMA, STOP = 1, 2
_CONTEXT = 8  # words of prose on either side


class Excerpt(NamedTuple):
    text: str
    marks: list[tuple[int, int]]  # the characters of the words that were asked for

    @property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.marks]


class Segment:
    """A safetensors file, mapped into memory so that a search reads only what it needs.

    An *analysis* is a distinct form with a lemma and a tag. Unless the segment is ``annotated``
    each form has one, with neither.
    """

    def __init__(self, content: bytes | mmap.mmap) -> None:
        start = 8 + int.from_bytes(content[:8], "little")
        header = json.loads(content[8:start])
        about = json.loads(header.pop("__metadata__")["varro"])
        self.keys: list[str] = about["keys"]  # one for each work
        self.language = LANGUAGES[about["language"]]
        self.form: Form = about["form"]
        self.annotated: bool = about["annotated"]
        arrays = {
            name: np.frombuffer(
                content, _TYPES[its["dtype"]], its["shape"][0], start + its["data_offsets"][0]
            )
            for name, its in header.items()
        }

        self.work_starts: Ints = arrays["work_starts"]  # among the words, as the next two are
        self.line_starts: Ints = arrays["line_starts"]
        self.unit_starts: Ints = arrays["unit_starts"]  # of verses, or of clauses of prose
        self.first_lines: Ints = arrays["first_lines"]  # of each work
        self.lines_before: Ints = arrays["lines_before"]  # each, where it is only a passage
        self._about_works = StringTable(arrays, "about_works")

        self.lines, self.refs = StringTable(arrays, "lines"), StringTable(arrays, "refs")
        self.metres = StringTable(arrays, "metres")
        self.line_metre: Array = arrays["line_metre"]

        self.analyses: Ints = arrays["analyses"]  # of each word, as the next four are
        self.pauses: Ints = arrays["pauses"]  # after it: 0, COMMA or STOP
        self.offsets: Array = arrays["offsets"]  # in ``lines``
        self.place_bits: Array = arrays["place_bits"]
        self.metrical_place: Ints = arrays["metrical_place"]  # of its first syllable, or -1

        self.form_of: Ints = arrays["form_of"]  # each analysis, as the next three are
        self.lemma_of: Ints = arrays["lemma_of"]
        self.tag_of: Array = arrays["tag_of"]
        self.posting_starts: Ints = arrays["posting_starts"]
        self.postings: Ints = arrays["postings"]  # the words, in the order of their analyses

        self.forms = Dictionary(arrays, "forms", self.language)
        self.lemmas = Dictionary(arrays, "lemmas", self.language)
        self.grammar_bits: Ints = arrays["grammar_bits"]  # of each tag
        self.form_hashes: Hashes = arrays["form_hashes"].view(np.uint64)

    @classmethod
    def open(cls, path: Path) -> "Segment | None":
        """None if the file has gone, or is damaged."""
        try:
            with path.open("rb") as file:
                return cls(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except (OSError, ValueError, KeyError):
            return None

    def about(self, work: int) -> Mapping[str, Any]:
        """A work's warnings, and what a signature records of its files and its models."""
        return json.loads(self._about_works[work])

    def hashes(self, words: Ints | slice = slice(None)) -> Hashes:
        """Of the words, folded, as ``text.runs`` hashes them."""
        return self.form_hashes[self.form_of[self.analyses[words]]]

    def work_of(self, words: Ints) -> Ints:
        return _row_of(self.work_starts, words)

    def line_of(self, words: Ints) -> Ints:
        return _row_of(self.line_starts, words)

    def unit_of(self, words: Ints) -> Ints:
        return _row_of(self.unit_starts, words)

    def excerpts(self, starts: Ints, stops: Ints, marked: Iterable[list[int]]) -> list[Excerpt]:
        """Stretches of words, with the punctuation at the ends of any line that they reach."""
        first, last = self.line_of(starts), self.line_of(stops - 1)
        opens, closes = starts == self.line_starts[first], stops == self.line_starts[last + 1]
        begins = np.where(opens, self.lines.starts[first], self.offsets[starts])
        following = self.offsets.take(stops, mode="clip")
        ends = np.where(closes, self.lines.starts[last + 1] - 1, following)
        columns = (column.tolist() for column in (begins, ends, opens, closes))
        return list(map(self._excerpt, *columns, marked))

    def _excerpt(
        self, begin: int, end: int, opens: bool, closes: bool, marked: list[int]
    ) -> Excerpt:
        text, marks = "" if opens else "… ", []
        limits = [begin, *map(self.offsets.item, marked), end]
        for number, piece in enumerate(map(self.lines.between, limits, limits[1:])):
            if number and (word := WORD.match(piece)):
                marks.append((len(text), len(text) + word.end()))
            text += piece.replace("\n", " / " if self.form == "verse" else " ")
        return Excerpt(text if closes else f"{text.rstrip()} …", marks)

    def contexts(self, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """The words to show around some: their whole verses, or a few words of prose."""
        if self.form == "verse":
            return self.unit_starts[self.unit_of(first)], self.unit_starts[self.unit_of(last) + 1]
        work = self.work_of(first)
        return (
            np.maximum(first - _CONTEXT, self.work_starts[work]),
            np.minimum(last + 1 + _CONTEXT, self.work_starts[work + 1]),
        )


def _row_of(starts: Ints, words: Ints) -> Ints:
    return np.searchsorted(starts, words.astype(starts.dtype), "right") - 1
