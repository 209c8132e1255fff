"""Random forests: bagged deep trees that draw a fresh subset of the features at each split."""

from typing import Any

from ensembles.core.ensemble import AdditiveClassifier, AdditiveRegressor
from ensembles.core.estimators import Seed
from ensembles.learners.tree import MaxFeatures, TreeClassifier, TreeRegressor
from ensembles.methods.bagging import Bagging

_TREE_PARAMETERS = ("criterion", "max_depth", "min_samples_leaf", "max_features", "ccp_alpha")


class Forest(Bagging):
    def _member(self) -> Any:
        tree = TreeRegressor() if self._n_classes is None else TreeClassifier()
        return tree.set_params(**{name: getattr(self, name) for name in _TREE_PARAMETERS})


class ForestClassifier(Forest, AdditiveClassifier):
    """A random forest. The parameters are those of its trees and of `BaggingClassifier`."""

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = "sqrt",
        ccp_alpha: float = 0.0,
        voting: str = "soft",
        random_state: Seed = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.ccp_alpha = ccp_alpha
        self.voting = voting
        self.random_state = random_state


class ForestRegressor(Forest, AdditiveRegressor):
    """A random forest for regression. By default a split sees a third of the features."""

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = 1 / 3,
        ccp_alpha: float = 0.0,
        random_state: Seed = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.ccp_alpha = ccp_alpha
        self.random_state = random_state
