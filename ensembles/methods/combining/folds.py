"""Which examples a member learns from, and which it is then asked about."""

from numbers import Integral
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold, check_cv

from ensembles.core.arrays import Array
from ensembles.core.estimators import check_count, check_option
from ensembles.methods.committee import deal

Fold = tuple[Array, Array]  # the rows to learn from, and the rows to predict


def make_folds(cv: Any, X: Array, y: Array, classifying: bool) -> list[Fold]:
    """Folds that predict every row once.

    `cv` is a number of folds, "loo" (leave one out), a scikit-learn splitter, or "in-sample", which
    holds nothing out. There are never more folds than rows.
    """
    rows = np.arange(len(y))
    if isinstance(cv, str):
        if check_option("cv", cv, ("loo", "in-sample")) == "in-sample":
            return [(rows, rows)]
        cv = max(len(y), 2)
    if len(y) < 2:
        raise ValueError("With 1 sample there is none to hold out. Add some more.")
    if isinstance(cv, Integral):
        return _k_folds(min(check_count("cv", int(cv), 2), len(y)), X, y, classifying)
    folds = list(check_cv(cv, y, classifier=classifying).split(X, y))
    if not np.array_equal(np.sort(np.concatenate([asked for _, asked in folds])), rows):
        raise ValueError("cv must hold out every example exactly once.")
    return folds


def _k_folds(k: int, X: Array, y: Array, classifying: bool) -> list[Fold]:
    if not classifying or k == len(y):
        return list(KFold(k).split(X))
    if np.unique(y, return_counts=True)[1].min() >= k:
        return list(StratifiedKFold(k).split(X, y))
    # Some class is too small to be in every fold. The seed is fixed, as the folds above are.
    part = deal(y, k, np.random.default_rng(0))
    return [(np.flatnonzero(part != i), np.flatnonzero(part == i)) for i in range(k)]
