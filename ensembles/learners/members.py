"""Any scikit-learn estimator as a member of an ensemble."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from ensembles.core.arrays import Array
from ensembles.core.rounds import Learner
from ensembles.core.voting import one_hot, shares
from ensembles.learners.tree import BaseTree


@dataclass(frozen=True, eq=False)
class Fitted:
    """A fitted estimator, with a probability column even for classes that it never saw."""

    estimator: Any
    n_classes: int | None
    features: Array | None = None

    def opinion(self, X: Array) -> Array:
        if self.features is not None:
            X = X[:, self.features]
        if self.n_classes is None:
            return np.asarray(self.estimator.predict(X), dtype=np.float64).reshape(-1, 1)
        if not hasattr(self.estimator, "predict_proba"):
            return one_hot(self.estimator.predict(X).astype(np.intp), self.n_classes)
        aligned = np.zeros((len(X), self.n_classes))
        # Naive Bayes gives NaN when its sample has no spread at all: that is "no opinion".
        with np.errstate(divide="ignore", invalid="ignore"):
            aligned[:, self.estimator.classes_] = self.estimator.predict_proba(X)
        return aligned if np.isfinite(aligned.sum()) else shares(np.nan_to_num(aligned))

    def as_estimator(self) -> Any:
        return self.estimator


def fresh_copy(estimator: BaseEstimator, n_rows: int, rng: Generator) -> Any:
    """An unfitted copy with seeds of its own, asking for no more neighbours than there are rows."""
    copy = clone(estimator)
    changes = {}
    for name, value in copy.get_params().items():
        if name.endswith("random_state"):
            changes[name] = int(rng.integers(2**31))
        elif name.endswith("n_neighbors") and value > n_rows:
            changes[name] = n_rows
    return copy.set_params(**changes)


def _weight_parameter(estimator: BaseEstimator) -> str | None:
    """The name under which `fit` takes sample weights, if it does."""
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        inner = _weight_parameter(last)
        return inner and f"{name}__{inner}"
    return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None


def learner_for(
    estimator: BaseEstimator, X: Array, y: Array, n_classes: int | None, rng: Generator
) -> Learner:
    """Tie an estimator to a training set. y holds class indices, or values if n_classes is None."""
    if is_classifier(estimator) != (n_classes is not None):
        wanted = "regressor" if n_classes is None else "classifier"
        raise ValueError(f"The members must be {wanted}s, and {estimator!r} is not one.")
    if isinstance(estimator, BaseTree):
        return estimator.learner(X, y, n_classes, rng)
    m, weight_parameter = len(y), _weight_parameter(estimator)

    def learn(weights: Array, features: Array | None = None) -> Fitted:
        options = {}
        if weights.dtype.kind in "iub":
            rows = np.repeat(np.arange(m), weights)
        elif weight_parameter:
            rows = np.flatnonzero(weights)
            # Mean 1, or a regularised member would weigh its penalty differently from a plain fit.
            options[weight_parameter] = weights[rows] / weights[rows].mean()
        else:
            rows = rng.choice(m, size=m, p=weights / weights.sum())
        if n_classes is not None and np.ptp(y[rows]) == 0:
            model, options = DummyClassifier(), {}  # many classifiers refuse a single class
        else:
            model = fresh_copy(estimator, len(rows), rng)
        inputs = X[rows] if features is None else X[np.ix_(rows, features)]
        return Fitted(model.fit(inputs, y[rows], **options), n_classes, features)

    return learn
