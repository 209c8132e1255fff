"""Weighted means in regression: of two simulated members, and of a real team."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.experiments.combining.team import Record, Trained
from ensembles.methods.combining.voting import weighted_vote
from ensembles.methods.combining.weights import AVERAGE_WEIGHTS, error_covariance

PLACES = np.linspace(0, 1, 120)
_RIPPLES = 5


@dataclass(frozen=True, eq=False)
class Pair:
    """Two members' errors at PLACES, and each rule's weights for them."""

    errors: Array
    weights: dict[str, Array]

    def error_of(self, weights: Array) -> float:
        return float(np.mean((weights @ self.errors) ** 2))


@dataclass(frozen=True, eq=False)
class Averages:
    team: Trained
    covariance: Array  # of the held-out errors
    weights: dict[str, Array]

    def mean(self, rule: str, table: Array) -> Array:
        return weighted_vote(table, self.weights[rule], hard=False)

    @property
    def correlation(self) -> Array:
        spread = np.sqrt(np.diag(self.covariance))
        return np.asarray(self.covariance / np.outer(spread, spread))


def weights_by_rule(C: Array) -> dict[str, Array]:
    learned = {name: rule(C) for name, rule in AVERAGE_WEIGHTS.items()}
    return {"equal": np.full(len(C), 1 / len(C))} | learned


def _unrelated_ripples(seed: int) -> Array:
    """Two smooth random curves whose means are 0, variances 1 and correlation 0, exactly."""
    phases = 2 * np.pi * np.outer(PLACES, np.arange(1, _RIPPLES + 1))
    waves = np.hstack([np.sin(phases), np.cos(phases)])
    curves = waves @ np.random.default_rng(seed).normal(size=(2 * _RIPPLES, 2))
    unit, _ = np.linalg.qr(curves - curves.mean(axis=0))
    return np.asarray(unit.T * np.sqrt(len(PLACES)))


def correlated_pair(correlation: float, variance: float, seed: int) -> Pair:
    """The first member's errors have variance 1, and the second's the given variance."""
    first, own = _unrelated_ripples(seed)
    second = np.sqrt(variance) * (correlation * first + np.sqrt(1 - correlation**2) * own)
    errors = np.array([first, second])
    C = error_covariance(errors[:, :, None], np.zeros(len(PLACES)))
    return Pair(errors, weights_by_rule(C))


def average(held_out: Record) -> Averages:
    C = error_covariance(held_out.table, held_out.team.data.y)
    return Averages(held_out.team, C, weights_by_rule(C))
