"""Simulated camera pictures of roads that bend left, run straight or bend right."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ensembles.core.arrays import Array

ROADS = ("Dirt track", "Two-lane road", "Highway", "Snow")
FAMILIAR = 3  # `drives` covers only the first kinds, so that one is left to surprise a driver
STEERING = ("left", "straight", "right")
HEIGHT, WIDTH = 10, 16


class Drives(NamedTuple):
    pictures: Array  # (n, HEIGHT * WIDTH) brightness of about 0 to 1, in rows from the top
    steering: Array  # indices into STEERING
    road: Array  # indices into ROADS


def photograph(road: Array, bend: Array, grain: float, rng: Generator) -> Drives:
    """`bend` runs from -1 (hard left) to 1. `grain` is the noise in each pixel."""
    far = np.linspace(1, 0, HEIGHT)[None, :, None]
    across = np.linspace(-1, 1, WIDTH)[None, None, :]
    # Distance from the middle of the road, in half-widths, which perspective shrinks far away.
    offset = np.abs(across - 0.6 * bend[:, None, None] * far**1.5) / (0.85 - 0.5 * far)

    def within(reach: float) -> Array:
        return np.asarray(1 / (1 + np.exp((offset - reach) / 0.08)))

    looks = (
        0.25 + 0.5 * within(0.55),  # pale earth through dark grass
        0.6 - 0.5 * within(0.9) + 0.9 * within(0.15),  # asphalt with a centre line
        0.1 + 0.9 * (within(1.05) - within(0.7)),  # asphalt with a line on either side
        0.95 - 0.6 * within(0.3),  # a narrow cleared track through snow
    )
    pictures = np.choose(road[:, None, None], looks).reshape(len(road), -1)
    steering = np.digitize(bend, (-1 / 3, 1 / 3))
    return Drives(pictures + grain * rng.standard_normal(pictures.shape), steering, road)


def drives(n: int, grain: float, rng: Generator) -> Drives:
    """n pictures, of each familiar kind of road in turn."""
    return photograph(np.arange(n) % FAMILIAR, rng.uniform(-1, 1, n), grain, rng)
