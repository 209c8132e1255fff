"""Generated patterns. Each takes a size, a noise level and a generator, and returns (X, y).

A link names a pattern and a seed, so the order of the random draws here must never change.
"""

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array

Sample = tuple[Array, Array]


def _in_turn(m: int, n_classes: int = 2) -> Array:
    return np.arange(m) % n_classes


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blur(X: Array, spread: float, rng: Generator) -> Array:
    return X + spread * rng.standard_normal(X.shape)


def moons(m: int, noise: float, rng: Generator) -> Sample:
    y = _in_turn(m)
    upper = _polar(1.0, rng.uniform(0, np.pi, m)) - (0.5, 0.25)
    return _blur(np.where(y[:, None] == 0, upper, -upper), noise, rng), y


def circles(m: int, noise: float, rng: Generator) -> Sample:
    y = _in_turn(m)
    return _blur(_polar(np.where(y == 0, 1.6, 0.7), rng.uniform(0, 2 * np.pi, m)), noise, rng), y


def xor(m: int, noise: float, rng: Generator) -> Sample:
    X = rng.uniform(-2, 2, (m, 2))
    return _blur(X, noise, rng), (X[:, 0] * X[:, 1] < 0).astype(np.intp)


def spirals(m: int, noise: float, rng: Generator) -> Sample:
    y = _in_turn(m)
    along = np.sqrt(rng.uniform(0.01, 1, m))  # the root spreads points evenly along the arm
    return _blur(_polar(3 * along, np.pi * (3 * along + y)), noise * 0.7, rng), y


def checkerboard(m: int, noise: float, rng: Generator) -> Sample:
    X = rng.uniform(-2, 2, (m, 2))
    return _blur(X, noise * 0.4, rng), np.floor(X).astype(np.intp).sum(axis=1) % 2


def diagonal(m: int, noise: float, rng: Generator) -> Sample:
    X = rng.uniform(-2, 2, (m, 2))
    return _blur(X, noise, rng), (X[:, 1] > X[:, 0]).astype(np.intp)


def blobs(m: int, noise: float, rng: Generator, n_classes: int = 3) -> Sample:
    """Clouds on a ring, with one in the middle from seven classes up."""
    y = _in_turn(m, n_classes)
    on_ring = n_classes if n_classes < 7 else n_classes - 1
    radius = 0.8 / np.sin(np.pi / on_ring)  # neighbours are 1.6 apart, however many there are
    centres = _polar(np.where(y < on_ring, radius, 0.0), 0.4 + 2 * np.pi * y / on_ring)
    return _blur(centres, 0.15 + noise, rng), y


def wave(X: Array) -> Array:
    return np.asarray(np.sin(2 * X[:, 0]) + 0.3 * X[:, 0])


def steps(X: Array) -> Array:
    return np.array([-1.0, 0.8, -0.2, 1.5])[np.digitize(X[:, 0], [-1.5, 0.0, 1.2])]


def line(X: Array) -> Array:
    return np.asarray(0.6 * X[:, 0])


def hills(X: Array) -> Array:
    peak, pit = ((X - 1.0) ** 2).sum(axis=1), ((X + 1.2) ** 2).sum(axis=1)
    return np.asarray(3 * np.exp(-peak / 2.5) - 2 * np.exp(-pit / 2))


def saddle(X: Array) -> Array:
    return np.asarray(X[:, 0] * X[:, 1] / 3)
