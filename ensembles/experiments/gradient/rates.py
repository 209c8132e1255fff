"""The same data boosted at several learning rates."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.gradient.run import Plan

RATES = (0.03, 0.1, 0.3, 1.0)


@dataclass(frozen=True, eq=False)
class Descent:
    """Mean squared errors after each round."""

    train: Array
    test: Array

    @property
    def best(self) -> int:
        """The round with the lowest test error."""
        return int(self.test.argmin()) + 1


def descend(data: Dataset, plan: Plan, places: Array) -> tuple[Descent, Array]:
    """The errors, and the prediction at these places after each round."""
    X, y, m = np.vstack([data.X, data.X_test, places]), np.append(data.y, data.y_test), len(data.y)
    sums = np.array(list(plan.fit(data).staged_predict(X)))
    squares = (sums[:, : len(y)] - y) ** 2
    descent = Descent(squares[:, :m].mean(axis=1), squares[:, m:].mean(axis=1))
    return descent, sums[:, len(y) :].copy()


def at_each_rate(data: Dataset, plan: Plan, places: Array) -> dict[float, tuple[Descent, Array]]:
    return {rate: descend(data, replace(plan, rate=rate), places) for rate in track(RATES)}
