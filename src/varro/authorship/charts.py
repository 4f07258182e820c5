"""The charts of an attribution."""

import json
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from varro.authorship.evidence import Evidence
from varro.report import Chart, Table
from varro.report.blocks import Columns
from varro.report.charts import FOR

GREY = "#b9b2a5"
_COMPARED = 5
_PROBABILITY = {
    "field": "probability",
    "type": "quantitative",
    "scale": {"domain": [0, 1]},
    "axis": {"format": "%", "tickCount": 5},
}


def _threshold(axis: str, probability: float) -> dict[str, Any]:
    return {
        "data": {"values": [{"probability": probability}]},
        "mark": {"type": "rule", "strokeDash": [4, 4]},
        "encoding": {axis: _PROBABILITY},
    }


def probability_chart(candidates: Table, threshold: float) -> Chart:
    authors = list(candidates.columns["author"][:_COMPARED])
    probabilities = list(candidates.columns["probability"][:_COMPARED])
    is_candidate = "datum.author != 'anyone else'"
    colour = {"condition": {"test": is_candidate, "value": FOR}, "value": GREY}
    bars = {
        "mark": "bar",
        "encoding": {
            "color": colour,
            "x": _PROBABILITY,
            "y": {"field": "author", "sort": None, "title": None},
        },
    }
    data = {
        "author": [*authors, "anyone else"],
        "probability": [*probabilities, 1 - sum(probabilities)],
    }
    spec = {"width": 520, "height": {"step": 24}, "layer": [bars, _threshold("x", threshold)]}
    return Chart(
        "probabilities",
        spec,
        data,
        caption="Varro names an author only if his bar passes the dashed line.",
    )


def channel_chart(evidence: Evidence) -> Chart:
    authors, channels = evidence.ranking[:_COMPARED], evidence.panel.weights.channels
    scores = evidence.whole.scores.channels[list(map(evidence.authors.index, authors))]
    data: Columns = {
        "author": np.repeat(authors, len(channels)),
        "channel": list(channels) * len(authors),
        "score": scores.ravel(),
    }
    spec = {
        "width": 520 // len(channels) - 12,
        "height": {"step": 22},
        "mark": {"type": "bar", "color": FOR},
        "encoding": {
            "column": {"field": "channel", "sort": channels, "title": None, "spacing": 14},
            "x": {
                "field": "score",
                "type": "quantitative",
                "title": None,
                "axis": {"tickCount": 3},
            },
            "y": {"field": "author", "sort": authors, "title": None},
        },
    }
    return Chart("channels", spec, data, caption="The nearest candidates' scores in each channel.")


def window_chart(windows: Table, threshold: float) -> Chart:
    data: Columns = {
        "probability": windows.columns["probability"],
        "window": np.arange(windows.row_count),
        "verdict": [verdict or "no one named" for verdict in windows.columns["verdict"]],
    }
    points = {
        "mark": {"type": "point", "filled": True, "size": 50, "opacity": 1},
        "encoding": {
            "x": citation_axis(windows.columns["start"]),
            "y": _PROBABILITY | {"title": "probability of the nearest"},
            "color": {"field": "verdict", "title": None},
            "shape": {"field": "verdict", "title": None},
        },
    }
    return Chart(
        "windows",
        {"width": 540, "layer": [points, _threshold("y", threshold)]},
        data,
        "Along the text",
    )


def change_chart(evidence: Evidence) -> Chart:
    """The scores of each part's nearest author, step by step, with a line at each change."""
    authors = list(dict.fromkeys(part.nearest for part in evidence.parts))
    (scores, sizes), steps = evidence.scores(evidence.steps), evidence.steps
    own = scores.total[:, list(map(evidence.authors.index, authors))]
    data: Columns = {
        "step": np.repeat(np.arange(len(sizes)), len(authors)),
        "author": authors * len(sizes),
        "score": np.where(sizes[:, None] > sizes.max() / 3, own, np.nan).ravel(),
    }
    x = citation_axis(evidence.cite(list(pairwise(steps)))["start"]) | {
        "field": "step",
        "title": None,
    }
    lines = {
        "mark": {"type": "line", "point": True},
        "encoding": {
            "x": x,
            "y": {"field": "score", "type": "quantitative"},
            "color": {"field": "author", "type": "nominal", "title": None, "sort": authors},
        },
    }
    changes = np.interp([part.start for part in evidence.parts[1:]], steps, range(len(steps))) - 0.5
    rules = {
        "data": {"values": [{"step": step} for step in changes.tolist()]},
        "mark": {"type": "rule", "strokeDash": [4, 4]},
        "encoding": {"x": x},
    }
    caption = "An author's own text scores nearly 1, and others' 0. The dashed line is the change."
    spec = {"width": 540, "layer": [lines, rules]}
    return Chart("change", spec, data, "Where the style changes", caption)


def citation_axis(starts: Iterable[str]) -> dict[str, Any]:
    """An axis of the field ``window``, a count from 0, labelled with some windows' citations."""
    numbered = list(enumerate(starts))
    shown = dict(numbered[:: len(numbered) // 10 + 1])
    axis = {"values": list(shown), "labelExpr": f"{json.dumps(shown)}[datum.value]", "grid": False}
    scale = {"nice": False, "padding": 12}
    return {
        "field": "window",
        "type": "quantitative",
        "title": "window from",
        "axis": axis,
        "scale": scale,
    }
