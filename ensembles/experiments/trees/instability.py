"""The same learner on nearly the same points."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.trees.growth import greedy_tree, predictions
from ensembles.learners.grow import LEAF
from ensembles.learners.nodes import Tree

TRIES = 20


@dataclass(frozen=True, eq=False)
class Regrown:
    """A tree, and others that were each grown without a few of the points.

    The tries are in order, from the greatest change to the least.
    """

    original: Tree
    trees: tuple[Tree, ...]
    dropped: Array  # (tries, m), a mask
    differs: Array  # (tries, places): where a tree's class is not the original's

    @property
    def shares(self) -> Array:
        return np.asarray(self.differs.mean(axis=1))

    @property
    def new_roots(self) -> Array:
        """Whether each tree opens with a question about another input. A single leaf asks none."""
        first = self.original.feature[0]
        roots = np.array([tree.feature[0] for tree in self.trees])
        return np.asarray((roots != first) & (roots != LEAF) & (first != LEAF))


def regrow(
    data: Dataset, changed: Dataset, depth: int, drop: int, places: Array, seed: int
) -> Regrown:
    """Grow a tree on `data`, then others on `changed` less `drop` random points."""
    original, m = greedy_tree(data, depth), len(changed.y)
    before = predictions(original, places)
    rng = np.random.default_rng([seed, 1])  # a stream of its own, apart from the data's
    tries = TRIES if drop else 1
    dropped = np.array([rng.permutation(m) < min(drop, m - 1) for _ in range(tries)])
    trees = tuple(greedy_tree(changed, depth, weights=~gone) for gone in track(dropped))
    differs = np.array([predictions(tree, places) != before for tree in trees])
    order = np.argsort(-differs.sum(axis=1), kind="stable")
    return Regrown(original, tuple(trees[i] for i in order), dropped[order], differs[order])
