"""Craig's Zeta: the words that one group of texts keeps using and the other avoids."""

from typing import Any

import numpy as np

from varro.report import Chart, Table
from varro.stylometry.study import Finding
from varro.stylometry.table import FeatureTable
from varro.stylometry.views.colours import Colours
from varro.support.arrays import Flags, Floats

_SHUFFLES, _SHOWN = 200, 20


def zeta(table: FeatureTable, size: int, seed: int) -> Finding:
    """The rows are segments of two groups. Other features than words count above their median."""
    groups = [row.group for row in table.rows]
    first, second = dict.fromkeys(groups)
    in_first = np.array(groups) == first
    threshold = 0 if table.ranked else np.median(table.values, axis=0)
    present = (table.values > threshold).astype(float)
    shares = present[in_first].mean(axis=0), present[~in_first].mean(axis=0)
    scores, chance = shares[0] - shares[1], _chance(present, in_first, seed)
    order = np.argsort(-np.abs(scores).round(9), kind="stable")
    columns: dict[str, Any] = {
        "feature": [table.features[i] for i in order],
        "favours": [first if scores[i] > 0 else second if scores[i] else None for i in order],
        "zeta": scores[order],
        "first": shares[0][order],
        "second": shares[1][order],
        "beyond_chance": np.abs(scores[order]) > chance + 1e-9,
    }
    markers = [
        f"{group} prefers {', '.join(words)}."
        for group in (first, second)
        if (words := _markers(columns, group)[:5])
    ]
    caption = (
        f"The share of {in_first.sum():,} segments of {first} (first) and of {(~in_first).sum():,} "
        f"of {second} (second), {size:,} words each, in which the feature "
        f"{'occurs' if table.ranked else 'is above its median'}. Zeta is the difference. With the "
        f"segments shuffled, the largest Zeta passes {chance:.2f} one time in twenty."
    )
    formats = {"zeta": "+.2f", "first": ".0%", "second": ".0%"}
    return Finding(
        " ".join(markers) or f"No feature separates {first} from {second} more than chance would.",
        {"groups": [first, second], "markers": int(columns["beyond_chance"].sum())},
        [_chart(columns, first, second), Table("zeta", columns, "Zeta", caption, formats)],
    )


def _chance(present: Floats, in_first: Flags, seed: int) -> float:
    weights = np.where(in_first, 1 / in_first.sum(), -1 / (~in_first).sum())
    shuffled = np.random.default_rng(seed).permuted(np.tile(weights, (_SHUFFLES, 1)), axis=1)
    return float(np.quantile(np.abs(shuffled @ present).max(axis=1), 0.95))


def _markers(columns: dict[str, Any], group: str) -> list[str]:
    rows = zip(columns["feature"], columns["favours"], columns["beyond_chance"], strict=True)
    return [feature for feature, favours, sure in rows if sure and favours == group]


def _chart(columns: dict[str, Any], first: str, second: str) -> Chart:
    scores = columns["zeta"]
    shown = [*np.flatnonzero(scores > 0)[:_SHOWN], *np.flatnonzero(scores < 0)[:_SHOWN][::-1]]
    data = {name: [column[i] for i in shown] for name, column in columns.items()}
    spec = {
        "width": 480,
        "height": {"step": 16},
        "mark": "bar",
        "encoding": {
            "y": {"field": "feature", "type": "nominal", "sort": None, "title": None},
            "x": {
                "field": "zeta",
                "type": "quantitative",
                "title": "Zeta",
                "scale": {"domain": [-1, 1]},
            },
            "color": {**Colours([first, second]).colour(), "field": "favours"},
            "opacity": {"condition": {"test": "datum.beyond_chance", "value": 1}, "value": 0.35},
        },
    }
    return Chart("zeta", spec, data, "The markers of each side", "A pale bar could be chance.")
