"""Permutation importance: how much worse a model does once a feature is made meaningless."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import is_classifier
from sklearn.utils import Bunch, check_X_y

from ensembles.core.arrays import Array
from ensembles.core.estimators import Seed, check_count, generator
from ensembles.core.progress import track


def permutation_importance(
    estimator: Any, X: ArrayLike, y: ArrayLike, *, n_repeats: int = 5, random_state: Seed = None
) -> Bunch:
    """The rise in a fitted model's error rate, or mean squared error, when a column is shuffled.

    Use rows that it was not fitted to. `importances` has a row for each feature and a column for
    each repeat, which `importances_mean` and `importances_std` sum up.
    """
    rng, names = generator(random_state), getattr(X, "columns", None)
    inputs, targets = check_X_y(X, y)

    def errors(rows: Array) -> Array:
        said = estimator.predict(rows if names is None else pd.DataFrame(rows, columns=names))
        said = said.reshape(-1, len(targets))
        losses = said != targets if is_classifier(estimator) else (said - targets) ** 2
        return np.asarray(losses.mean(axis=1))

    intact = errors(inputs)
    copies = np.tile(inputs, (check_count("n_repeats", n_repeats), 1))  # predicted in one call
    rises = np.empty((inputs.shape[1], n_repeats))
    for j in track(range(inputs.shape[1])):
        shuffled = copies.copy()
        shuffled[:, j] = np.concatenate([rng.permutation(inputs[:, j]) for _ in range(n_repeats)])
        rises[j] = errors(shuffled) - intact
    return Bunch(
        importances=rises, importances_mean=rises.mean(axis=1), importances_std=rises.std(axis=1)
    )
