"""One point moved far from the rest, under each loss."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.catalog.gradient import LOSS_NAMES
from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.gradient.run import Plan
from ensembles.methods.losses import Huber

LIFTS = (0, 1, 2, 3, 4, 6, 8)  # in standard deviations of y


@dataclass(frozen=True, eq=False)
class Fit:
    curve: Array
    at_outlier: float
    test_error: float
    first_error: float  # the outlier's distance from the first guess
    first_pull: float  # the residual that the first tree is given for it


@dataclass(frozen=True, eq=False)
class Lifted:
    """The fit under each loss, with one training point raised."""

    point: int
    by: float
    y: float
    delta: float  # Huber's, in the first round
    fits: dict[str, Fit]


def lifted(data: Dataset, plan: Plan, lift: float, places: Array) -> Lifted:
    i = int(np.argsort(data.X[:, 0])[len(data.y) // 2])
    y, by = data.y.copy(), lift * (float(data.y.std()) or 1.0)
    y[i] += by
    X, fits = np.vstack([data.X[[i]], data.X_test, places]), {}
    for loss in track(LOSS_NAMES):
        model = replace(plan, loss=loss).fit(replace(data, y=y))
        (own,), tested, curve = np.split(model.predict(X), [1, 1 + len(data.y_test)])
        test_error = float(np.mean((tested - data.y_test) ** 2))
        first = y[i] - model.start_scores()[0], model.rounds_[0].residuals[i, 0]
        fits[loss] = Fit(curve, own, test_error, *first)
    return Lifted(i, by, y[i], Huber().delta(y - np.median(y), np.ones(len(y))), fits)


def at_each_lift(data: Dataset, plan: Plan, places: Array) -> dict[int, Lifted]:
    return {lift: lifted(data, plan, lift, places) for lift in track(LIFTS)}
