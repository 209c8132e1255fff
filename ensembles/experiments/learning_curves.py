"""An ensemble's error after each of its steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from ensembles.core.arrays import Array
from ensembles.core.ensemble import AdditiveClassifier
from ensembles.core.voting import winner
from ensembles.data.dataset import Dataset


@dataclass(frozen=True)
class LearningCurves:
    """Error rates, or mean squared errors in regression, with one entry for each step."""

    train: Array
    test: Array | None
    out_of_bag: Array | None


def losses(model: Any, predictions: Array, y: Array) -> Array:
    """Each prediction's mistake (0 or 1), or its squared error in regression."""
    return np.asarray(predictions != y if is_classifier(model) else (predictions - y) ** 2)


def error(model: Any, X: Array, y: Array) -> float:
    return float(losses(model, model.predict(X), y).mean())


def _staged_predictions(model: Any, X: Array) -> Iterator[Array]:
    if isinstance(model, AdditiveClassifier):
        # No link changes the winner, and skipping it halves the time.
        return (model.classes_.take(winner(scores)) for scores in model.staged_scores(X))
    return iter(model.staged_predict(X))


def staged_losses(model: Any, X: Array, y: Array) -> Array:
    """(steps, n): the loss on each example after each step."""
    rows = [losses(model, predictions, y) for predictions in _staged_predictions(model, X)]
    return np.array(rows).reshape(len(rows), len(y))


def staged_errors(model: Any, X: Array, y: Array) -> Array:
    return np.asarray(staged_losses(model, X, y).mean(axis=1))


def learning_curves(model: Any, data: Dataset) -> LearningCurves:
    """The curves of a model that was fitted to `data`."""
    m = len(data.y)
    table = staged_losses(model, np.vstack([data.X, data.X_test]), np.append(data.y, data.y_test))
    out_of_bag = getattr(model, "oob_errors_", np.array([]))
    return LearningCurves(
        train=table[:, :m].mean(axis=1),
        test=table[:, m:].mean(axis=1) if len(data.y_test) else None,
        out_of_bag=out_of_bag if np.isfinite(out_of_bag).any() else None,
    )
