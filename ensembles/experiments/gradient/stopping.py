"""Choosing the number of rounds from points that the trees never see."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.data import Dataset
from ensembles.experiments.gradient.rates import descend
from ensembles.experiments.gradient.run import Plan

HELD_BACK = 1 / 3


@dataclass(frozen=True, eq=False)
class Watched:
    held_back: Array  # a mask of the training points that serve for validation
    train: Array
    validation: Array
    test: Array


def early_stop(validation_errors: Array, patience: int) -> tuple[int, int]:
    """The best round so far, and the round at which `patience` more have failed to beat it."""
    best = 1
    for t, error in enumerate(validation_errors, start=1):
        if error < validation_errors[best - 1]:
            best = t
        if t - best == patience:
            break
    return best, t


def watch(data: Dataset, plan: Plan, places: Array) -> tuple[Watched, Array]:
    """The errors after every round, as if nothing stopped it, and the predictions at `places`."""
    m = len(data.y)
    held = np.random.default_rng(plan.seed).permutation(m) < max(1, round(HELD_BACK * m))
    rest = replace(data, X=data.X[~held], y=data.y[~held])
    descent, sums = descend(rest, plan, np.vstack([data.X[held], places]))
    on_held, on_places = np.hsplit(sums, [held.sum()])
    validation = ((on_held - data.y[held]) ** 2).mean(axis=1)
    return Watched(held, descent.train, validation, descent.test), on_places
