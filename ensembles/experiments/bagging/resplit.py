"""Repeating an experiment on other training sets, for data of any origin."""

from dataclasses import replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.data import Dataset


def resplits(data: Dataset, count: int, seed: int) -> list[Dataset]:
    """The data as it is, then with its points dealt afresh between training and test."""
    X, y = np.concatenate([data.X, data.X_test]), np.concatenate([data.y, data.y_test])
    rng, splits = np.random.default_rng(seed), [data]
    for _ in range(count - 1):
        train, test = np.split(rng.permutation(len(y)), [len(data.y)])
        splits.append(replace(data, X=X[train], y=y[train], X_test=X[test], y_test=y[test]))
    return splits


def clear_gain(before: Array, after: Array) -> bool:
    """Whether the error fell by more than twice the standard error of the paired differences."""
    gains = before - after
    return bool(gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains)))
