"""Ensemble methods with scikit-learn's interface, written to be read."""

from ensembles.learners.tree import TreeClassifier, TreeRegressor
from ensembles.methods.adaboost import AdaBoostClassifier
from ensembles.methods.bagging import BaggingClassifier, BaggingRegressor
from ensembles.methods.bayesian_lines import BayesianLinesClassifier
from ensembles.methods.bayesian_trees import BayesianTreesClassifier
from ensembles.methods.extra_trees import ExtraTreesClassifier, ExtraTreesRegressor
from ensembles.methods.forest import ForestClassifier, ForestRegressor
from ensembles.methods.gradient_boosting import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)
from ensembles.methods.importance import permutation_importance
from ensembles.methods.newton_boosting import NewtonBoostingClassifier, NewtonBoostingRegressor
from ensembles.methods.output_codes import OutputCodeClassifier
from ensembles.methods.subspace import RandomSubspaceClassifier, RandomSubspaceRegressor

__all__ = [
    "AdaBoostClassifier",
    "BaggingClassifier",
    "BaggingRegressor",
    "BayesianLinesClassifier",
    "BayesianTreesClassifier",
    "ExtraTreesClassifier",
    "ExtraTreesRegressor",
    "ForestClassifier",
    "ForestRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "NewtonBoostingClassifier",
    "NewtonBoostingRegressor",
    "OutputCodeClassifier",
    "RandomSubspaceClassifier",
    "RandomSubspaceRegressor",
    "TreeClassifier",
    "TreeRegressor",
    "permutation_importance",
]
