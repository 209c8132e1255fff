"""Real bagged trees, set against what independent voters with their error rate would do."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.voting import one_hot, winner
from ensembles.data import Dataset
from ensembles.methods.bagging import BaggingClassifier
from ensembles.theory import majority_error

TREES = 101
SIZES = tuple(range(1, TREES + 1, 2))  # odd, so that two classes never tie


@dataclass(frozen=True, eq=False)
class Jury:
    wrong_so_far: Array  # (sizes, test points): how many of the first n trees are wrong
    error: float  # of one tree, on average
    correlation: float  # between two trees' mistakes
    measured: Array  # per size: the share of test points where most trees are wrong
    vote_error: Array  # the same with two classes; with more, the wrong trees may split their vote
    if_independent: Array
    if_correlated: Array


def jury(data: Dataset, seed: int) -> Jury:
    model = BaggingClassifier(n_estimators=TREES, random_state=seed).fit(data.X, data.y)
    votes = [winner(round.member.opinion(data.X_test)) for round in track(model.rounds_)]
    wrong = model.classes_[votes] != data.y_test
    error, correlation = float(wrong.mean()), mistake_correlation(wrong)
    sizes = np.array(SIZES)
    so_far = wrong.cumsum(axis=0, dtype=np.uint8)[sizes - 1]
    tallies = accumulate(one_hot(model.classes_[vote], data.n_classes) for vote in votes)
    lost = [np.mean(winner(tally) != data.y_test) for tally in tallies]
    return Jury(
        wrong_so_far=so_far,
        error=error,
        correlation=correlation,
        measured=(so_far > sizes[:, None] / 2).mean(axis=1),
        vote_error=np.array(lost)[sizes - 1],
        if_independent=np.array([majority_error(n, error) for n in SIZES]),
        if_correlated=np.array([majority_error(n, error, correlation) for n in SIZES]),
    )


def mistake_correlation(wrong: Array) -> float:
    """(P(two voters both wrong) − ε²) / (ε(1 − ε)), from a (voters, points) table; at least 0."""
    n, k, error = len(wrong), wrong.sum(axis=0), wrong.mean()
    if error in (0, 1):
        return 0.0
    both = np.mean(k * (k - 1)) / (n * (n - 1))
    return float(np.clip((both - error**2) / (error * (1 - error)), 0, 1))
