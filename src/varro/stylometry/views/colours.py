"""One colour and one shape for each author or label, in every chart of a report."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from varro.report.charts import PALETTE
from varro.stylometry.texts import Entry

_OTHERS = "others"
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")


def groups_of(rows: Sequence[Entry]) -> list[str]:
    """Each row's label or author or, where all have the same, its work."""
    groups = [row.group for row in rows]
    return groups if len(set(groups)) > 1 else [row.work for row in rows]


class Colours:
    def __init__(self, groups: Sequence[str]) -> None:
        commonest = {group for group, _ in Counter(groups).most_common(len(PALETTE))}
        self.named = [group for group in dict.fromkeys(groups) if group in commonest]
        self.groups = [group if group in commonest else _OTHERS for group in groups]

    def colour(self, legend: bool = True) -> dict[str, Any]:
        return self._channel([*PALETTE[: len(self.named)], "#a9a49a"], legend)

    def shape(self) -> dict[str, Any]:
        return self._channel([*(_SHAPES * 2)[: len(self.named)], "circle"], True)

    def _channel(self, values: list[str], legend: bool) -> dict[str, Any]:
        domain = list(dict.fromkeys([*self.named, *self.groups]))
        return {
            "field": "group",
            "type": "nominal",
            "scale": {"domain": domain, "range": values[: len(domain)]},
            "legend": {"title": None, "orient": "bottom", "columns": 4} if legend else None,
        }
