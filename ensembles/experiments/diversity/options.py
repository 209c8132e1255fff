"""An option tree and a bag of trees of the same depth, both as questions that can be drawn."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.data import Dataset
from ensembles.experiments.randomness.votes import error_rate, widen
from ensembles.learners.nodes import Tree
from ensembles.learners.tree import TreeClassifier
from ensembles.methods.bagging import BaggingClassifier
from ensembles.methods.option_tree import Node, OptionTreeClassifier

DEPTH, MOST_OPTIONS, BAGGED = 2, 3, 25


@dataclass(frozen=True, eq=False)
class Question:
    """Is x[feature] <= threshold?"""

    feature: int
    threshold: float
    yes: Fork
    no: Fork


Fork = tuple[Question, ...] | np.ndarray  # questions that vote, or a leaf's class shares


def unfold(node: Node, n_options: int, data: Dataset, at: int = 0) -> Fork:
    """The node with its best `n_options` everywhere. `at` is a place within an ordinary tree."""
    if not isinstance(node, Tree):
        return tuple(
            Question(
                o.feature, o.threshold, *(unfold(n, n_options, data) for n in (o.below, o.above))
            )
            for o in node[:n_options]
        )
    if node.is_leaf[at]:
        return widen(node.value[at], data)
    yes, no = (unfold(node, n_options, data, node.child[at] + side) for side in (0, 1))
    return (Question(int(node.feature[at]), float(node.threshold[at]), yes, no),)


def count_questions(fork: Fork) -> int:
    if isinstance(fork, np.ndarray):
        return 0
    return sum(1 + count_questions(q.yes) + count_questions(q.no) for q in fork)


def follow(fork: Fork, x: Array) -> Array:
    """The class shares that a reader gets by tracing the point x through the drawing."""
    if isinstance(fork, np.ndarray):
        return fork
    return np.mean([follow(q.yes if x[q.feature] <= q.threshold else q.no, x) for q in fork], 0)


@dataclass(frozen=True, eq=False)
class Rivals:
    option_tree: OptionTreeClassifier
    bag: BaggingClassifier
    option_errors: list[float]  # with 1, 2, ... options; the first is the greedy tree's
    bag_error: float


def option_tree_and_bag(data: Dataset, seed: int) -> Rivals:
    option_tree = OptionTreeClassifier(MOST_OPTIONS, option_depth=DEPTH, max_depth=DEPTH)
    member = TreeClassifier(criterion="entropy", max_depth=DEPTH)
    bag = BaggingClassifier(member, BAGGED, random_state=seed).fit(data.X, data.y)
    stages = option_tree.fit(data.X, data.y).staged_predict_proba(data.X_test)
    *errors, bag_error = (
        error_rate(widen(shares, data), data.y_test)
        for shares in (*stages, bag.predict_proba(data.X_test))
    )
    return Rivals(option_tree, bag, errors, bag_error)
