"""Many trees from one training set, which is sorted once for all of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array
from ensembles.core.progress import batches
from ensembles.core.rounds import Round
from ensembles.learners.grow import grow, grow_many
from ensembles.learners.nodes import Tree
from ensembles.learners.prune import prune
from ensembles.learners.splits import Rules


class Seedling(NamedTuple):
    """A tree that has been asked for, but not yet grown."""

    weights: Array
    seed: int


class TreeGrower:
    def __init__(self, X: Array, rules: Rules, rng: Generator, ccp_alpha: float = 0.0) -> None:
        self._columns = np.array(X.T, dtype=np.float64, order="C")
        self._order = np.argsort(self._columns, axis=1, kind="stable").astype(np.uint32)
        self._rules, self._rng, self._ccp_alpha = rules, rng, ccp_alpha
        self._all_features = np.arange(X.shape[1])
        self._one_slot, self._ones = np.zeros(len(X), dtype=np.uint32), np.ones(len(X))
        self.cells = X.size

    def regress(self, y: Array, weights: Array, features: Array | None = None) -> Tree:
        """A tree whose leaves hold sum(weights * y) / (sum(weights) + reg_lambda)."""
        return self.grow(y, None, weights, features)

    def grow(
        self, y: Array, n_classes: int | None, weights: Array, features: Array | None = None
    ) -> Tree:
        """With `n_classes`, its leaves hold the weighted shares of the class indices y."""
        shared = self._problem(y, n_classes, features)
        arrays = grow(*shared, weights.astype(np.float64), n_classes or 1, self._rules, self.seed())
        return self._finish(arrays, n_classes)

    def grow_many(
        self, y: Array, n_classes: int | None, seedlings: Sequence[Seedling]
    ) -> list[Tree]:
        weights = np.array([seedling.weights for seedling in seedlings], dtype=np.float64)
        seeds = np.array([seedling.seed for seedling in seedlings], dtype=np.int64)
        grown = grow_many(*self._problem(y, n_classes), weights, n_classes or 1, self._rules, seeds)
        return [self._finish(arrays, n_classes) for arrays in grown]

    def seed(self) -> int:
        return int(self._rng.random() * 2**31)

    def _problem(
        self, y: Array, n_classes: int | None, features: Array | None = None
    ) -> tuple[Array, Array, Array, Array, Array]:
        allowed = self._all_features if features is None else np.array(features, dtype=np.intp)
        if n_classes is None:
            return self._columns, self._order, allowed, self._one_slot, y.astype(np.float64)
        return self._columns, self._order, allowed, y.astype(np.uint32), self._ones

    def _finish(self, arrays: tuple[Any, ...], n_classes: int | None) -> Tree:
        tree = Tree._make((*arrays, len(self._columns), n_classes is not None))
        return prune(tree, self._ccp_alpha) if self._ccp_alpha else tree


class TreeLearner:
    """A grower tied to its targets.

    Where no tree depends on another, `later` and `grown` do the same work in a few compiled calls,
    during which the interpreter is free to serve other users.
    """

    def __init__(self, grower: TreeGrower, y: Array, n_classes: int | None) -> None:
        self._grower, self._y, self._n_classes = grower, y, n_classes

    def __call__(self, weights: Array, features: Array | None = None) -> Tree:
        return self._grower.grow(self._y, self._n_classes, weights, features)

    def later(self, weights: Array, features: Array | None = None) -> Any:
        if features is not None:
            return self(weights, features)
        return Seedling(weights, self._grower.seed())

    def grown(self, rounds: tuple[Any, ...]) -> tuple[Round, ...]:
        """The same rounds, with trees in place of seedlings."""
        if not isinstance(rounds[0].member, Seedling):
            return rounds
        trees: list[Tree] = []
        for batch in batches(rounds, self._grower.cells):
            trees += self._grower.grow_many(self._y, self._n_classes, [r.member for r in batch])
        return tuple(Round(tree, r.weights, r.vote) for r, tree in zip(rounds, trees, strict=True))
