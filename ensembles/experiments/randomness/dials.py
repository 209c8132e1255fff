"""Turning the randomness up: one ensemble of trees for each position of a dial."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.randomness.votes import Tally, examine
from ensembles.learners.tree import TreeClassifier
from ensembles.methods.bagging import BaggingClassifier
from ensembles.methods.noisy_bagging import NoisyBaggingClassifier
from ensembles.methods.restarts import RandomisedTreesClassifier

TREES = 30
TOP_KS = (1, 2, 3, 5, 10, 20, 50, 100)
GAIN_SHARES = (0.05, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 1.0)
JITTERS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)


@dataclass(frozen=True, eq=False)
class Trial:
    model: Any
    tally: Tally


def top_splits(data: Dataset, seed: int) -> dict[float, Trial]:
    return _turn(data, TOP_KS, lambda k: RandomisedTreesClassifier(top_k=k, random_state=seed))


def good_splits(data: Dataset, seed: int) -> dict[float, Trial]:
    return _turn(
        data, GAIN_SHARES, lambda g: RandomisedTreesClassifier(gain_share=g, random_state=seed)
    )


def noisy_inputs(data: Dataset, seed: int) -> dict[float, Trial]:
    """One seed serves every level, so the samples stay the same and only the moves grow."""
    return _turn(data, JITTERS, lambda s: NoisyBaggingClassifier(noise=s, random_state=seed))


def bagged_error(data: Dataset, seed: int) -> float:
    """Of as many greedy trees, each on a bootstrap sample."""
    model = BaggingClassifier(TreeClassifier(criterion="entropy"), TREES, random_state=seed)
    return examine(model.fit(data.X, data.y), data).vote


def _turn(
    data: Dataset, positions: tuple[float, ...], build: Callable[[Any], Any]
) -> dict[float, Trial]:
    trials = {}
    for position in track(positions):
        model = build(position).set_params(n_estimators=TREES).fit(data.X, data.y)
        trials[position] = Trial(model, examine(model, data))
    return trials
