"""All the trees that can be built from a list of questions, and how probable each one is.

A tree is a `Plan`: the number of the question asked at each inner node. The root is node 1, and the
children of node n are 2n and 2n + 1. A set of examples is an integer with a bit for each, so
splitting a node is one `&`.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from ensembles.core.arrays import Array
from ensembles.learners.grow import LEAF
from ensembles.learners.nodes import Tree

Plan = dict[int, int]

ROOT = 1
SPLIT_CHANCE = 0.95  # at the root, before any data
_REMEMBERED_LEAVES = 4096


def leaves(plan: Plan) -> list[int]:
    children = [child for node in plan for child in (2 * node, 2 * node + 1)]
    return [child for child in children if child not in plan] or [ROOT]


def twigs(plan: Plan) -> list[int]:
    """The inner nodes whose children are both leaves."""
    return [node for node in plan if 2 * node not in plan and 2 * node + 1 not in plan]


def _as_bits(mask: Array) -> int:
    return int.from_bytes(np.packbits(mask).tobytes())


def _thresholds(column: Array, count: int) -> Array:
    """Up to `count` midpoints between neighbouring values, spread evenly by rank."""
    values = np.unique(column)
    gaps = np.unique(np.arange(1, count + 1) * len(values) // (count + 1))
    gaps = gaps[gaps > 0]
    return np.asarray((values[gaps - 1] + values[gaps]) / 2)


class TreeSpace:
    """The prior and likelihood of Chipman, George and McCulloch (1998), with one list of questions.

    A node at depth d splits with probability 0.95 / (1 + d)^depth_penalty, on any question with
    equal chance. Trees with an empty leaf are ruled out. A leaf's class shares are unknown, with a
    flat prior, and are integrated out.
    """

    def __init__(
        self,
        X: Array,
        y: Array,
        n_classes: int,
        n_thresholds: int,
        max_depth: int,
        depth_penalty: float,
    ) -> None:
        self.questions = [
            (feature, float(threshold))
            for feature, column in enumerate(X.T)
            for threshold in _thresholds(column, n_thresholds)
        ]
        self._yes = [_as_bits(X[:, feature] <= threshold) for feature, threshold in self.questions]
        self._classes = [_as_bits(y == k) for k in range(n_classes)]
        self._everyone, self._n_features = sum(self._classes), X.shape[1]
        # Indexed by a node's bit length, which is its depth + 1.
        chances = {d + 1: SPLIT_CHANCE / (1 + d) ** depth_penalty for d in range(max_depth)}
        choices = len(self.questions) or 1
        self._log_split = {level: math.log(p / choices) for level, p in chances.items()}
        self._log_stop = {level: math.log1p(-p) for level, p in chances.items()}
        self._log_leaf = lru_cache(_REMEMBERED_LEAVES)(self._log_likelihood)

    def _counts(self, examples: int) -> list[int]:
        return [(examples & members).bit_count() for members in self._classes]

    def _log_likelihood(self, examples: int) -> float:
        """Of a leaf's labels: (K - 1)! n₁! ... n_K! / (n + K - 1)!"""
        if not examples:
            return -math.inf
        counts, k = self._counts(examples), len(self._classes)
        arrangements = sum(math.lgamma(count + 1) for count in counts)
        return math.lgamma(k) + arrangements - math.lgamma(sum(counts) + k)

    def _walk(self, plan: Plan) -> Iterator[tuple[int, int]]:
        """Every node, level by level, with the examples that reach it."""
        queue = [(ROOT, self._everyone)]
        for node, examples in queue:
            yield node, examples
            if node in plan:
                left = examples & self._yes[plan[node]]
                queue += (2 * node, left), (2 * node + 1, examples ^ left)

    def log_posterior(self, plan: Plan) -> float:
        """ln P(T) + ln P(S | T), which is ln P(T | S) up to a constant."""
        total = 0.0
        for node, examples in self._walk(plan):
            if node in plan:
                total += self._log_split.get(node.bit_length(), -math.inf)
            else:
                total += self._log_stop.get(node.bit_length(), 0.0) + self._log_leaf(examples)
        return total

    def plans(self) -> Iterator[Plan]:
        """Every allowed tree. Only a few questions and a depth of 2 or 3 make this feasible."""
        return self._subtrees(ROOT, self._everyone)

    def _subtrees(self, node: int, examples: int) -> Iterator[Plan]:
        yield {}
        for question, yes in enumerate(self._yes if node.bit_length() in self._log_split else ()):
            left, right = examples & yes, examples & ~yes
            if left and right:
                below = self._subtrees(2 * node, left), self._subtrees(2 * node + 1, right)
                yield from ({node: question} | a | b for a, b in product(*below))

    def tree(self, plan: Plan) -> Tree:
        """The plan as a tree whose nodes hold the expected class shares, (n_k + 1) / (n + K)."""
        reach = dict(self._walk(plan))
        place = {node: i for i, node in enumerate(reach)}
        asked = [self.questions[plan[node]] if node in plan else (LEAF, 0.0) for node in reach]
        child = np.array([place.get(2 * node, LEAF) for node in reach], dtype=np.int32)
        counts = np.array([self._counts(examples) for examples in reach.values()])
        n = counts.sum(axis=1)
        mixed = n - (counts**2).sum(axis=1) / n.clip(1)  # examples times Gini impurity
        return Tree(
            feature=np.array([feature for feature, _ in asked], dtype=np.int32),
            threshold=np.array([threshold for _, threshold in asked]),
            child=child,
            value=(counts + 1) / (n + len(self._classes))[:, None],
            weight=n.astype(np.float64),
            n_samples=n.astype(np.int32),
            impurity=mixed / n.clip(1),
            gain=np.where(child == LEAF, 0.0, mixed - mixed[child] - mixed[child + 1]),
            n_features=self._n_features,
            classifies=True,
        )
