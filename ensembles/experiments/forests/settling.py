"""A forest that keeps growing: its errors and its votes settle down."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.data import Dataset
from ensembles.experiments.forests.ballots import Ballots, ballots
from ensembles.methods.forest import ForestClassifier

TREES = 300
FOLLOWED = 10


@dataclass(frozen=True, eq=False)
class Settling:
    """One entry for each size of the forest."""

    train: Array
    test: Array
    support: Array  # (TREES, FOLLOWED): the true class's share of the vote at a few test points
    ends_right: Array  # whether the whole forest gets those points right


def settling(data: Dataset, seed: int) -> Settling:
    m = len(data.y)
    everything = replace(
        data, X_test=np.vstack([data.X, data.X_test]), y_test=np.append(data.y, data.y_test)
    )
    said = ballots(ForestClassifier(TREES, random_state=seed), everything).said
    train = Ballots(said[:, :m], data.y, data.n_classes)
    test = Ballots(said[:, m:], data.y_test, data.n_classes)
    right = test.said == test.y
    # Evenly spread from the hardest test point to the easiest.
    ranks = np.unique(np.linspace(0, len(test.y) - 1, FOLLOWED + 2)[1:-1].round().astype(int))
    followed = np.argsort(right.mean(axis=0), kind="stable")[ranks]
    support = right[:, followed].cumsum(axis=0) / np.arange(1, TREES + 1)[:, None]
    return Settling(train.staged_errors(), test.staged_errors(), support, ~test.mistakes[followed])
