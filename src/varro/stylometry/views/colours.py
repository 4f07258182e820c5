"""One colour and one shape for each author or label, in every chart of a report."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from varro.report.charts import PALETTE
from varro.stylometry.texts import Item

_OTHERS = "others"
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")


def groups_of(rows: Sequence[Item]) -> list[str]:
    """Each row's label or author or, where all have the same, its work."""
    groups = [row.group for row in rows]
    return groups if len(set(groups)) > 1 else [row.work for row in rows]


class Colours:
    """With a legend, groups beyond the palette share one grey. Without, the colours repeat."""

    def __init__(self, groups: Sequence[str], legend: bool = True) -> None:
        commonest = dict(Counter(groups).most_common(len(PALETTE) if legend else None))
        self.named = [group for group in dict.fromkeys(groups) if group in commonest]
        self.groups = [group if group in commonest else _OTHERS for group in groups]
        self.legend = {"title": None, "orient": "bottom", "columns": 4} if legend else None

    def colour(self) -> dict[str, Any]:
        return self._channel(PALETTE, "#c4bfb5")

    def shape(self) -> dict[str, Any]:
        return self._channel(_SHAPES, "circle")

    def _channel(self, styles: Sequence[str], plain: str) -> dict[str, Any]:
        domain = list(dict.fromkeys([*self.named, *self.groups]))
        values = [*islice(cycle(styles), len(self.named)), plain]
        return {
            "field": "group",
            "type": "nominal",
            "scale": {"domain": domain, "range": values[: len(domain)]},
            "legend": self.legend,
        }
