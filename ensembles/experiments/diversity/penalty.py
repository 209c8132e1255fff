"""One team of small networks, trained again from the same start at each penalty."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.methods.negative_correlation import NegativeCorrelationRegressor

NETWORKS = 6
# Crowded towards 1, where nearly everything happens.
PENALTIES = (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.99, 1.0, 1.05)


@dataclass(frozen=True, eq=False)
class Team:
    """Mean squares over the test set, for which error = member_error - diversity."""

    model: NegativeCorrelationRegressor
    error: float
    member_error: float
    diversity: float
    correlation: Array  # (networks, networks), of their errors

    @property
    def mean_correlation(self) -> float:
        return float(self.correlation[np.triu_indices(NETWORKS, 1)].mean())


def outputs(model: NegativeCorrelationRegressor, X: Array) -> Array:
    """(networks, n)"""
    return np.array([network.predict(X) for network in model.estimators_])


def train_team(data: Dataset, penalty: float, units: int, seed: int) -> Team:
    model = NegativeCorrelationRegressor(
        NETWORKS, penalty=penalty, n_units=units, random_state=seed
    ).fit(data.X, data.y)
    f = outputs(model, data.X_test)
    errors, average = f - data.y_test, f.mean(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):  # a constant error has no correlation
        correlation = np.nan_to_num(np.corrcoef(errors))
    return Team(
        model,
        error=float(np.mean((average - data.y_test) ** 2)),
        member_error=float(np.mean(errors**2)),
        diversity=float(np.mean((f - average) ** 2)),
        correlation=correlation,
    )


def teams(data: Dataset, units: int, seed: int) -> dict[float, Team]:
    return {penalty: train_team(data, penalty, units, seed) for penalty in track(PENALTIES)}
