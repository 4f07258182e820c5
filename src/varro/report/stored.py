"""A whole report as JSON's plain values, from which it can be rendered again in any format."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from varro.report.blocks import (
    AnnotatedLine,
    AnnotatedPassage,
    Block,
    Chart,
    Mark,
    Paragraph,
    Quotations,
    Table,
)
from varro.report.cells import plain
from varro.report.passages import MOST_LINES, clip
from varro.report.report import Report
from varro.support.progress import track

_PLAIN_BLOCKS: dict[str, Any] = {kind.__name__: kind for kind in (Paragraph, Table, Chart)}


def store(report: Report) -> dict[str, Any]:
    """Of an annotated passage, only the lines that a page could show are kept."""
    about = ("title", "headline", "summary", "signature", "warnings")
    return {
        **{name: plain(getattr(report, name)) for name in about},
        "blocks": [{"kind": type(block).__name__, **_store(block)} for block in report.blocks],
        "exports": {format: report.render(format) for format in report.exports},
    }


def restore(stored: Mapping[str, Any]) -> Report:
    exports = {format: partial(str, text) for format, text in stored["exports"].items()}
    blocks = [_restore(**block) for block in stored["blocks"]]
    return Report(**{**stored, "blocks": blocks, "exports": exports})


def store_line(line: AnnotatedLine) -> list[Any]:
    marks = [
        (int(start), int(end), above, below, after, round(clip(weight), 2) if weight else 0, *rest)
        for start, end, above, below, after, weight, *rest in line.marks
    ]
    return [marks, line.aside, None if line.weight is None else round(clip(line.weight), 2)]


def restore_line(stored: Sequence[Any]) -> AnnotatedLine:
    marks, aside, weight = stored
    return AnnotatedLine([Mark(*mark) for mark in marks], aside, weight)


def _store(block: Block) -> dict[str, Any]:
    if not isinstance(block, AnnotatedPassage):
        return {field.name: plain(getattr(block, field.name)) for field in fields(block)}
    shown = list(map(int, block.line_numbers[:MOST_LINES]))
    return {
        "passage": {name: plain(getattr(block.passage, name)) for name in Quotations._fields},
        "marks": [store_line(block.annotate(line)) for line in track(shown, "Marking the text")],
        "title": block.title,
        "caption": block.caption,
        "shown": plain(block.shown),
        "terminal_lines": block.terminal_lines,
    }


def _restore(kind: str, **stored: Any) -> Block:
    if kind in _PLAIN_BLOCKS:
        return _PLAIN_BLOCKS[kind](**stored)
    passage, marks = Quotations(**stored.pop("passage")), stored.pop("marks")
    kept = dict(zip(stored["shown"] or range(len(marks)), marks, strict=False))
    return AnnotatedPassage(
        passage, lambda line: restore_line(kept.get(line, [[], "", None])), **stored
    )
