"""A space of trees small enough to list, where a chain can be held to the exact posterior."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from scipy.special import softmax

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.learners.tree_space import Plan, TreeSpace
from ensembles.methods.bayesian_trees import chain, propose

POINTS = 12
THRESHOLDS = 2
DEPTH = 2
CHECKPOINTS = (10, 20, 30, 50, 70, 100, 200, 300, 500, 700, 1000, 2000, 3000, 5000, 10_000, 20_000)


@dataclass(frozen=True, eq=False)
class Census:
    """Trees are in falling order of their exact posterior."""

    data: Dataset
    questions: list[tuple[int, float]]
    plans: list[Plan]
    exact: Array
    estimates: Array  # (checkpoints, trees)

    @property
    def misplaced(self) -> Array:
        """At each checkpoint, the share of the belief that lies on the wrong trees."""
        return np.asarray(np.abs(self.estimates - self.exact).sum(axis=1) / 2)


def accept_everything(space: TreeSpace, rng: Random) -> Iterator[Plan]:
    """The same moves with no accept-or-reject step: any allowed tree will do."""
    tree: Plan = {}
    while True:
        proposed = propose(tree, rng, len(space.questions)).tree
        if np.isfinite(space.log_posterior(proposed)):
            tree = proposed
        yield tree


def census(data: Dataset, rule: str, seed: int) -> Census:
    """`rule` is "count", which is right; "weigh", by the posterior again; or "accept" all."""
    rows = np.random.default_rng(seed).permutation(len(data.y))[:POINTS]
    data = replace(data, X=data.X[rows], y=data.y[rows], frame=data.bounds, mislabelled=())
    space = TreeSpace(data.X, data.y, data.n_classes, THRESHOLDS, DEPTH, depth_penalty=1.0)
    plans = sorted(space.plans(), key=space.log_posterior, reverse=True)
    exact = softmax([space.log_posterior(plan) for plan in plans])

    place = {frozenset(plan.items()): i for i, plan in enumerate(plans)}
    trees = (visit.tree for visit in chain(space, seed))
    walk = accept_everything(space, Random(seed)) if rule == "accept" else trees
    visited = np.array(
        [place[frozenset(next(walk).items())] for _ in track(range(CHECKPOINTS[-1]))]
    )
    counts = np.array([np.bincount(visited[:n], minlength=len(plans)) for n in CHECKPOINTS])
    weights = counts * exact if rule == "weigh" else counts
    return Census(data, space.questions, plans, exact, weights / weights.sum(axis=1, keepdims=True))
