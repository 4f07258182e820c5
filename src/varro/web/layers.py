"""Layers of the text: one analysis's marks for every line, stored a line of JSON each."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from varro.errors import VarroError
from varro.readers import load
from varro.report import AnnotatedLine, AnnotatedPassage, Mark, Report, Table
from varro.report.blocks import Lines
from varro.report.cells import plain, records
from varro.report.passages import MOST_LINES
from varro.report.stored import store_line
from varro.support.atomic import write_atomically
from varro.support.progress import track
from varro.text import WORD, Passage
from varro.web.files import encode_json, write_json
from varro.web.forms import function_of

LAYERS = {  # and the commands whose options they take
    "text": "read",
    "metre": "scan",
    "grammar": "tag",
    "surprise": "surprise",
    "evidence": "attribute",
}
_SHADING, _FAINTEST = ("surprise", "evidence"), 0.05
_NOT_SPACE = re.compile(r"\S")
Annotate = Callable[[int], AnnotatedLine]


def make_layer(name: str, text: str, options: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Writes ``layer.json``, which describes the layer, and ``lines.jsonl``."""
    own = {key: options.pop(key) for key in ("candidates", "reference") if key in options}
    passage = load(text, **options)
    if name == "surprise":  # which, unlike the command, scores a short text too
        from varro.surprisal import strangest

        report = strangest(passage, every_line=True, **own)
    else:
        report = function_of(LAYERS[name])(passage, **own)
    shown = passage[:MOST_LINES]
    about: dict[str, Any] = {"headline": report.headline, "warnings": report.warnings}
    if name == "text":
        about |= {"name": passage.name, "author": passage.work.author, "total": len(passage)}
        about |= {"language": passage.language, "form": passage.form}
        about |= {"refs": shown.refs, "lines": shown.lines}
    else:
        about["summary"] = plain(report.summary)
        write_atomically(folder / "lines.jsonl", _rows(name, report, shown))
    write_json(folder / "layer.json", about)
    return {"title": passage.name}


def _rows(name: str, report: Report, passage: Passage) -> Iterator[bytes]:
    if not (blocks := report.select(AnnotatedPassage)):
        raise VarroError(report.headline)
    marked, annotate = blocks[0].passage, blocks[0].annotate
    tables = [table for table in report.select(Table) if table.name in ("lines", "surprise")]
    facts = records({k: c[:MOST_LINES] for k, c in tables[0].columns.items()}) if tables else []
    if marked.lines[:MOST_LINES] != passage.lines:
        annotate, facts = _recut(marked, annotate, passage), []
    for line in track(range(len(passage)), "Marking the text"):
        marks, aside, weight = annotate(line)
        if name == "evidence":
            marks, aside = _by_word(passage.lines[line], marks), ""
        marks = sorted(m for m in marks if abs(m.weight) >= _FAINTEST or name not in _SHADING)
        fact = {k: v for k, v in facts[line].items() if k not in ("ref", "text")} if facts else {}
        yield encode_json([store_line(AnnotatedLine(marks, aside, weight)), fact]) + b"\n"


def _by_word(text: str, marks: Sequence[Mark]) -> list[Mark]:
    """The evidence alone, without the scansion that a report sets with it."""
    words = [word.span() for word in WORD.finditer(text)]
    weights = {bisect_right(words, mark.start, key=itemgetter(1)): mark.weight for mark in marks}
    return [Mark(*words[word], weight=weight) for word, weight in weights.items()]


class _Unspaced(NamedTuple):
    """A text without its spaces, which is the same however it is cut into lines."""

    string: str
    starts: Any  # of each line in the string

    @classmethod
    def of(cls, text: Lines) -> "_Unspaced":
        lines = ["".join(line.split()) for line in text.lines]
        return cls("".join(lines), np.cumsum([0, *map(len, lines)]))


def _recut(marked: Lines, annotate: Annotate, passage: Passage) -> Annotate:
    """Marks on sentences, moved to the sections of the passage that those sentences cover."""
    source, target = _Unspaced.of(marked), _Unspaced.of(passage)
    offset = source.string.find(target.string.strip(".,;:·!?"))
    if offset < 0:
        raise VarroError("This layer does not fit the text as it was read.")
    offset -= len(target.string) - len(target.string.lstrip(".,;:·!?"))

    def moved(sentence: int, start: int, places: list[int]) -> Iterator[Mark]:
        letters = _NOT_SPACE.finditer(marked.lines[sentence])
        at = {found.start(): i for i, found in enumerate(letters, source.starts[sentence] - start)}
        for mark in annotate(sentence).marks:
            first, last = at.get(mark.start, -1), at.get(mark.end - 1, -1)
            if 0 <= first <= last < len(places):
                yield mark._replace(start=places[first], end=places[last] + 1)

    def annotate_section(line: int) -> AnnotatedLine:
        start, stop = target.starts[line : line + 2] + offset
        first, past = np.searchsorted(source.starts[:-1], [start + 1, stop])
        places = [found.start() for found in _NOT_SPACE.finditer(passage.lines[line])]
        sentences = range(max(first - 1, 0), past)
        return AnnotatedLine(list(chain(*(moved(i, start, places) for i in sentences))))

    return annotate_section
