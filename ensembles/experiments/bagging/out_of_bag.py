"""The out-of-bag estimate against the error on a test set."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.voting import winner
from ensembles.data import Dataset
from ensembles.methods.bagging import BaggingClassifier

TREES = 100
FOLLOWED = 20


@dataclass(frozen=True, eq=False)
class OutOfBag:
    """Errors after each tree; NaN while there is nothing to judge on."""

    size: int
    mislabelled: int  # training points given a wrong class on purpose
    train: Array
    test: Array
    estimate: Array
    judged: Array  # how many training points some tree has left out so far
    left_out: Array  # (TREES, FOLLOWED): the first few points' story
    mistaken: Array


def out_of_bag(data: Dataset, seed: int) -> OutOfBag:
    model = BaggingClassifier(n_estimators=TREES, voting="hard", random_state=seed)
    model.fit(data.X, data.y)

    def errors(X: Array, y: Array) -> Array:
        return np.array([np.mean(answers != y) for answers in model.staged_predict(X)])

    left_out = np.array([round.weights == 0 for round in model.rounds_])
    few = data.X[:FOLLOWED]
    votes = model.classes_[[winner(round.member.opinion(few)) for round in model.rounds_]]
    return OutOfBag(
        size=len(data.y),
        mislabelled=len(data.mislabelled),
        train=errors(data.X, data.y),
        test=errors(data.X_test, data.y_test),
        estimate=model.oob_errors_,
        judged=np.logical_or.accumulate(left_out).sum(axis=1),
        left_out=left_out[:, :FOLLOWED],
        mistaken=votes != data.y[:FOLLOWED],
    )


def standard_error(run: OutOfBag) -> Array:
    """Of the estimate, treating the judged points as independent trials."""
    return np.asarray(np.sqrt(run.estimate * (1 - run.estimate) / np.maximum(run.judged, 1)))
