"""`varro classify`: learn labels from features, test on texts held out, and label the rest."""

import os
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from varro.errors import VarroError
from varro.options import check_choice
from varro.progress import track
from varro.readers import Reading, TextSource
from varro.report import Block, Report, Table
from varro.stylometry import folds as folding
from varro.stylometry.classifiers import TITLES, Classifier, ClassifierName
from varro.stylometry.frequency_tables import stylo_folders
from varro.stylometry.labels import LabelFile
from varro.stylometry.options import check_at_least
from varro.stylometry.sets import Counting
from varro.stylometry.study import Study
from varro.stylometry.table import FeatureTable, Matrix
from varro.stylometry.views.confusion import confusion, importances

_PERCENT = {"accuracy": ".1%", "support": ".0%"}


def classify(
    *texts: TextSource,
    labels: str | os.PathLike[str],
    column: str | None = None,
    ignore_missing: bool = False,
    group: str = "work",
    folds: int | None = None,
    classifier: ClassifierName = "forest",
    set: str | None = None,
    ngram: int | None = None,
    skip: int = 0,
    most_frequent: int | None = None,
    culling: float = 0,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Learn labels such as genre from style, measure how well, and predict the missing ones.

    Args:
        texts: Files or folders, or one table of their features.
        labels: A CSV file with a column of the texts' names and a column of labels. Texts that it
            does not label get a prediction. With a column headed passage, it labels passages.
        column: The column of the label file to learn, if it has several.
        ignore_missing: Pass over labels for texts that were not given.
        group: What the folds keep together: work, author, a column of the label file, or none,
            which is the published protocol and flatters the result.
        folds: How many folds: five unless given, or fewer if a class is small.
        classifier: What learns the labels.
        set: What to count, as in `varro features`: corrected unless given.
        ngram: Count runs of this many words, characters, lemmas or parts of speech.
        skip: Let an n-gram pass over up to this many of them.
        most_frequent: How many of the commonest to count: 500 unless given.
        culling: Count only what occurs in at least this percentage of the texts.
        seed: Fixes the folds and the forest.
    """
    check_choice("classifier", classifier, TITLES)
    check_at_least(2, folds=folds)
    check_at_least(0, seed=seed)
    group, seed = group.strip().casefold(), seed % 2**32
    counting = Counting("corrected", set, ngram, skip, most_frequent, culling)
    study = Study.of(stylo_folders(texts) or texts, counting, **reading)
    cells = study.label(LabelFile(labels, column, ignore_missing, study.warnings))
    known = [i for i, entry in enumerate(study.entries) if entry.label is not None]
    entries = [study.entries[i] for i in known]
    truth = np.array([entry.label for entry in entries])
    if len(np.unique(truth)) < 2:
        found = f"only one class, '{truth[0]}'" if entries else "no labels"
        raise VarroError(f"{labels} gives {found}. Label texts of two classes or more.")
    groups = folding.groups(entries, [cells[i] for i in known], group)
    assigned = folding.assign(truth, groups, group, folds, seed, study.warnings)

    table = study.table()
    labelled = replace(table, rows=entries, values=table.values[known])
    trial = _cross_validate(labelled, truth, assigned, classifier, seed)
    final = Classifier(classifier, labelled.values, truth, seed)
    blocks = [trial.fold_table(), *_predictions(table, final), *confusion(*trial.confusion())]
    blocks += [*importances(labelled, truth, final.importances), trial.text_table(labelled.names)]
    apart = "with no grouping" if group == "none" else f"each {group} kept in one fold"
    method = f"{TITLES[classifier]} on {study.describe(table)}; {assigned.max() + 1} folds, {apart}"
    settings = {"column": column, "group": group, "folds": folds, "classifier": classifier}
    headline = trial.headline(method, groups)
    return study.report(
        "classify", "Classification", headline, trial.summary(), blocks, settings, seed
    )


class _Trial(NamedTuple):
    """Every labelled text's prediction by a classifier that never saw its fold."""

    truth: NDArray[Any]
    predicted: NDArray[Any]
    support: Matrix
    folds: NDArray[np.int64]

    @property
    def right(self) -> NDArray[np.bool_]:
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
        return Table("folds", columns, "Folds", formats=_PERCENT)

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
            _PERCENT,
            terminal_rows=min(int((~self.right).sum()), 20),
        )


def _cross_validate(
    table: FeatureTable,
    truth: NDArray[Any],
    folds: NDArray[np.int64],
    kind: ClassifierName,
    seed: int,
) -> _Trial:
    predicted, support = np.empty_like(truth), np.zeros(len(truth))
    for fold in track(range(folds.max() + 1), "Cross-validating"):
        test = folds == fold
        learnt = Classifier(kind, table.values[~test], truth[~test], seed)
        predicted[test], support[test] = learnt.predict(table.values[test])
    return _Trial(truth, predicted, support, folds)


def _predictions(table: FeatureTable, classifier: Classifier) -> list[Block]:
    unknown = [i for i, row in enumerate(table.rows) if row.label is None]
    if not unknown:
        return []
    predicted, support = classifier.predict(table.values[unknown])
    columns = {"text": np.array(table.names)[unknown], "predicted": predicted, "support": support}
    caption = (
        "Each gets the likeliest of the classes, even if it belongs to none. Support is the "
        "classifier's share of the vote, not the chance of being right."
    )
    return [Table("predictions", columns, "Texts without a label", caption, _PERCENT, 40)]
