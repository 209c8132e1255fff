"""What each tree of an ensemble says about some points, and what follows from that."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.voting import one_hot, winner
from ensembles.data import Dataset
from ensembles.experiments.trees.growth import predictions


@dataclass(frozen=True, eq=False)
class Ballots:
    said: Array  # (trees, points) class indices
    y: Array
    n_classes: int

    @property
    def tree_errors(self) -> Array:
        return np.asarray((self.said != self.y).mean(axis=1))

    @cached_property
    def shares(self) -> Array:
        """(points, classes): each class's share of the vote."""
        return np.column_stack([(self.said == c).mean(axis=0) for c in range(self.n_classes)])

    @property
    def mistakes(self) -> Array:
        return np.asarray(winner(self.shares) != self.y)

    @property
    def error(self) -> float:
        return float(self.mistakes.mean())

    @property
    def most_wrong(self) -> float:
        """How often most trees err. With over two classes, the vote can survive that."""
        return float(((self.said != self.y).mean(axis=0) > 0.5).mean())

    def staged_errors(self) -> Array:
        """The error of the vote of the first 1, 2, ... trees."""
        votes, errors = np.zeros((len(self.y), self.n_classes)), []
        for said in track(self.said):
            votes += one_hot(said.astype(np.intp), self.n_classes)
            errors.append(np.count_nonzero(winner(votes) != self.y))
        return np.array(errors) / len(self.y)


def ballots(model: Any, data: Dataset) -> Ballots:
    """Fit an ensemble of trees, and ask each tree about the test points."""
    rounds = model.fit(data.X, data.y).rounds_
    said = [predictions(round.member, data.X_test) for round in track(rounds)]
    return Ballots(model.classes_[np.array(said)].astype(np.uint8), data.y_test, data.n_classes)


def differ_beyond_chance(a: Ballots, b: Ballots) -> bool:
    """Whether two votes' errors on the same points are over two standard errors apart."""
    gaps = a.mistakes.astype(float) - b.mistakes
    return bool(abs(gaps.sum()) > 2 * np.sqrt(np.count_nonzero(gaps)))


def strength_and_correlation(trees: Ballots) -> tuple[float, float]:
    """Breiman's two measures (Random Forests, 2001), on the points that were voted on."""
    is_true = one_hot(trees.y, trees.n_classes) == 1
    rival = np.where(is_true, -1, trees.shares).argmax(axis=1)  # the most popular wrong class
    # For each tree and point: +1 for the true class, -1 for its rival, 0 for any other.
    scores = (trees.said == trees.y).astype(float) - (trees.said == rival)
    margins = scores.mean(axis=0)
    spread = scores.std(axis=1).mean()
    # The variance of a mean is the mean of all covariances, so no pair need be visited.
    correlation = margins.var() / spread**2 if spread else 1.0
    return float(margins.mean()), float(correlation)
