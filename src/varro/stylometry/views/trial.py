"""How a classifier did on the texts that were held out."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.report import Table
from varro.support.arrays import Array, Flags, Floats

PERCENT = {"accuracy": ".1%", "support": ".0%"}


class Trial(NamedTuple):
    """Every labelled text's prediction by a classifier that never saw its fold."""

    truth: Array
    predicted: Array
    support: Floats
    folds: NDArray[np.int64]

    @property
    def right(self) -> Flags:
        return self.truth == self.predicted

    def confusion(self) -> tuple[list[str], NDArray[np.int64]]:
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

    def headline(self, method: str, groups: NDArray[np.int64]) -> str:
        from scipy.special import betainc

        figures = self.summary()
        # A binomial test in which a group counts once, since its texts stand or fall together.
        trials = len(np.unique(groups))
        wins = figures["balanced_accuracy"] * trials
        by_luck = betainc(max(wins, 1e-9), trials - wins + 1, 1 / len(figures["classes"]))
        doubt = (
            " Guessing could do as well on so few texts: do not rely on it."
            if by_luck > 0.05
            else ""
        )
        return (
            f"{figures['accuracy']:.1%} of {figures['texts']:,} held-out texts get their own label "
            f"({method}). The mean over the classes is {figures['balanced_accuracy']:.1%}; always "
            f"choosing the largest class would score {figures['baseline']:.1%}.{doubt}"
        )

    def fold_table(self) -> Table:
        sizes, right = (
            np.bincount(self.folds),
            np.bincount(self.folds[self.right], None, self.folds.max() + 1),
        )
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
