"""What every line on a grid makes of two-class points as they arrive one by one."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset, make_dataset
from ensembles.data.projection import all_points
from ensembles.learners.lines import Lines
from ensembles.methods.adaboost import AdaBoostClassifier
from ensembles.methods.bayesian_lines import BayesianLinesClassifier, posterior, prior_over

MOST_POINTS = 100
REPEATS = 40
SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
SURE = 0.9  # the share of the vote from which the average counts as sure
_POOL = 600


@dataclass(frozen=True, eq=False)
class Arrivals:
    data: Dataset  # its training points in their order of arrival
    space: Lines
    mistakes: Array  # a table over the space after 0, 1, 2, ... points
    lots: Array  # a random order of the lines, which settles ties

    def version_space(self, n: int) -> Array:
        """The lines that get all of the first n points right."""
        return np.asarray(self.mistakes[n] == 0)

    def most_probable(self, belief: Array) -> int:
        return int(self.lots[tied_for_best(belief).ravel()[self.lots].argmax()])


def _lines_over(data: Dataset) -> Lines:
    """Across the whole picture, so that the hypotheses do not depend on the points seen so far."""
    return Lines.across(np.transpose(data.bounds), n_classes=2)


def _wrong(space: Lines, X: Array, y: Array) -> Array:
    """For each point, a table over the space of the lines that get it wrong."""
    says = space.passed(X).T[:, None, :, None] > np.arange(space.n_positions)
    return np.asarray(says != y[:, None, None, None])


def arrivals(data: Dataset, seed: int) -> Arrivals:
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(data.y))[:MOST_POINTS]
    data = replace(data, X=data.X[order], y=data.y[order], frame=data.bounds, mislabelled=())
    space = _lines_over(data)
    each = _wrong(space, data.X, data.y)
    mistakes = np.cumsum([np.zeros_like(each[0]), *each], axis=0, dtype=np.int16)
    return Arrivals(data, space, mistakes, rng.permutation(len(space)))


def tied_for_best(belief: Array) -> Array:
    return np.asarray(belief >= belief.max() * (1 - 1e-9))


@dataclass(frozen=True)
class Beliefs:
    """What is assumed before any point is seen."""

    prior: str
    noise: float


def believe(space: Lines, mistakes: Array, beliefs: Beliefs) -> Array:
    return posterior(prior_over(space, beliefs.prior), mistakes, beliefs.noise, space.n_classes)


def likeliest_share(belief: Array, share: float) -> int:
    """How many of the most probable lines it takes to hold this share of the belief."""
    return int(np.searchsorted(np.sort(belief.ravel())[::-1].cumsum(), share - 1e-9)) + 1


@dataclass(frozen=True, eq=False)
class Contest:
    """Test scores as (2, REPEATS, sizes): first the most probable line's, then the average's.

    Where several lines tie as most probable, it is the mean of their scores.
    """

    sizes: Array
    mistakes: Array
    squared: Array  # (1 - the probability given to the true label)², the Brier score

    def scores(self, measure: str) -> Array:
        return self.mistakes if measure == "mistakes" else self.squared

    def column(self, n: int) -> int:
        return int(np.searchsorted(self.sizes, n))


def contest(data: Dataset, beliefs: Beliefs, seed: int) -> Contest:
    """Deal all the points afresh between training and test, REPEATS times.

    Each training set gets the data's share of wrong labels, and the test labels stay true.
    """
    m, noise, rng = min(len(data.y), MOST_POINTS), beliefs.noise, np.random.default_rng(seed)
    sizes = np.array([*(n for n in SIZES if n < m), m])
    space = _lines_over(data)
    pool = rng.permutation(len(data.y) + len(data.y_test))[:_POOL]
    X, y = all_points(data)
    y[list(data.mislabelled)] = data.true_labels
    X, y, n_spoiled = X[pool], y[pool], round(m * len(data.mislabelled) / len(data.y))
    wrong = _wrong(space, X, y).reshape(len(y), -1).astype(np.float32)
    prior, total = prior_over(space, beliefs.prior).ravel(), wrong.sum(axis=0)
    mistakes, squared = np.zeros((2, 2, REPEATS, len(sizes)))
    for i in track(range(REPEATS)):
        train, test = np.split(rng.permutation(len(y)), [m])
        seen = wrong[train]
        errors = (total - seen.sum(axis=0, dtype=np.intp)) / len(test)
        spoiled = rng.choice(m, n_spoiled, replace=False)
        seen[spoiled] = 1 - seen[spoiled]
        counts = seen.cumsum(axis=0, dtype=np.intp)
        belief = np.array([posterior(prior, counts[n - 1], noise, 2) for n in sizes])
        best = np.array([errors[tied_for_best(row)].mean() for row in belief])
        # The share of the vote against each test point's label. Tiny weights would slow float32.
        against = (wrong @ np.where(belief > 1e-12, belief, 0).astype(np.float32).T)[test]
        mistakes[:, i] = best, np.mean(np.heaviside(against.round(5) - 0.5, 0.5), axis=0)
        # Both allow for the assumed noise, so even one line is only 1 - noise sure of a label.
        squared[0, i] = (1 - best) * noise**2 + best * (1 - noise) ** 2
        squared[1, i] = np.mean((noise + (1 - 2 * noise) * against) ** 2, axis=0)
    return Contest(sizes, mistakes, squared)


@dataclass(frozen=True, eq=False)
class Plenty:
    data: Dataset
    model: BayesianLinesClassifier
    best: float  # test errors
    average: float
    boosted: float


def plenty_of_moons(size: int, seed: int) -> Plenty:
    """Lines averaged on a great many points that no line fits, beside boosted stumps."""
    data = make_dataset("moons", size=size, noise=0.2, seed=seed)
    models = BayesianLinesClassifier(1), BayesianLinesClassifier(), AdaBoostClassifier()
    errors = [1 - model.fit(data.X, data.y).score(data.X_test, data.y_test) for model in models]
    return Plenty(data, models[1], *errors)
