"""Draws a tree, with its root on the left and its texts on the right."""

from collections.abc import Sequence
from typing import Any

from varro.report import Chart
from varro.stylometry.trees import Tree
from varro.stylometry.views.colours import Colours

_COLUMNS = ("x", "y", "x2", "y2", "group", "text", "support")


def dendrogram(tree: Tree, groups: Sequence[str], axis: str | None, **about: Any) -> Chart:
    """A branch has a group's colour as far as it holds only that group."""
    colours, count = Colours(groups, legend=False), len(tree.names)
    pitch = 18 if count <= 60 else 12 if count <= 200 else 8
    top = max(tree.heights) or 1
    x = {"field": "x", "type": "quantitative", "scale": {"domain": [top, 0], "nice": False}}
    y = {"field": "y", "type": "quantitative", "scale": {"domain": [count - 0.5, -0.5]}}
    ends = {"x2": {"field": "x2"}, "y2": {"field": "y2"}}
    colour = colours.colour()
    font = min(pitch, 13)
    name = {"type": "text", "align": "left", "dx": 5, "fontSize": font, "limit": 320}
    support = {"type": "text", "align": "right", "dx": -3, "dy": -0.35 * font, "fontSize": font - 3}
    spec = {
        "width": 400,
        "height": pitch * count,
        "encoding": {
            "x": {**x, "axis": axis and {"title": axis, "grid": False, "tickCount": 6}},
            "y": {**y, "axis": None},
        },
        "layer": [
            _layer("!isValid(datum.group) && isValid(datum.x2)", {"type": "rule"}, ends),
            _layer(
                "isValid(datum.group) && isValid(datum.x2)",
                {"type": "rule", "strokeWidth": 1.5},
                {**ends, "color": colour},
            ),
            _layer("isValid(datum.text)", name, {"text": {"field": "text"}, "color": colour}),
            _layer("isValid(datum.support)", support, {"text": {"field": "support"}}),
        ],
    }
    marks = _marks(tree, colours.groups)
    return Chart(spec=spec, data={c: [mark.get(c) for mark in marks] for c in _COLUMNS}, **about)


def _layer(test: str, mark: dict[str, Any], encoding: dict[str, Any]) -> dict[str, Any]:
    return {"transform": [{"filter": test}], "mark": {**mark, "aria": False}, "encoding": encoding}


def _marks(tree: Tree, groups: Sequence[str]) -> list[dict[str, Any]]:
    xs, pure = tree.heights, list[str | None](groups)
    ys = {row: float(place) for place, row in enumerate(tree.leaves()[-1])}
    marks: list[dict[str, Any]] = [
        {"x": 0, "y": y, "text": tree.names[row], "group": groups[row]} for row, y in ys.items()
    ]
    for node, (children, x, support) in enumerate(tree.forks, len(tree.names)):
        first, last = ys[children[0]], ys[children[-1]]
        ys[node] = (first + last) / 2
        pure.append(pure[children[0]] if len({pure[child] for child in children}) == 1 else None)
        marks.append({"x": x, "x2": x, "y": first, "y2": last, "group": pure[node]})
        marks += [
            {"x": x, "x2": xs[c], "y": ys[c], "y2": ys[c], "group": pure[c]} for c in children
        ]
        if support is not None and node < len(xs) - 1:
            marks.append({"x": x, "y": ys[node], "support": round(100 * support)})
    return marks
