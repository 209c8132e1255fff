"""Ensemble methods with scikit-learn's interface, written to be read."""

from ensembles.learners.tree import TreeClassifier, TreeRegressor
from ensembles.methods.adaboost import AdaBoostClassifier
from ensembles.methods.bagging import BaggingClassifier, BaggingRegressor
from ensembles.methods.forest import ForestClassifier, ForestRegressor

__all__ = [
    "AdaBoostClassifier",
    "BaggingClassifier",
    "BaggingRegressor",
    "ForestClassifier",
    "ForestRegressor",
    "TreeClassifier",
    "TreeRegressor",
]
