"""One greedy tree, looked at a split at a time and a level at a time."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.voting import one_hot, winner
from ensembles.data import Dataset
from ensembles.experiments.trees.stump import scan_thresholds
from ensembles.learners.grower import TreeGrower
from ensembles.learners.nodes import Tree
from ensembles.learners.splits import Rules

DEEPEST = 20


def greedy_tree(data: Dataset, depth: int, weights: Array | None = None) -> Tree:
    """Ties go to the first feature, so the same points always give the same tree."""
    grower = TreeGrower(data.X, Rules(max_depth=depth, shuffle=False), np.random.default_rng(0))
    weights = np.ones(len(data.y)) if weights is None else weights
    return grower.grow(data.y, data.n_classes or None, weights)


def predictions(tree: Tree, X: Array) -> Array:
    return (winner(tree.value) if tree.classifies else tree.value[:, 0])[tree.apply(X)]


def tree_error(tree: Tree, X: Array, y: Array) -> float:
    said = predictions(tree, X)
    return float(np.mean(said != y if tree.classifies else (said - y) ** 2))


@dataclass(frozen=True, eq=False)
class Stages:
    """Ever larger tops of one tree, with their errors. `test` is None without test points."""

    trees: tuple[Tree, ...]
    train: Array
    test: Array | None


def _stages(trees: list[Tree], data: Dataset) -> Stages:
    def errors(X: Array, y: Array) -> Array:
        return np.array([tree_error(tree, X, y) for tree in track(trees)])

    test = errors(data.X_test, data.y_test) if len(data.y_test) else None
    return Stages(tuple(trees), errors(data.X, data.y), test)


def by_split(data: Dataset, depth: int) -> Stages:
    """The tree after 0, 1, 2, ... splits, in the order in which it made them."""
    tree = greedy_tree(data, depth)
    nodes = np.arange(len(tree.child))
    return _stages([*(tree.collapse(nodes >= node) for node in nodes[~tree.is_leaf]), tree], data)


def by_depth(data: Dataset) -> Stages:
    """The tree at depth 1, 2, ..., until it has nothing left to split or reaches DEEPEST."""
    tree = greedy_tree(data, DEEPEST)
    depths = tree.depths
    return _stages([tree.collapse(depths >= d) for d in range(1, max(depths.max(), 1) + 1)], data)


def last_split(tree: Tree) -> int:
    """The node that was split last, in a tree that has a split."""
    return int(np.flatnonzero(~tree.is_leaf)[-1])


def rows_last_split(tree: Tree, X: Array) -> Array:
    """A mask of the rows that the last split divided: its leaves are the two newest nodes."""
    return np.asarray(tree.apply(X) >= len(tree.child) - 2)


def last_search(tree: Tree, data: Dataset) -> list[tuple[Array, Array]]:
    """For each input, the thresholds open to the last split and the impurity that each leaves."""
    rows = rows_last_split(tree, data.X)
    # Gini impurity is the squared error of the classes written as rows with a single 1.
    targets = one_hot(data.y, data.n_classes) if data.classes else data.y
    return [scan_thresholds(x, targets[rows]) for x in data.X[rows].T]
