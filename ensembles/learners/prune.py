"""Cost-complexity pruning: a subtree stays only if it saves more than alpha per extra leaf."""

import numpy as np

from ensembles.core.arrays import Array, compiled
from ensembles.learners.grow import LEAF
from ensembles.learners.nodes import Tree


@compiled
def _not_worth_it(child: Array, risk: Array, alpha: float) -> Array:
    cost = risk + alpha
    cut = np.zeros(len(child), dtype=np.bool_)
    for node in range(len(child) - 1, -1, -1):
        if child[node] != LEAF:
            below = cost[child[node]] + cost[child[node] + 1]
            cut[node] = cost[node] <= below * (1 + 1e-12)
            cost[node] = min(cost[node], below)
    return cut


@compiled
def _weakest_link(child: Array, risk: Array) -> float:
    """The smallest alpha at which some subtree stops paying for its leaves."""
    below, leaves, weakest = risk.copy(), np.ones(len(child)), np.inf
    for node in range(len(child) - 1, -1, -1):
        if child[node] != LEAF:
            below[node] = below[child[node]] + below[child[node] + 1]
            leaves[node] = leaves[child[node]] + leaves[child[node] + 1]
            weakest = min(weakest, (risk[node] - below[node]) / (leaves[node] - 1))
    return max(weakest, 0.0)


def _risk(tree: Tree) -> Array:
    return np.asarray(tree.impurity * tree.weight / tree.weight[0])


def prune(tree: Tree, alpha: float) -> Tree:
    """The smallest subtree that minimises impurity + alpha * leaves."""
    return tree.collapse(_not_worth_it(tree.child, _risk(tree), alpha))


def pruning_path(tree: Tree) -> tuple[Array, Array]:
    """Every alpha at which the pruned tree changes, from 0 up, and its impurity there."""
    alphas, impurities = [0.0], [_risk(tree)[tree.is_leaf].sum()]
    while tree.n_leaves > 1:
        alphas.append(_weakest_link(tree.child, _risk(tree)))
        tree = prune(tree, alphas[-1])
        impurities.append(_risk(tree)[tree.is_leaf].sum())
    return np.array(alphas), np.array(impurities)
