"""Rolling classification (Eder 2016): which candidate each window of a text is nearest."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from varro.report import Chart, Table
from varro.stylometry.distances import Distance
from varro.stylometry.samples import Sample
from varro.stylometry.study import Finding
from varro.stylometry.table import FeatureTable, named_columns
from varro.stylometry.views.colours import Colours
from varro.support.arrays import Floats


def rolling(table: FeatureTable, windows: Sequence[Sample], distance: Distance) -> Finding:
    """The table's rows are samples of the candidates, then the windows."""
    known = slice(-len(windows))
    groups = np.array([row.group for row in table.rows[known]])
    candidates = list(dict.fromkeys(groups.tolist()))
    scaled = distance.scale(table, known)
    # Each window is set against single samples of its own size, so that a candidate gains
    # nothing from having more text.
    pairs = distance.between(scaled[-len(windows) :], scaled[known])
    distances = np.column_stack([np.median(pairs[:, groups == c], axis=1) for c in candidates])
    nearest = [candidates[i] for i in distances.argmin(axis=1)]
    best, second = np.sort(distances, axis=1)[:, :2].T
    starts, ends = zip(*(window.refs for window in windows), strict=True)
    own = [ends, nearest, second - best, *distances.T]
    columns = named_columns("start", starts, ["end", "nearest", "margin", *candidates], own)
    wins = dict(Counter(nearest).most_common())
    tally = ", ".join(f"{count:,} nearest {name}" for name, count in wins.items())
    caption = (
        f"The median {distance.title} from each window to a candidate's samples. The margin is the "
        "lead of the nearest over the next."
    )
    return Finding(
        f"Windows of {windows[0].text.name}: {tally}. Some candidate is always nearest, even if "
        "none wrote the text; `varro verify` tests an author.",
        {"windows": len(windows), "nearest": wins},
        [
            _chart(distances, candidates, starts, distance.title),
            Table("windows", columns, "Windows", caption),
        ],
    )


def _chart(distances: Floats, candidates: list[str], starts: Sequence[str], title: str) -> Chart:
    count, colours = len(starts), Colours(candidates)
    window, candidate = np.indices(distances.shape).reshape(2, -1)
    ticks = max(640 // (8 * max(map(len, starts)) + 24), 2)
    is_tick = (window % -(-count // ticks) == 0) & (candidate == 0)
    data = {
        "window": window,
        "candidate": candidate,
        "group": [colours.groups[i] for i in candidate],
        "distance": distances.ravel(),
        "nearest": candidate == distances.argmin(axis=1)[window],
        "start": [starts[i] if tick else None for i, tick in zip(window, is_tick, strict=True)],
    }
    scale = {"domain": [-0.5, count - 0.5], "nice": False}
    x = {"field": "window", "type": "quantitative", "scale": scale, "axis": None}
    y = {"field": "distance", "type": "quantitative", "scale": {"zero": False}, "title": title}
    strip = {"type": "rule", "y": -26, "y2": -8, "strokeWidth": 640 / count + 0.5}
    under: dict[str, Any] = {"transform": [{"filter": "isValid(datum.start)"}]}
    layers = [
        {
            "mark": {"type": "line", "point": count < 20, "strokeWidth": 1.5},
            "encoding": {"y": y, "color": colours.colour(), "detail": {"field": "candidate"}},
        },
        {
            "transform": [{"filter": "datum.nearest"}],
            "mark": strip,
            "encoding": {"color": colours.colour()},
        },
        under | {"mark": {"type": "rule", "y": 280, "y2": 286}},
        under | {"mark": {"type": "text", "y": 296}, "encoding": {"text": {"field": "start"}}},
    ]
    spec = {"width": 640, "height": 280, "encoding": {"x": x}, "layer": layers}
    spec["config"] = {"legend": {"offset": 40}}  # clear of the citations
    caption = "Lower is nearer. The band shows the nearest; citations mark where windows begin."
    return Chart("rolling", spec, data, "Along the text", caption)
