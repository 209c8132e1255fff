"""Galton's ox. The single guesses are not available, so crowds are drawn from his percentiles."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array

# F. Galton, "Vox Populi", Nature 75 (1907): the 5th, 10th, ..., 95th percentile, in pounds.
PERCENTILES = (
    *(1074, 1109, 1126, 1148, 1162, 1174, 1181, 1188, 1197, 1207),
    *(1214, 1219, 1225, 1230, 1236, 1243, 1254, 1267, 1293),
)
TRUE_WEIGHT = 1198
CARDS = 787
WILDEST_GUESS = 5000

SIZES = (1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 55, 75, 100, 140, 200, 280, 400, 550, CARDS)
CROWDS = 400


@dataclass(frozen=True, eq=False)
class Crowds:
    """Many crowds, each growing through SIZES. The first is the one that the page draws."""

    guesses: Array  # (CARDS,) of the first crowd
    means: Array  # (CROWDS, sizes)
    medians: Array
    spread: float  # the standard deviation of single guesses
    jokers: float


def guess(shape: tuple[int, ...], rng: Generator) -> Array:
    """Guesses that follow the table, with exponential tails that carry on from its two ends."""
    step = 1 / (len(PERCENTILES) + 1)
    rank = rng.uniform(np.finfo(float).eps, 1, shape)
    within = np.interp(rank, np.linspace(step, 1 - step, len(PERCENTILES)), PERCENTILES)
    below = (PERCENTILES[1] - PERCENTILES[0]) * np.log(np.minimum(rank / step, 1))
    above = (PERCENTILES[-2] - PERCENTILES[-1]) * np.log(np.minimum((1 - rank) / step, 1))
    return np.asarray(within + below + above)


def crowds(jokers: float, seed: int) -> Crowds:
    """A share of `jokers` ignore the ox, and write any number up to WILDEST_GUESS."""
    rng, shape = np.random.default_rng(seed), (CROWDS, CARDS)
    honest, wild = guess(shape, rng), rng.uniform(0, WILDEST_GUESS, shape)
    guesses = np.where(rng.random(shape) < jokers, wild, honest)
    means = np.column_stack([guesses[:, :n].mean(axis=1) for n in SIZES])
    medians = np.column_stack([np.median(guesses[:, :n], axis=1) for n in SIZES])
    return Crowds(guesses[0].copy(), means, medians, float(guesses.std()), jokers)


def typical_miss(verdicts: Array, bias: float) -> Array:
    """The root mean square error at each size. A bias in every guess moves the verdict as much."""
    return np.asarray(np.sqrt(np.mean((verdicts + bias - TRUE_WEIGHT) ** 2, axis=0)))
