"""Generated problems from the literature. Each takes a size and a generator and returns X, y."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtri

Floats = NDArray[np.float64]


def waveform(n: int, rng: np.random.Generator) -> tuple[Floats, NDArray[np.int64]]:
    """Three classes, each a random blend of two out of three triangular waves, in noise.

    21 inputs; no method can err less than about 14%. From Breiman, Friedman, Olshen and Stone,
    Classification and Regression Trees (1984).
    """
    position = np.arange(1, 22)
    waves = np.maximum(6.0 - np.abs(position - np.array([[11], [15], [7]])), 0)
    y = rng.integers(3, size=n)
    first, second = np.array([[0, 1], [0, 2], [1, 2]])[y].T
    blend = rng.random((n, 1))
    return blend * waves[first] + (1 - blend) * waves[second] + rng.normal(size=(n, 21)), y


def nested_spheres(n: int, rng: np.random.Generator) -> tuple[Floats, NDArray[np.int64]]:
    """Ten standard normal inputs; class 1 lies outside the sphere that holds half of the points.

    From Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 10.1.
    """
    X = rng.normal(size=(n, 10))
    median_of_chi_squared = chdtri(10, 0.5)
    return X, ((X**2).sum(axis=1) > median_of_chi_squared).astype(np.int64)


def friedman1(n: int, rng: np.random.Generator, noise: float = 1.0) -> tuple[Floats, Floats]:
    """Regression on ten uniform inputs, of which only the first five matter (Friedman, 1991)."""
    X = rng.random((n, 10))
    x1, x2, x3, x4, x5 = X[:, :5].T
    signal = 10 * np.sin(np.pi * x1 * x2) + 20 * (x3 - 0.5) ** 2 + 10 * x4 + 5 * x5
    return X, signal + noise * rng.normal(size=n)
