"""The learners behind `varro classify`."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from varro.stylometry.table import Matrix

ClassifierName = Literal["forest", "logistic", "svm"]
TITLES = {"forest": "a random forest", "logistic": "logistic regression", "svm": "a linear SVM"}


class Classifier:
    """Learns at once. Every class weighs the same, however many texts it has."""

    def __init__(self, kind: ClassifierName, values: Matrix, labels: NDArray[Any], seed: int):
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        self.classes, numbers = np.unique(labels, return_inverse=True)
        self.learner = _learner(kind).set_params(class_weight="balanced", random_state=seed)
        self.model = make_pipeline(StandardScaler(), self.learner).fit(values, numbers)

    def predict(self, values: Matrix) -> tuple[NDArray[Any], Matrix]:
        """Each row's label, and the share of the vote that it won: NaN from an SVM."""
        if not hasattr(self.learner, "predict_proba"):
            return self.classes[self.model.predict(values)], np.full(len(values), np.nan)
        votes = self.model.predict_proba(values)
        return self.classes[votes.argmax(axis=1)], votes.max(axis=1)

    @property
    def importances(self) -> Matrix:
        """Gini importance, or the size of the standardised coefficients. They sum to 1."""
        if not hasattr(self.learner, "coef_"):
            return self.learner.feature_importances_
        sizes = np.abs(self.learner.coef_).sum(axis=0)
        return sizes / (sizes.sum() or 1)


def _learner(kind: ClassifierName) -> Any:
    if kind == "forest":
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(250)
    if kind == "logistic":
        from sklearn.linear_model import LogisticRegression

        return LogisticRegression(max_iter=1000)
    from sklearn.svm import LinearSVC

    return LinearSVC(C=0.5, max_iter=10_000)
