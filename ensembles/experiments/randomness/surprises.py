"""Randomness at its two extremes: far too much to be sensible, and of no effect at all."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.bagging.resplit import resplits
from ensembles.experiments.randomness.dials import TREES
from ensembles.experiments.randomness.votes import examine
from ensembles.learners.network import NetworkClassifier
from ensembles.learners.tree import TreeClassifier
from ensembles.methods.restarts import RandomisedTreesClassifier, RandomStartsClassifier

SETS = 10


def blind_splits(data: Dataset, seed: int) -> dict[str, Array]:
    """Test errors on SETS training sets, of trees that draw from every split with any gain."""
    rows = []
    for split in track(resplits(data, SETS, seed)):
        greedy = TreeClassifier(criterion="entropy", random_state=seed).fit(split.X, split.y)
        careless = RandomisedTreesClassifier(TREES, top_k=split.X.size, random_state=seed)
        tally = examine(careless.fit(split.X, split.y), split)
        rows.append((1 - greedy.score(split.X_test, split.y_test), tally.member, tally.vote))
    names = ("Greedy tree", "Careless tree", f"Vote of {TREES} careless trees")
    return dict(zip(names, np.transpose(rows), strict=True))


def reruns(data: Dataset, seed: int) -> dict[str, Array]:
    """How often two of ten runs of a learner disagree, on each of three training sets."""
    learners = {
        "Logistic regression": LogisticRegression(solver="saga", max_iter=1000),
        "Network": NetworkClassifier(8),
    }
    apart = {}
    for name, learner in track(learners.items()):
        model = RandomStartsClassifier(learner, 10, random_state=seed)
        splits = track(resplits(data, 3, seed))
        apart[name] = np.array([examine(model.fit(s.X, s.y), s).disagreement for s in splits])
    return apart
