"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006).

At each split a tree draws one threshold at random for each of a few features, and keeps the best of
those. That makes the trees differ enough to do without the bootstrap.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array
from ensembles.core.estimators import Seed
from ensembles.core.rounds import Learner, Round
from ensembles.learners.tree import MaxFeatures
from ensembles.methods.forest import Forest, ForestClassifier, ForestRegressor


def extra_trees(learn: Learner, m: int) -> Iterator[Round]:
    """Give every tree all m examples: `learn` draws its own features and thresholds."""
    everyone = np.ones(m, dtype=np.uint8)
    while True:
        yield Round(member=learn(everyone), weights=everyone)


class ExtraTrees(Forest):
    def _member(self) -> Any:
        return super()._member().set_params(splitter="random")

    def _rounds(self, learn: Learner, X: Array, y: Array, rng: Generator) -> Iterator[Round]:
        return extra_trees(learn, len(y))


class ExtraTreesClassifier(ExtraTrees, ForestClassifier):
    """Trees with random thresholds. No row is left out, so `oob_score_` is NaN."""


class ExtraTreesRegressor(ExtraTrees, ForestRegressor):
    """The mean of trees with random thresholds. By default a split tries every feature."""

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = 1.0,
        ccp_alpha: float = 0.0,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            n_estimators,
            criterion=criterion,
            max_depth=max_depth,
            min_samples_leaf=min_samples_leaf,
            max_features=max_features,
            ccp_alpha=ccp_alpha,
            random_state=random_state,
        )
