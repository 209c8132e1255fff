"""How often a majority vote between two answers is wrong."""

from collections.abc import Iterable
from numbers import Integral

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom


def majority_error(n: int, error: float, correlation: float = 0) -> float:
    """The chance that most of n voters are wrong, when each is wrong with chance `error`.

    A tie, which needs an even n, is settled by a coin and so counts as half a mistake.
    `correlation` is between any two voters' mistakes; see `wrong_votes` for the model.
    """
    return _losing_tail(wrong_votes(n, error, correlation))


def wrong_votes(n: int, error: float, correlation: float = 0) -> NDArray[np.float64]:
    """The chance that exactly k of n voters are wrong, for k = 0, ..., n.

    Independent voters give the binomial. Correlation alone does not fix the answer, so this takes
    one model, the beta-binomial: questions vary in difficulty, and on each the voters err apart.
    """
    if not isinstance(n, Integral) or n < 1:
        raise ValueError(f"n must be a whole number of voters, at least 1; got {n!r}.")
    _check_share("error", error)
    _check_share("correlation", correlation)
    k = np.arange(n + 1)
    if correlation == 0 or error in (0, 1):
        return np.asarray(binom.pmf(k, n, error))
    if correlation == 1:
        return np.asarray((k == n) * error + (k == 0) * (1 - error), dtype=float)
    return _beta_binomial(n, error, correlation)


def mixed_majority_error(errors: Iterable[float]) -> float:
    """`majority_error` for independent voters who each have their own error rate."""
    chances = np.ones(1)
    for error in errors:
        _check_share("every error", error)
        chances = np.convolve(chances, [1 - error, error])
    if len(chances) == 1:
        raise ValueError("A vote needs at least one voter.")
    return _losing_tail(chances)


def _losing_tail(chances: NDArray[np.float64]) -> float:
    n = len(chances) - 1
    k = np.arange(n + 1)
    return min(float(chances[k > n / 2].sum() + chances[k == n / 2].sum() / 2), 1.0)


def _beta_binomial(n: int, error: float, correlation: float) -> NDArray[np.float64]:
    """From the ratios P(k + 1) / P(k), since scipy's loses its digits near correlation 0."""
    k = np.arange(n)
    wrong = error * (1 - correlation) + k * correlation
    right = (1 - error) * (1 - correlation) + (n - 1 - k) * correlation
    log_ratios = np.log((n - k) / (k + 1)) + np.log(wrong) - np.log(right)
    logs = np.concatenate([[0], np.cumsum(log_ratios)])
    chances = np.exp(logs - logs.max())
    return np.asarray(chances / chances.sum())


def _check_share(name: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(f"{name} must be between 0 and 1; got {value!r}.")
