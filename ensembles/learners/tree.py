"""Decision trees as scikit-learn estimators."""

from numbers import Integral
from typing import ClassVar, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.utils import Bunch

from ensembles.core.arrays import Array
from ensembles.core.estimators import (
    Classifier,
    Estimator,
    Regressor,
    Seed,
    check_count,
    check_number,
    check_option,
    generator,
)
from ensembles.learners.grower import TreeGrower, TreeLearner
from ensembles.learners.nodes import Tree
from ensembles.learners.prune import pruning_path
from ensembles.learners.splits import Rules

MaxFeatures = int | float | str | None


def count_features(max_features: MaxFeatures, d: int) -> int:
    """How many of d features: a count, a share, "sqrt", "log2", or None for all."""
    if max_features is None:
        return d
    if isinstance(max_features, str):
        check_option("max_features", max_features, ("sqrt", "log2"))
        return max(1, int(np.sqrt(d) if max_features == "sqrt" else np.log2(d)))
    if isinstance(max_features, Integral):
        return min(check_count("max_features", int(max_features)), d)
    return max(1, int(check_number("max_features", max_features, 0, 1, above=True) * d))


class BaseTree(Estimator):
    _criteria: ClassVar[tuple[str, ...]]
    tree_: Tree

    def __init__(
        self,
        criterion: str,
        splitter: str,
        max_depth: int | None,
        min_samples_leaf: int,
        max_features: MaxFeatures,
        top_k: int,
        gain_share: float | None,
        ccp_alpha: float,
        random_state: Seed,
    ) -> None:
        self.criterion = criterion
        self.splitter = splitter
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.top_k = top_k
        self.gain_share = gain_share
        self.ccp_alpha = ccp_alpha
        self.random_state = random_state

    @classmethod
    def around(cls, tree: Tree) -> Self:
        """A fitted estimator that wraps a tree grown elsewhere."""
        estimator = cls()  # type: ignore[call-arg]
        estimator.tree_, estimator.n_features_in_ = tree, tree.n_features
        if tree.classifies:
            estimator.classes_ = np.arange(tree.value.shape[1])
        return estimator

    def grower(self, X: Array, rng: Generator) -> TreeGrower:
        """Check the settings and sort X, ready to grow any number of such trees."""
        depth, share = self.max_depth, self.gain_share
        rules = Rules(
            max_depth=len(X) if depth is None else min(check_count("max_depth", depth), len(X)),
            entropy=check_option("criterion", self.criterion, self._criteria) == "entropy",
            min_samples_leaf=check_count("min_samples_leaf", self.min_samples_leaf),
            max_features=count_features(self.max_features, X.shape[1]),
            top_k=check_count("top_k", self.top_k),
            gain_share=0.0
            if share is None
            else check_number("gain_share", share, 0, 1, above=True),
            random_thresholds=check_option("splitter", self.splitter, ("best", "random")) != "best",
        )
        return TreeGrower(X, rules, rng, check_number("ccp_alpha", self.ccp_alpha))

    def learner(self, X: Array, y: Array, n_classes: int | None, rng: Generator) -> TreeLearner:
        return TreeLearner(self.grower(X, rng), y, n_classes)

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y, weights = self._training_set(X, y, sample_weight)
        self.tree_ = self.learner(X, y, self._n_classes, generator(self.random_state))(weights)
        return self

    def apply(self, X: ArrayLike) -> Array:
        """The node number of the leaf that each row lands in."""
        inputs = self._inputs(X)
        return self.tree_.apply(inputs)

    def get_depth(self) -> int:
        return int(self.tree_.depths.max())

    def get_n_leaves(self) -> int:
        return self.tree_.n_leaves

    @property
    def feature_importances_(self) -> Array:
        return self.tree_.importances()

    def cost_complexity_pruning_path(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Bunch:
        """`ccp_alphas` at which the tree grown on this data shrinks, and its `impurities` there."""
        unpruned = clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
        alphas, impurities = pruning_path(unpruned.tree_)
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def _leaf_values(self, X: ArrayLike) -> Array:
        leaves = self.apply(X)
        return self.tree_.value.take(leaves, axis=0)


class TreeClassifier(BaseTree, Classifier):
    """A greedy classification tree, by "gini" or "entropy".

    The parameters are scikit-learn's, with two more that randomise the split: `top_k` picks among
    that many best splits, and `gain_share`, if given, among those with that share of the best gain.
    """

    _criteria = ("gini", "entropy")

    def __init__(
        self,
        *,
        criterion: str = "gini",
        splitter: str = "best",
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = None,
        top_k: int = 1,
        gain_share: float | None = None,
        ccp_alpha: float = 0.0,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            criterion, splitter, max_depth, min_samples_leaf, max_features,
            top_k, gain_share, ccp_alpha, random_state,
        )  # fmt: skip

    def predict_proba(self, X: ArrayLike) -> Array:
        return self._leaf_values(X)


class TreeRegressor(BaseTree, Regressor):
    """A greedy regression tree by squared error, with the parameters of `TreeClassifier`."""

    _criteria = ("squared_error",)

    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        splitter: str = "best",
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = None,
        top_k: int = 1,
        gain_share: float | None = None,
        ccp_alpha: float = 0.0,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            criterion, splitter, max_depth, min_samples_leaf, max_features,
            top_k, gain_share, ccp_alpha, random_state,
        )  # fmt: skip

    def predict(self, X: ArrayLike) -> Array:
        return self._leaf_values(X)[:, 0]
