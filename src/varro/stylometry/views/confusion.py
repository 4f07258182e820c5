"""How a classifier did: what it took each class for, and what it relied on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from varro.report import Block, Chart, Table
from varro.stylometry.table import FeatureTable, named_columns
from varro.support.arrays import Array, Floats

_BARS = 15


def confusion(classes: Sequence[str], counts: NDArray[np.int64]) -> list[Block]:
    """``counts`` has a row for each true class, and a column for each predicted."""
    true, predicted = np.indices(counts.shape).reshape(2, -1)
    data = {
        "true": [classes[i] for i in true],
        "predicted": [classes[i] for i in predicted],
        "texts": counts.ravel(),
        "share": (counts / counts.sum(axis=1, keepdims=True)).ravel(),
    }
    side = min(70, 560 // len(classes))
    upright = side > 6 * max(map(len, classes))
    axis = {"type": "nominal", "sort": None}
    scale = {"domain": [0, 1], "range": ["#f7f5f0", "#08519c"]}
    shade = {"field": "share", "type": "quantitative", "scale": scale, "legend": None}
    ink = {"condition": {"test": "datum.share > 0.5", "value": "white"}, "value": "black"}
    spec = {
        "width": {"step": max(side, 14)},
        "height": {"step": max(side, 14)},
        "encoding": {
            "y": {**axis, "field": "true", "title": "Labelled"},
            "x": {
                **axis,
                "field": "predicted",
                "axis": {"title": "Taken for", "labelAngle": 0 if upright else -45},
            },
        },
        "layer": [
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"color": shade}},
            {
                "transform": [{"filter": "datum.texts > 0"}],
                "mark": {"type": "text", "fontSize": 13 if side > 24 else 9},
                "encoding": {"text": {"field": "texts"}, "color": ink},
            },
        ],
    }
    title, caption = "Confusion matrix", "Held-out texts: a row is a label, a column a prediction."
    columns = named_columns("label", classes, classes, counts.T)
    return [
        Chart("confusion", spec, data, title, caption),
        Table("confusion", columns, title, caption, in_page=False),
    ]


def importances(table: FeatureTable, labels: Array, weights: Floats) -> list[Block]:
    classes = np.unique(labels)
    means = np.array([table.values[labels == label].mean(axis=0) for label in classes])
    order = np.argsort(-weights, kind="stable")
    columns: dict[str, Any] = {
        "feature": [table.features[i] for i in order],
        "importance": weights[order],
        "highest_in": classes[means.argmax(axis=0)[order]].tolist(),
    }
    spec = {
        "width": 400,
        "mark": "bar",
        "encoding": {
            "y": {"field": "feature", "type": "nominal", "sort": None, "title": None},
            "x": {"field": "importance", "type": "quantitative", "title": "Importance"},
            "color": {"field": "highest_in", "type": "nominal", "title": "Highest in"},
        },
    }
    top = {name: column[:_BARS] for name, column in columns.items()}
    caption = "From all the labelled texts. Features that vary together share their importance."
    return [
        Chart("importances", spec, top, "What separates the classes"),
        Table("importances", columns, "Importances", caption, {"importance": ".3f"}, 10),
    ]
