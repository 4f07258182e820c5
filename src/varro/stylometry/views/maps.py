"""Texts as points on a plane: principal components, and multidimensional scaling."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from varro.report import Block, Chart, Table
from varro.stylometry.table import FeatureTable, z_scores
from varro.stylometry.texts import Item
from varro.stylometry.views.colours import Colours, groups_of
from varro.support.arrays import Floats

_SIZE = np.array([640, 480])
_NAMED_POINTS, _ARROWS, _FONT = 80, 12, 12


class Axes(NamedTuple):
    """The first two dimensions of a projection."""

    points: Floats
    shares: Floats  # of the variance

    @classmethod
    def of(cls, products: Floats) -> "Axes":
        """From the inner products of centred points. Each axis points to its farthest text."""
        variances, vectors = np.linalg.eigh(products)
        points = vectors[:, :-3:-1] * variances[:-3:-1].clip(0) ** 0.5
        points *= np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
        return cls(points.round(12), variances[:-3:-1].clip(0) / variances.clip(0).sum())

    def table(self, name: str, title: str, rows: Sequence[Item]) -> Table:
        columns = {"text": [row.name for row in rows], "group": groups_of(rows)}
        x, y = self.points.T
        return Table(name, {**columns, "x": x, "y": y}, title, terminal_rows=0, in_page=False)


def pca(table: FeatureTable) -> list[Block]:
    scores = z_scores(table.values)
    axes = Axes.of(scores @ scores.T)
    loadings = scores.T @ z_scores(axes.points) / (len(scores) - 1)
    order = np.argsort(-np.hypot(*loadings.T).round(9), kind="stable")
    features, (pc1, pc2) = [table.features[i] for i in order], loadings[order].T
    names = table.features if table.ranked else _in_words(table.features)
    arrows = {names[i]: loadings[i] for i in _telling(loadings)}
    title = "Principal components"
    caption = "Of the standardised features. An arrow points to where a feature is commoner."
    return [
        Chart("pca", *_scatter(axes, table.rows, "Component", arrows), title, caption),
        Table(
            "loadings",
            {"feature": features, "pc1": pc1, "pc2": pc2},
            "Loadings",
            "Each feature's correlation with the first two components, the strongest first.",
            {"pc1": "+.2f", "pc2": "+.2f"},
            terminal_rows=10,
        ),
        axes.table("pca", title, table.rows),
    ]


def mds(rows: Sequence[Item], distances: Floats) -> list[Block]:
    """Classical scaling, as R's cmdscale."""
    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    axes, title = Axes.of(-centred / 2), "Multidimensional scaling"
    caption = "The distances, as nearly as a plane can show them."
    chart = Chart("mds", *_scatter(axes, rows, "Dimension", {}), title, caption)
    return [chart, axes.table("mds", title, rows)]


def _in_words(features: Sequence[str]) -> list[str]:
    """Without underscores, or a first word that all share, such as their metre."""
    first, *others = {name.partition("_")[0] for name in features}
    shared = "" if others else f"{first}_"
    return [re.sub(r"\B_\B", " ", name.removeprefix(shared)) for name in features]


def _telling(loadings: Floats) -> list[int]:
    """The strongest feature in each direction of the compass."""
    strength = np.hypot(*loadings.T)
    bearing = np.round(np.arctan2(*loadings.T) / (2 * np.pi) * _ARROWS) % _ARROWS
    order = np.argsort(-strength.round(1), kind="stable")  # among equals, the commonest
    best = order[np.unique(bearing[order], return_index=True)[1]]
    strongest = np.argsort(-strength.round(2), kind="stable")[:3]
    return sorted(i for i in {*best, *strongest} if strength[i] >= strength.max() / 2)


