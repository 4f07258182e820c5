"""What was counted as one feature, each occurrence in its context."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from varro.features.measures import Hits
from varro.report import Table
from varro.stylometry.texts import Text

_CONTEXT = 36  # characters


def concordance(found: Sequence[tuple[Text, Hits]], feature: str) -> Table:
    headings = ("text", "ref", "before", "counted", "after", "weight")
    rows = [row for text, hits in found for row in _rows(text, hits)]
    columns = {heading: [row[i] for row in rows] for i, heading in enumerate(headings)}
    hidden = {"text"} if len(found) == 1 else set()
    caption = "The weight is what each adds to the count, such as its length."
    if all(weight == 1 for weight in columns["weight"]):
        caption, hidden = "", hidden | {"weight"}
    if max(map(len, columns["counted"]), default=0) > _CONTEXT:  # clauses are their own context
        hidden |= {"before", "after"}
    shown = [heading for heading in headings if heading not in hidden]
    title = f"Counted as {feature}"
    return Table("occurrences", columns, title, caption, terminal_rows=100, shown=shown)


def _rows(text: Text, hits: Hits) -> Iterable[tuple[Any, ...]]:
    passage = text.passage
    string = passage.string
    line_break = " / " if passage.form == "verse" else " "
    line_ends = np.cumsum([len(line) + 1 for line in passage.lines])
    lines = np.searchsorted(line_ends, hits.starts, "right")
    for start, end, weight, line in sorted(zip(*(a.tolist() for a in (*hits, lines)), strict=True)):
        before, after = string[max(start - _CONTEXT, 0) : start], string[end : end + _CONTEXT]
        # Neither side may stop in the middle of a word.
        before = before.partition(" ")[2] if start > _CONTEXT else before
        after = after.rpartition(" ")[0] if end + _CONTEXT < len(string) else after
        parts = (
            part.replace("\n", line_break).strip() for part in (before, string[start:end], after)
        )
        yield text.name, passage.refs[line], *parts, weight
