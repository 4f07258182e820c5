"""`varro classify`: learn labels from features, test on texts held out, and label the rest."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from varro.errors import VarroError
from varro.readers import Reading, TextSource
from varro.report import Block, Report, Table
from varro.stylometry import folds as folding
from varro.stylometry.classifiers import TITLES, ClassifierName, Learnt, cross_validate
from varro.stylometry.frequency_tables import stylo_folders
from varro.stylometry.labels import LabelFile
from varro.stylometry.sets.choice import Counting
from varro.stylometry.study import Finding, Study
from varro.stylometry.texts import Item, Text
from varro.stylometry.views.trial import PERCENT, confusion, importances
from varro.support.options import check_at_least, check_choice
from varro.support.phrasing import some

_SHORT = 500  # words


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
        labels: A CSV or .xlsx file with a column of the texts' names and a column of labels. Texts
            without a label get a prediction. With a column headed passage, it labels passages.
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
    study.label(LabelFile(labels, column, ignore_missing, study.warnings))
    entries = [entry for entry in study.entries if entry.label is not None]
    truth = np.array([entry.label for entry in entries])
    if len(np.unique(truth)) < 2:
        found = f"only one class, '{truth[0]}'" if entries else "no labels"
        raise VarroError(f"{labels} gives {found}. Label texts of two classes or more.")
    copies = study.copies(entries) if group != "none" else []
    groups = folding.groups(entries, group, copies)
    assigned = folding.assign(truth, groups, group, folds, seed, study.warnings)
    study.warnings += folding.one_author_classes(entries)

    unknown = [entry for entry in study.entries if entry.label is None]
    too_short = _too_short(unknown, entries, study.warnings)
    table = study.table(entries, asked := [entry for entry in unknown if entry not in too_short])
    trial, final = cross_validate(classifier, table.values, truth, assigned, seed)
    labelled = replace(table, rows=entries, values=table.values[: len(entries)])
    blocks = [trial.fold_table(), *_predictions(asked, final), *confusion(trial)]
    blocks += [*importances(labelled, truth, final.importances), trial.text_table(labelled.names)]
    apart = "with no grouping"
    if group != "none":
        apart = f"{groups.max() + 1:,} groups, each {group} kept in one fold"
    method = f"{TITLES[classifier]} on {study.describe(table)}; {assigned.max() + 1} folds, {apart}"
    settings = {"column": column, "group": group, "folds": folds, "classifier": classifier}
    finding = Finding(trial.headline(method, groups), trial.summary(), blocks)
    return study.report("classify", "Classification", finding, seed, **settings)


def _too_short(unknown: Sequence[Item], known: Sequence[Item], warnings: list[str]) -> set[Item]:
    """Rates in a few lines are chance, and unlike any that longer texts could teach."""
    sizes = [text.size for text in known if isinstance(text, Text)]
    least = min(_SHORT, int(np.median(sizes)) // 4) if sizes else 0
    short = [text for text in unknown if isinstance(text, Text) and text.size < least]
    if short:
        warnings.append(
            f"No prediction for {some([text.name for text in short])}: under {least:,} words is "
            "too short to judge by the labelled texts."
        )
    return {*short}


def _predictions(texts: Sequence[Item], learnt: Learnt) -> Iterator[Block]:
    names = [text.name for text in texts]
    columns = {"text": np.array(names), "predicted": learnt.predicted, "support": learnt.support}
    caption = (
        "Each gets the likeliest of the classes, even if it belongs to none. Support is the "
        "classifier's share of the vote, not the chance of being right."
    )
    if texts:
        yield Table("predictions", columns, "Texts without a label", caption, PERCENT, 40)
