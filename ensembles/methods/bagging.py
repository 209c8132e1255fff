"""Bagging: bootstrap aggregating."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array
from ensembles.core.ensemble import AdditiveClassifier, AdditiveRegressor
from ensembles.core.estimators import Seed
from ensembles.core.rounds import Learner, Round
from ensembles.methods.averaging import Averaging


def bag(learn: Learner, m: int, rng: Generator) -> Iterator[Round]:
    """Give every member m draws, with replacement, from the m examples."""
    while True:
        draws = rng.integers(m, size=m)
        times_drawn = np.bincount(draws, minlength=m).astype(np.uint8)  # 0 means out of bag
        yield Round(member=learn(times_drawn), weights=times_drawn)


class Bagging(Averaging):
    def _rounds(self, learn: Learner, X: Array, y: Array, rng: Generator) -> Iterator[Round]:
        return bag(learn, len(y), rng)


class BaggingClassifier(Bagging, AdditiveClassifier):
    """Members fitted to bootstrap samples; unpruned trees unless `estimator` is given.

    "soft" `voting` averages their probabilities, and "hard" counts their predictions.
    """

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        voting: str = "soft",
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.voting = voting
        self.random_state = random_state


class BaggingRegressor(Bagging, AdditiveRegressor):
    """The mean of members fitted to bootstrap samples."""

    def __init__(
        self, estimator: Any = None, n_estimators: int = 10, *, random_state: Seed = None
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.random_state = random_state
