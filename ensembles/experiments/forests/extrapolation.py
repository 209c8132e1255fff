"""A forest and a straight line, asked about inputs beyond any that they were trained on."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LinearRegression

from ensembles.core.arrays import Array
from ensembles.data import Dataset
from ensembles.methods.forest import ForestRegressor

TREES = 30
LEAF_SIZE = 3


@dataclass(frozen=True, eq=False)
class Reach:
    """Arrays have a row for the forest and one for the line."""

    known: Array  # a mask of the training points that were used
    edge: float  # their greatest x
    curves: Array  # at the places asked for
    errors: Array  # mean squared, on test points up to the edge and beyond it; NaN if there is none


def reach(data: Dataset, share: float, places: Array, seed: int) -> Reach:
    """Train on this share of the points, those with the smallest x."""
    x = data.X[:, 0]
    edge = float(np.quantile(x, share, method="inverted_cdf"))
    known, beyond = x <= edge, data.X_test[:, 0] > edge
    asked = np.vstack([data.X_test, places])
    forest = ForestRegressor(TREES, min_samples_leaf=LEAF_SIZE, random_state=seed)
    models = forest, LinearRegression()
    said = np.array([model.fit(data.X[known], data.y[known]).predict(asked) for model in models])
    squares = (said[:, : len(beyond)] - data.y_test) ** 2
    errors = [[row[s].mean() if s.any() else np.nan for s in (~beyond, beyond)] for row in squares]
    return Reach(known, edge, said[:, len(beyond) :], np.array(errors))
