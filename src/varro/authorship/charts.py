"""The charts of an attribution."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from varro.authorship.evidence import Evidence
from varro.report import Chart, Table
from varro.report.blocks import Columns
from varro.report.charts import FOR

_COMPARED = 5
_PROBABILITY = {
    "field": "probability",
    "type": "quantitative",
    "scale": {"domain": [0, 1]},
    "axis": {"format": "%", "tickCount": 5},
}


def _threshold(axis: str, evidence: Evidence) -> dict[str, Any]:
    return {
        "data": {"values": [{"probability": evidence.panel.rules.name_above}]},
        "mark": {"type": "rule", "strokeDash": [4, 4]},
        "encoding": {axis: _PROBABILITY},
    }


def probability_chart(evidence: Evidence, candidates: Table) -> Chart:
    authors = list(candidates.columns["author"][:_COMPARED])
    probabilities = list(candidates.columns["probability"][:_COMPARED])
    bars = {
        "mark": {"type": "bar", "color": FOR},
        "encoding": {"x": _PROBABILITY, "y": {"field": "author", "sort": None, "title": None}},
    }
    data = {
        "author": [*authors, "anyone else"],
        "probability": [*probabilities, 1 - sum(probabilities)],
    }
    spec = {"width": 520, "height": {"step": 24}, "layer": [bars, _threshold("x", evidence)]}
    return Chart(
        "probabilities", spec, data, caption="Varro names an author only beyond the dashed line."
    )


def channel_chart(evidence: Evidence, candidates: Table) -> Chart:
    authors = list(candidates.columns["author"][:_COMPARED])
    channels = list(evidence.panel.weights.channels)
    data: Columns = {
        "author": np.repeat(authors, len(channels)),
        "channel": channels * len(authors),
        "score": evidence.whole.scores[list(map(evidence.authors.index, authors))].ravel(),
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


def window_chart(evidence: Evidence, windows: Table) -> Chart:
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
        {"width": 540, "layer": [points, _threshold("y", evidence)]},
        data,
        "Along the text",
    )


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
