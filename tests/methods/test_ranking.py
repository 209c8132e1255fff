"""Feature scores against scikit-learn, hand calculation and the published pseudo-code."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from ensembles.methods.ranking import best_features, mutual_information, relief_f

CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])


def sample(seed, classes):
    rng = np.random.default_rng(seed)
    y = rng.choice(classes, size=61, p=rng.dirichlet(np.full(classes, 10)))
    return (rng.standard_normal((61, 4)) + np.outer(y, [2, 1, 0, 0])) * [1, 100, 0.01, 1], y


def kononenko(X, y, k):
    """Relief-F as printed, one example and one attribute at a time."""
    m, attributes = len(y), range(X.shape[1])
    spans, W = X.max(axis=0) - X.min(axis=0), [0.0 for _ in attributes]
    prior = {c: list(y).count(c) / m for c in set(y)}

    def diff(a, i, j):
        return abs(X[i, a] - X[j, a]) / spans[a]

    for i in range(m):
        for c in prior:
            rows = [j for j in range(m) if y[j] == c and j != i]
            distances = {j: sum(diff(a, i, j) for a in attributes) for j in rows}
            for j in sorted(rows, key=distances.get)[:k]:
                for a in attributes:
                    if c == y[i]:
                        W[a] -= diff(a, i, j) / (m * k)
                    else:
                        W[a] += prior[c] / (1 - prior[y[i]]) * diff(a, i, j) / (m * k)
    return W


@pytest.mark.parametrize(("seed", "classes"), [(0, 2), (1, 3), (2, 4)])
def test_mutual_information_is_that_of_the_binned_feature_in_bits(seed, classes):
    X, y = sample(seed, classes)
    nats = [mutual_info_score(pd.qcut(column, 8, labels=False), y) for column in X.T]
    assert mutual_information(X, y) == pytest.approx(np.array(nats) / np.log(2))


@pytest.mark.parametrize(("seed", "classes"), [(0, 2), (1, 3), (2, 4)])
def test_relief_f_follows_the_pseudo_code(seed, classes):
    X, y = sample(seed, classes)
    assert relief_f(X, y, neighbours=3) == pytest.approx(kononenko(X, y, 3))


def test_a_feature_that_is_the_class_scores_one_bit_and_one():
    y = np.array([0, 0, 1, 1])
    assert mutual_information(CORNERS, y) == pytest.approx([1, 0])
    # Each corner's hit differs only in the second feature, and its nearest miss in the first.
    assert relief_f(CORNERS, y, neighbours=1) == pytest.approx([1, -1])


def test_only_relief_f_sees_xor():
    X, y = np.repeat(CORNERS, 3, axis=0), np.repeat([0, 1, 1, 0], 3)
    assert mutual_information(X, y) == pytest.approx([0, 0])
    # Hits are copies. Every miss differs in exactly one of the two features.
    assert relief_f(X, y, neighbours=2).sum() == pytest.approx(1)


@pytest.mark.parametrize("rank", [mutual_information, relief_f])
def test_a_constant_feature_scores_nothing_even_with_a_missing_and_a_lone_class(rank):
    X, y = np.column_stack([np.arange(5.0), np.full(5, 7.0)]), np.array([0, 0, 2, 2, 3])
    telling, constant = rank(X, y)
    assert telling > 0
    assert constant == pytest.approx(0)


def test_the_best_features_keep_their_order_and_a_tie_goes_to_the_later():
    assert best_features(np.array([0.5, 0.1, 0.9, 0.5]), 2).tolist() == [2, 3]
    assert best_features(np.array([0.2, 0.1]), 5).tolist() == [0, 1]
