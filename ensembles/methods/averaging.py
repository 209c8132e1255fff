"""What methods share whose members are fitted apart and then get one vote each."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from sklearn.metrics import r2_score

from ensembles.core.arrays import Array, compiled
from ensembles.core.ensemble import Additive
from ensembles.core.estimators import Seed, check_option, generator
from ensembles.core.progress import track
from ensembles.core.rounds import Learner, Round
from ensembles.core.voting import hard_vote, winner_of_row
from ensembles.learners.members import learner_for
from ensembles.learners.tree import TreeClassifier, TreeRegressor


@compiled
def _judge(
    rows: Array, ballots: Array, y: Array, classes: bool, total: Array, voters: Array, loss: Array
) -> float:
    """Add a member's ballots on the rows it never saw. The mean loss over all rows judged yet."""
    for j, i in enumerate(rows):
        voters[i] += 1
        for k in range(total.shape[1]):
            total[i, k] += ballots[j, k]
        if classes:
            loss[i] = winner_of_row(total, i) != y[i]
        else:
            loss[i] = (total[i, 0] / voters[i] - y[i]) ** 2
    return float(loss.sum() / np.count_nonzero(voters))


class Averaging(Additive):
    """A subclass supplies `_rounds`, and `_member` if it has no `estimator` parameter.

    `oob_score_` is the accuracy or R² over the rows that some member never saw, judged by those
    members alone; it is NaN when there is no such row. `oob_errors_` is the error rate or mean
    squared error over such rows after each round.
    """

    estimator: Any
    n_estimators: int
    random_state: Seed
    voting: str

    def _rounds(self, learn: Learner, X: Array, y: Array, rng: Generator) -> Iterator[Round]:
        raise NotImplementedError

    def _member(self) -> Any:
        if self.estimator is not None:
            return self.estimator
        return TreeRegressor() if self._n_classes is None else TreeClassifier()

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y, _ = self._training_set(X, y)
        self._hard = self._n_classes is not None and (
            check_option("voting", self.voting, ("hard", "soft")) == "hard"
        )
        rng = generator(self.random_state)
        learn = learner_for(self._member(), X, y, self._n_classes, rng)
        self._run(self._rounds(learn, X, y, rng), self.n_estimators)
        self._score_out_of_bag(X, y)
        return self

    def ballot(self, round: Round, opinion: Array) -> Array:
        return hard_vote(opinion) if self._hard else opinion

    @property
    def feature_importances_(self) -> Array:
        """The members' impurity importances, averaged. Only for members that have them."""
        total = np.zeros(self.n_features_in_)
        for round, estimator in zip(self.rounds_, self.estimators_, strict=True):
            features = getattr(round.member, "features", None)
            total[slice(None) if features is None else features] += estimator.feature_importances_
        return total / (total.sum() or 1.0)

    def _score_out_of_bag(self, X: Array, y: Array) -> None:
        total, voters = np.zeros((len(y), self._n_classes or 1)), np.zeros(len(y))
        loss, errors, error = np.zeros(len(y)), [], np.nan
        targets, classes = y.astype(np.float64), self._n_classes is not None
        for round in track(self.rounds_):
            rows = (round.weights == 0).nonzero()[0]
            if len(rows):
                ballots = self.ballot(round, round.member.opinion(X.take(rows, axis=0)))
                error = _judge(rows, ballots, targets, classes, total, voters, loss)
            errors.append(error)
        self.oob_errors_ = np.array(errors)

        judged = voters > 0
        means = np.full_like(total, np.nan)
        means[judged] = total[judged] / voters[judged, None]
        if self._n_classes is not None:
            self.oob_decision_function_ = means
            self.oob_score_ = float(1 - errors[-1])
        else:
            self.oob_prediction_ = means[:, 0]
            enough = judged.sum() > 1
            self.oob_score_ = float(r2_score(y[judged], means[judged, 0])) if enough else np.nan
