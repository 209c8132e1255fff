"""The small network, predicting a number."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles.core.arrays import Array
from ensembles.core.estimators import Regressor, Seed, generator
from ensembles.learners.backprop import Goal
from ensembles.learners.network import NetworkEstimator, Scaling


class NetworkRegressor(NetworkEstimator, Regressor):
    """`NetworkClassifier` with one linear output, fitted to the standardised target."""

    def __init__(
        self,
        n_units: int = 12,
        *,
        max_iter: int = 150,
        learning_rate: float = 0.2,
        alpha: float = 1e-5,
        random_state: Seed = None,
    ) -> None:
        self.n_units = n_units
        self.max_iter = max_iter
        self.learning_rate = learning_rate
        self.alpha = alpha
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y, weights = self._training_set(X, y)
        recipe = self._recipe()
        self.target_scaling_ = Scaling.of(y[:, None])
        targets = self.target_scaling_.inputs(y[:, None])[:1]
        goal = Goal(targets, 0, 1.0, weights / weights.sum(), recipe.decay)
        self.network_ = recipe.fit(X, goal, generator(self.random_state))
        return self

    def predict(self, X: ArrayLike) -> Array:
        inputs, target = self._inputs(X), self.target_scaling_
        return np.asarray(self.network_.outputs(inputs)[:, 0] * target.spread + target.centre)
