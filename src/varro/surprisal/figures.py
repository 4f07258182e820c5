"""A study's chart, and its lines shaded letter by letter."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from varro.report import AnnotatedLine, AnnotatedPassage, Chart, Mark
from varro.report.charts import FOR, PALETTE
from varro.support.arrays import Ints
from varro.surprisal.study import Study
from varro.surprisal.units import unit_of
from varro.text.ragged import changes, stretches
from varro.text.words import BRACKETS

_LETTER = re.compile(rf"[^\u0300-\u036f{re.escape(BRACKETS)}][\u0300-\u036f]*")
_UNSHADED_BITS, _DARKEST_BITS = 3, 12
_MOST_LABELS, _RUNS_SHOWN = 30, 5


def shaded_text(study: Study, top: Ints | None) -> AnnotatedPassage:
    """The ``top`` lines, or else all."""
    if top is None:
        return _shaded(study, np.arange(study.shown.start, study.shown.stop), "The text", None)
    block = _shaded(study, top, f"The most unexpected {unit_of(study.text)}s", None)
    marked = {line: block.annotate(line) for line in block.line_numbers}
    return replace(block, annotate=marked.__getitem__)  # so that the study's memory is freed


def shaded_runs(study: Study) -> Iterator[AnnotatedPassage]:
    if strongest := sorted(study.significant_runs, key=lambda run: run.p_text)[:_RUNS_SHOWN]:
        bounds = np.array([run[:2] for run in strongest])
        starts, stops = bounds.clip(study.shown.start, study.shown.stop).T
        yield _shaded(study, stretches(starts, stops - starts), "The runs that stand out", 0)


def _shaded(study: Study, lines: Ints, title: str, terminal_lines: int | None) -> AnnotatedPassage:
    """These lines of the study, with each letter as dark as it is unexpected."""

    def annotate(line_of_text: int) -> AnnotatedLine:
        line = study.shown.start + line_of_text
        if np.isnan(bits := study.bits_per_char[line]):
            return AnnotatedLine()
        adjusted = "" if study.at_large else f", adjusted {study.adjusted[line]:+.2f}"
        return AnnotatedLine(list(_marks(study, line)), f"{bits:.2f} bits{adjusted}")

    caption = "The darker a letter or a space, the less the model expected it."
    shown = (lines - study.shown.start).tolist()
    return AnnotatedPassage(study.text, annotate, title, caption, shown, terminal_lines)


def _marks(study: Study, line: int) -> Iterator[Mark]:
    letters, text, end = study.letters, study.lines[line], 0
    for word in range(*letters.word_starts[line : line + 2]):
        spelling = letters.spellings[letters.spelling_ids[word]]
        start = text.index(spelling, end)
        end = start + len(spelling)
        bits = study.bits[letters.letter_starts[word] : letters.letter_starts[word + 1]]
        spans = [letter.span() for letter in _LETTER.finditer(text, start, end)]
        if len(spans) == len(bits) - 1:
            yield from map(_mark, spans, bits)
        else:  # a ligature or the like: the letters written are not the letters scored
            yield _mark((start, end), bits[:-1].mean())
        if text[end : end + 1] == " ":
            yield _mark((end, end + 1), bits[-1])


def _mark(span: tuple[int, int], bits: float) -> Mark:
    weight = (bits - _UNSHADED_BITS) / (_DARKEST_BITS - _UNSHADED_BITS)
    return Mark(*span, weight=max(weight, 0), tip=f"{bits:.1f} bits")


def whole_text_chart(study: Study) -> Chart:
    """Every line's score, book by book."""
    kind, names, of_line = study.own_folds
    offset, size = study.shown.start, len(study.text)
    book = of_line[offset - study.own.start :][:size]
    starts = np.flatnonzero(changes(book))
    if kind == "book" and len(starts) > 1:
        places = (starts + np.append(starts[1:], size)) / 2
        labels = [names[number] for number in book[starts]]
    else:
        places = np.unique(np.linspace(0, size - 1, 8).astype(int))
        labels, book = [study.text.refs[line] for line in places], np.zeros_like(book)
    x = {"type": "quantitative", "scale": {"domain": [-1, size], "nice": False}, "axis": None}
    runs = study.significant_runs
    bands = [{"x": max(r.start - offset, 0), "x2": min(r.stop - offset, size)} for r in runs]
    ticks = [{"x": place, "label": label[:12]} for place, label in zip(places, labels, strict=True)]
    layers = [
        {
            "data": {"values": bands},
            "mark": {"type": "rect", "color": FOR, "stroke": FOR, "opacity": 0.4, "strokeWidth": 1},
            "encoding": {"x": {"field": "x", **x}, "x2": {"field": "x2"}},
        },
        _points(x, size),
        {
            "data": {"values": ticks[:: -(-len(ticks) // _MOST_LABELS)]},
            "mark": {"type": "text", "y": "height", "dy": 12},
            "encoding": {"x": {"field": "x", **x}, "text": {"field": "label"}},
        },
    ]
    return Chart(
        "surprise",
        {"width": 820, "height": 320, "layer": layers},
        {
            "x": np.arange(size),
            "odd": book % 2,
            "ref": study.text.refs,
            "text": [line if len(line) <= 300 else f"{line[:300]}…" for line in study.text.lines],
            "bits": study.bits_per_char[study.shown].round(2),
        },
        "From beginning to end",
        "Point at a dot to read its text."
        + (" Orange bands are significant runs." if bands else ""),
    )


def _points(x: dict[str, Any], count: int) -> dict[str, Any]:
    y = {"type": "quantitative", "title": "bits per character", "scale": {"zero": False}}
    colours = {"domain": [0, 1], "range": [PALETTE[0], PALETTE[6]]}
    return {
        "mark": {
            "type": "circle",
            "size": 12 if count > 2000 else 36,
            "opacity": 0.6,
            "aria": False,
        },
        "encoding": {
            "x": {"field": "x", **x},
            "y": {"field": "bits", **y},
            "color": {"field": "odd", "type": "nominal", "scale": colours, "legend": None},
            "tooltip": [{"field": "ref"}, {"field": "text"}, {"field": "bits"}],
        },
    }
