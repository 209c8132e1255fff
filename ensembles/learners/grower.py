"""Many trees from one training set, which is sorted once for all of them."""

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array
from ensembles.learners.grow import grow
from ensembles.learners.nodes import Tree
from ensembles.learners.prune import prune
from ensembles.learners.splits import Rules


class TreeGrower:
    def __init__(self, X: Array, rules: Rules, rng: Generator, ccp_alpha: float = 0.0) -> None:
        self._columns = np.array(X.T, dtype=np.float64, order="C")
        self._order = np.argsort(self._columns, axis=1, kind="stable").astype(np.uint32)
        self._rules, self._rng, self._ccp_alpha = rules, rng, ccp_alpha
        self._all_features = np.arange(X.shape[1])
        self._one_slot, self._ones = np.zeros(len(X), dtype=np.uint32), np.ones(len(X))

    def classify(
        self, y: Array, n_classes: int, weights: Array, features: Array | None = None
    ) -> Tree:
        """A tree whose leaves hold the weighted shares of the class indices y."""
        return self._grow(y.astype(np.uint32), self._ones, n_classes, weights, features)

    def regress(self, y: Array, weights: Array, features: Array | None = None) -> Tree:
        """A tree whose leaves hold sum(weights * y) / (sum(weights) + reg_lambda)."""
        return self._grow(self._one_slot, y.astype(np.float64), None, weights, features)

    def _grow(
        self,
        slot: Array,
        target: Array,
        n_classes: int | None,
        weights: Array,
        features: Array | None,
    ) -> Tree:
        arrays = grow(
            self._columns,
            self._order,
            self._all_features if features is None else np.array(features, dtype=np.intp),
            slot,
            target,
            weights.astype(np.float64),
            n_classes or 1,
            self._rules,
            int(self._rng.random() * 2**31),
        )
        tree = Tree(*arrays, len(self._columns), n_classes is not None)
        return prune(tree, self._ccp_alpha) if self._ccp_alpha else tree
