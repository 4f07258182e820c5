"""How a classifier did on the texts that were held out, and what it relied on."""

from typing import Any, NamedTuple

import numpy as np

from varro.report import Block, Chart, Table
from varro.stylometry.table import FeatureTable, named_columns
from varro.support.arrays import Array, Flags, Floats, Ints

PERCENT = {"accuracy": ".1%", "support": ".0%"}
_BARS = 15


class Trial(NamedTuple):
    """Every labelled text's prediction by a classifier that never saw its fold."""

    truth: Array
    predicted: Array
    support: Floats
    folds: Ints

    @property
    def right(self) -> Flags:
        return self.truth == self.predicted

    def confusion(self) -> tuple[list[str], Ints]:
        """The counts have a row for each true class, and a column for each predicted."""
        classes = np.unique(self.truth)
        counts = np.zeros((len(classes), len(classes)), int)
        np.add.at(counts, tuple(np.searchsorted(classes, [self.truth, self.predicted])), 1)
        return classes.tolist(), counts

    def summary(self) -> dict[str, Any]:
        classes, counts = self.confusion()
        sizes = counts.sum(axis=1)
        return {
            "accuracy": float(self.right.mean()),
            "balanced_accuracy": float((counts.diagonal() / sizes).mean()),
            "baseline": float(sizes.max() / sizes.sum()),
            "texts": len(self.truth),
            "classes": classes,
        }

    def headline(self, method: str, groups: Ints) -> str:
        from scipy.special import betainc

        figures = self.summary()
        # A binomial test in which a group counts once, since its texts stand or fall together.
        trials = len(np.unique(groups))
        wins = figures["balanced_accuracy"] * trials
        by_luck = betainc(max(wins, 1e-9), trials - wins + 1, 1 / len(figures["classes"]))
        doubt = " Guessing could do as well on so few texts: do not rely on it."
        return (
            f"{figures['accuracy']:.1%} of {figures['texts']:,} held-out texts get their own label "
            f"({method}). The mean over the classes is {figures['balanced_accuracy']:.1%}; always "
            f"choosing the largest class would score {figures['baseline']:.1%}."
        ) + (doubt if by_luck > 0.05 else "")

    def fold_table(self) -> Table:
        sizes = np.bincount(self.folds)
        right = np.bincount(self.folds[self.right], minlength=len(sizes))
        numbers = np.arange(1, len(sizes) + 1)
        columns = {"fold": numbers, "texts": sizes, "right": right, "accuracy": right / sizes}
        return Table("folds", columns, "Folds", formats=PERCENT)

    def text_table(self, names: list[str]) -> Table:
        order = np.argsort(self.right, kind="stable")
        columns = {
            "text": np.array(names),
            "label": self.truth,
            "predicted": self.predicted,
            "support": self.support,
            "fold": self.folds + 1,
        }
        return Table(
            "held_out",
            {name: column[order] for name, column in columns.items()},
            "Each text when held out",
            "The mistakes come first.",
            PERCENT,
            terminal_rows=min(int((~self.right).sum()), 20),
        )


def confusion(trial: Trial) -> list[Block]:
    classes, counts = trial.confusion()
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
