"""Squared error, split into bias and variance by drawing the training set again and again."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset, make_dataset
from ensembles.data.builtin import SOURCES
from ensembles.learners.tree import TreeRegressor
from ensembles.methods.bagging import BaggingRegressor
from ensembles.methods.gradient_boosting import GradientBoostingRegressor

REPEATS = 20
SIZES = (1, 2, 3, 5, 8, 12, 18, 25, 32, 40)
RATE = 0.5
MEMBERS = {"stump": ("Stump", 1), "deep": ("Deep tree", None)}
WAYS = ("alone", "bagged", "boosted")
PLACES = -3 + 6 * (np.arange(150) + 0.5) / 150  # evenly over the range that inputs are drawn from


@dataclass(frozen=True)
class Split:
    bias2: float
    variance: float
    noise: float
    measured: float  # the mean squared error on fresh noisy targets, to check the sum against
    margin: float  # its standard error

    @property
    def total(self) -> float:
        return self.bias2 + self.variance + self.noise


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """Keyed by member, way and ensemble size."""

    truth: Array
    fits: dict[tuple[str, str, int], Array]  # (training sets, PLACES)
    splits: dict[tuple[str, str, int], Split]


def decompose(fits: Array, truth: Array) -> tuple[float, float]:
    """Bias² and variance. `fits` has a row for each training set and a column for each place."""
    average_fit = fits.mean(axis=0)
    bias2 = np.mean((average_fit - truth) ** 2)
    variance = np.mean((fits - average_fit) ** 2)
    # The average of a few fits still wobbles. That is variance, though it looks like bias.
    wobble = min(variance / (len(fits) - 1), bias2)
    return float(bias2 - wobble), float(variance + wobble)


def _fits(data: Dataset, depth: int | None, seed: int) -> list[Array]:
    """For each of the WAYS, a row of predictions for each of the SIZES."""
    tree, places = TreeRegressor(max_depth=depth, random_state=seed), PLACES[:, None]
    bagged = BaggingRegressor(tree, SIZES[-1], random_state=seed)
    boosted = GradientBoostingRegressor(
        n_estimators=SIZES[-1], max_depth=depth, learning_rate=RATE, random_state=seed
    )
    fits = [np.tile(tree.fit(data.X, data.y).predict(places), (len(SIZES), 1))]
    for model in track((bagged, boosted)):
        stages = list(model.fit(data.X, data.y).staged_predict(places))
        fits.append(np.array([stages[size - 1] for size in SIZES]))
    return fits


def bias_variance(name: str, size: int, noise: float, seed: int) -> BiasVariance:
    function = SOURCES[name].truth
    if function is None:
        raise ValueError(f"Bias is measured from the true curve, and {name!r} has none.")
    rng, truth = np.random.default_rng(seed), function(PLACES[:, None])
    table = []
    for draw in track(rng.integers(2**31, size=REPEATS).tolist()):
        data = make_dataset(name, size=size, noise=noise, seed=draw)
        table.append([_fits(data, depth, draw) for _, depth in track(MEMBERS.values())])
    targets = truth + noise * rng.standard_normal((REPEATS, len(PLACES)))
    everything: Array = np.array(table)  # by training set, member, way, size and place
    fits, splits = {}, {}
    for m, w, s in np.ndindex(everything.shape[1:4]):
        key = list(MEMBERS)[m], WAYS[w], SIZES[s]
        fits[key] = everything[:, m, w, s]
        errors = np.mean((fits[key] - targets) ** 2, axis=1)
        measured = float(errors.mean()), float(errors.std(ddof=1) / REPEATS**0.5)
        splits[key] = Split(*decompose(fits[key], truth), noise**2, *measured)
    return BiasVariance(truth, fits, splits)
