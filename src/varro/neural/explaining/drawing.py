"""A map drawn over the verse: in the page, and as a figure for print."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from varro.neural.encoding.verse import Verse
from varro.neural.explaining.maps import Map
from varro.report import AnnotatedLine, AnnotatedPassage, Chart, Mark
from varro.report.charts import AGAINST, FOR
from varro.support.arrays import Floats
from varro.text import WORD

FIGURE_LINES = 64
LINE_HEIGHT = 19  # pixels
WORD_GAP = 0.08


class _Cell(NamedTuple):
    row: int
    ref: str
    start: float  # in the time of a short syllable
    stop: float
    syllable: str
    shade: float


def annotate(verse: Verse, drawn: Map, caption: str) -> AnnotatedPassage:
    total, shades = drawn.total, _shades(drawn)
    sums = np.bincount(verse.rows, total)
    bars = sums / (np.abs(sums).max() or 1)
    rows = {int(number): row for row, number in enumerate(verse.numbers)}

    def annotate_line(number: int) -> AnnotatedLine:
        if (row := rows.get(number)) is None:
            return AnnotatedLine(aside="not read")
        cells = range(verse.starts[row], verse.starts[row + 1])
        marks = [
            Mark(
                *span,
                above="x" if syllable.place[1] == "X" else "-" if syllable.long else "u",
                weight=float(shades[i]),
                tip=f"{syllable.token}: {total[i]:+.2g} (sound {drawn.sound[i]:+.2g}, "
                f"metre {drawn.metre[i]:+.2g})",
            )
            for i, syllable, span in zip(cells, verse.syllables(row), verse.spans(row), strict=True)
        ]
        return AnnotatedLine(marks, weight=float(bars[row]))

    return AnnotatedPassage(verse.passages[0], annotate_line, "The passage", caption)


def figure(verse: Verse, drawn: Map, caption: str) -> Chart:
    """Syllables are as wide as they are long, so that the feet stand under one another."""
    length = min(FIGURE_LINES, len(verse))
    sums = np.convolve(np.bincount(verse.rows, drawn.total), np.ones(length), "valid")
    first = int(sums.argmax())
    shades = _shades(drawn)
    cells = [cell for row in range(first, first + length) for cell in _cells(verse, row, shades)]
    across = {"type": "quantitative", "axis": None, "scale": {"domain": [0, 24], "nice": False}}
    spec = {
        "width": 680,
        "height": LINE_HEIGHT * length,
        "transform": [{"calculate": "(datum.start + datum.stop) / 2", "as": "middle"}],
        "encoding": {
            "y": {"field": "row", "type": "ordinal", "axis": None, "scale": {"paddingInner": 0.12}}
        },
        "layer": [
            {
                "mark": {"type": "rect", "opacity": 0.8},
                "encoding": {
                    "x": {"field": "start", **across},
                    "x2": {"field": "stop"},
                    "color": {
                        "field": "shade",
                        "type": "quantitative",
                        "scale": {
                            "domain": [-1, 0, 1],
                            "range": [AGAINST, "#f1efea", FOR],
                            "interpolate": "lab",
                        },
                        "legend": {
                            "title": None,
                            "orient": "bottom",
                            "values": [-1, 0, 1],
                            "labelExpr": "['against', 'neutral', 'for'][datum.value + 1]",
                        },
                    },
                },
            },
            {
                "mark": {"type": "text", "fontSize": 12},
                "encoding": {"x": {"field": "middle", **across}, "text": {"field": "syllable"}},
            },
            {
                "transform": [{"filter": "datum.start < 1"}],
                "mark": {"type": "text", "align": "right", "fontSize": 11, "x": -6},
                "encoding": {"text": {"field": "ref"}},
            },
        ],
    }
    title = "The map, foot by foot" + (", where it is strongest" if length < len(verse) else "")
    columns = dict(zip(_Cell._fields, zip(*cells, strict=True), strict=True))
    return Chart("map", spec, columns, title, caption)


def _cells(verse: Verse, row: int, shades: Floats) -> Iterator[_Cell]:
    """A word that has no syllable of its own, as a prodelided *est*, shares a neighbour's cell."""
    line = verse.line(row)
    cuts = [0, *(start for start, _ in verse.spans(row)[1:]), len(line)]
    for i, syllable in enumerate(verse.syllables(row)):
        start = 4 * (int(syllable.place[0]) - 1) + {"A": 0, "c": 3}.get(syllable.place[1], 2)
        yield _Cell(
            row,
            verse.ref(row),
            start + WORD_GAP * (syllable.index == 0),
            start + 1 + syllable.long - WORD_GAP * syllable.ends_word,
            " ".join(WORD.findall(line[cuts[i] : cuts[i + 1]])),
            shades[verse.starts[row] + i],
        )


def _shades(drawn: Map) -> Floats:
    """From -1 to 1. The top hundredth are all at full strength, lest one name outshine all."""
    total = drawn.total
    return np.clip(total / (np.percentile(np.abs(total), 99) or 1), -1, 1)
