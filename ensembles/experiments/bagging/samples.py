"""Bootstrap samples: a few followed closely, and many counted."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data.dataset import Dataset, padded_range
from ensembles.learners.tree import TreeClassifier
from ensembles.methods.bagging import BaggingClassifier

TREES = 50
SIZES = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
SAMPLES = 1000


@dataclass(frozen=True, eq=False)
class SmallBag:
    """Trees bagged on so few points that each can be followed."""

    data: Dataset
    model: BaggingClassifier
    single: TreeClassifier


def small_bag(data: Dataset, m: int, seed: int) -> SmallBag:
    """On m of the points, taking the classes in turn, and numbered from left to right."""
    shuffled = np.random.default_rng(seed).permutation(len(data.y))
    labels = data.y[shuffled]
    turn = np.empty(len(labels))
    for label in np.unique(labels):
        turn[labels == label] = np.arange(np.sum(labels == label))
    rows = shuffled[np.argsort(turn, kind="stable")[:m]]
    rows = rows[np.argsort(data.X[rows, 0], kind="stable")]
    frame = tuple(padded_range(np.array(padded_range(x))) for x in data.X[rows].T)
    few = replace(data, X=data.X[rows], y=data.y[rows], mislabelled=(), frame=frame)
    model = BaggingClassifier(n_estimators=TREES, voting="hard", random_state=seed)
    return SmallBag(
        few, model.fit(few.X, few.y), TreeClassifier(random_state=seed).fit(few.X, few.y)
    )


def draws_of(bag: SmallBag, tree: int) -> Array:
    """The rows in the sample of this tree (from 1). Given the counts, any order is as likely."""
    counts = bag.model.rounds_[tree - 1].weights
    rng = np.random.default_rng([tree, *counts])
    return rng.permutation(np.repeat(np.arange(len(counts)), counts))


def distinct_counts(m: int, samples: int, rng: Generator) -> Array:
    """How many different examples each of some bootstrap samples of size m holds."""
    drawn = np.zeros((samples, m), dtype=bool)
    np.put_along_axis(drawn, rng.integers(m, size=(samples, m)), True, axis=1)
    return np.asarray(drawn.sum(axis=1))


@dataclass(frozen=True, eq=False)
class Coverage:
    distinct: Array  # (SIZES, SAMPLES): different examples in each sample


def coverage(seed: int) -> Coverage:
    rng = np.random.default_rng(seed)
    return Coverage(np.array([distinct_counts(m, SAMPLES, rng) for m in track(SIZES)]))


def huge_sample_coverage(m: int, seed: int) -> float:
    return float(distinct_counts(m, 1, np.random.default_rng(seed))[0] / m)
