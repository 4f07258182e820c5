"""The learners behind `varro classify`."""

from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from varro.stylometry.views.trial import Trial
from varro.support.arrays import Array, Floats, Ints
from varro.support.cores import parallel_map

ClassifierName = Literal["forest", "logistic", "svm"]
TITLES = {"forest": "a random forest", "logistic": "logistic regression", "svm": "a linear SVM"}


class Learnt(NamedTuple):
    predicted: Array  # a label for each row that was asked about
    support: Floats  # the share of the vote that it won: NaN from an SVM
    importances: Floats  # Gini's, or the size of the standardised coefficients; they sum to 1


def cross_validate(
    kind: ClassifierName, values: Floats, truth: Array, folds: Ints, seed: int
) -> tuple[Trial, Learnt]:
    """Each fold as the others predict it; then the unlabelled rows, which come last, as all do."""
    known, unknown = np.split(np.arange(len(values)), [len(truth)])
    splits = [(known[folds != fold], known[folds == fold]) for fold in range(folds.max() + 1)]
    splits.append((known, unknown))
    seconds = len(truth) * values.shape[1] ** 0.5 * (1e-4 if kind == "forest" else 1e-5)
    learn = partial(_learn, kind, values, truth, seed)
    *held_out, final = parallel_map(learn, splits, "Learning", seconds * len(splits))
    predicted, support = np.empty_like(truth), np.zeros(len(truth))
    for (_, tested), learnt in zip(splits, held_out, strict=False):
        predicted[tested], support[tested] = learnt.predicted, learnt.support
    return Trial(truth, predicted, support, folds), final


def _learn(
    kind: ClassifierName, values: Floats, labels: Array, seed: int, split: tuple[Ints, Ints]
) -> Learnt:
    """Every class weighs the same, however many texts it has."""
    from sklearn.preprocessing import StandardScaler

    taught, asked = split
    scaled = StandardScaler().fit(values[taught]).transform(values)
    classes, numbers = np.unique(labels[taught], return_inverse=True)
    learner = _learner(kind).set_params(class_weight="balanced", random_state=seed)
    learner.fit(scaled[taught], numbers)
    weights = (
        learner.feature_importances_ if kind == "forest" else np.abs(learner.coef_).sum(axis=0)
    )
    if not len(asked):
        chosen, support = asked, np.empty(0)
    elif kind == "svm":
        chosen, support = learner.predict(scaled[asked]), np.full(len(asked), np.nan)
    else:
        votes = learner.predict_proba(scaled[asked])
        chosen, support = votes.argmax(axis=1), votes.max(axis=1)
    return Learnt(classes[chosen], support, weights / (weights.sum() or 1))


def _learner(kind: ClassifierName) -> Any:
    if kind == "forest":
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(250)
    if kind == "logistic":
        from sklearn.linear_model import LogisticRegression

        return LogisticRegression(max_iter=1000)
    from sklearn.svm import LinearSVC

    return LinearSVC(C=0.5, max_iter=10_000)