def _scatter(
    axes: Axes, rows: Sequence[Item], axis: str, arrows: dict[str, Floats]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The specification and data of a map, on which both axes have the same scale."""
    colours = Colours(groups_of(rows))
    tips = np.array([*arrows.values()]).reshape(-1, 2) * np.abs(axes.points).max() * 0.7
    points = np.vstack([tips, axes.points])
    scale = 1.25 * (np.ptp(points, axis=0) / _SIZE).max()  # units a pixel
    low = (points.min(axis=0) + points.max(axis=0) - scale * _SIZE) / 2
    labels = [*arrows, *(_short_names(rows) if len(rows) <= _NAMED_POINTS else ())]
    places = np.full_like(points, np.nan)
    places[: len(labels)] = low + scale * _place(labels, (points - low) / scale, len(arrows))
    data = {
        "text": [*arrows, *(row.name for row in rows)],
        "group": [None] * len(arrows) + colours.groups,
        "label": labels + [None] * (len(points) - len(labels)),
        **dict(zip(("x", "y", "label_x", "label_y"), [*points.T, *places.T], strict=True)),
    }
    position = {
        name: {
            "field": name,
            "type": "quantitative",
            "scale": {"domain": [low[i], low[i] + scale * _SIZE[i]], "nice": False, "zero": False},
            "axis": {"title": f"{axis} {i + 1} ({axes.shares[i]:.0%})", "tickCount": 6},
        }
        for i, name in enumerate("xy")
    }
    layers = _layers(colours, crowded=len(rows) > _NAMED_POINTS)
    return {"width": _SIZE[0], "height": _SIZE[1], "encoding": position, "layer": layers}, data


def _layers(colours: Colours, crowded: bool) -> list[dict[str, Any]]:
    text, arrow = [{"filter": "isValid(datum.group)"}], [{"filter": "!isValid(datum.group)"}]
    label = {"x": {"field": "label_x"}, "y": {"field": "label_y"}, "text": {"field": "label"}}
    style = {"color": colours.colour(), "shape": colours.shape(), "tooltip": {"field": "text"}}
    return [
        {
            "transform": arrow,
            "mark": {"type": "rule", "color": "#8c8577"},
            "encoding": {"x2": {"datum": 0}, "y2": {"datum": 0}},
        },
        {
            "transform": text,
            "mark": {"type": "point", "filled": True, "size": 40 if crowded else 70},
            "encoding": style,
        },
        {
            "transform": text,
            "mark": {"type": "text", "fontSize": _FONT},
            "encoding": {**label, "color": colours.colour()},
        },
        {
            "transform": arrow,
            "mark": {"type": "text", "fontSize": _FONT + 1, "fontStyle": "italic"},
            "encoding": label,
        },
    ]


def _short_names(rows: Sequence[Item]) -> list[str]:
    """Without the author, whom the legend gives, as long as they stay distinct."""
    names = [row.name for row in rows]
    short = [
        row.name[max(row.name.find(row.work), 0) :] if row.author == row.group else row.name
        for row in rows
    ]
    unique = len({(row.group, name) for row, name in zip(rows, short, strict=True)}) == len(rows)
    return [re.sub(r"\.part\.|_", " ", name) for name in (short if unique else names)]


def _place(labels: Sequence[str], pixels: Floats, arrows: int) -> Floats:
    """The centre of each label, beside its point and over nothing else; NaN if there is no room."""
    # Centres and half sizes. A crowd of unnamed points may be written over.
    boxes = [np.array([*pixel, 4, 4]) for pixel in pixels[: len(labels)]]
    places = np.full((len(labels), 2), np.nan)
    sides = np.array([side for side in product((1, -1, 0), (0, 1, -1)) if any(side)])
    for i, label in enumerate(labels):
        half, taken = np.array([0.24 * _FONT * len(label), _FONT / 2]), np.array(boxes)
        outward = pixels[i] - pixels[arrows:].mean(axis=0)
        order = np.argsort(-sides @ outward / np.hypot(*sides.T)) if i < arrows else slice(None)
        options = pixels[i] + sides[order] * (half + 5)
        apart = np.abs(options[:, None] - taken[:, :2]) >= half + taken[:, 2:]
        inside = (half <= options) & (options <= _SIZE - half)
        free = apart.any(axis=2).all(axis=1) & inside.all(axis=1)
        if free.any() or i < arrows:
            places[i] = options[free.argmax()]
            boxes.append(np.append(places[i], half))
    return places
