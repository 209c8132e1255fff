"""The data controls of an experiment that is repeated by dealing its points out afresh."""

from typing import Any

from ensembles.data import Dataset
from ensembles.data.builtin import SOURCES
from ensembles.ui.datasets import dataset_control

_WITH_TEST_POINTS = [
    slug
    for slug, source in SOURCES.items()
    if source.task == "classification" and slug != "ten-points"
]


def held_out_data(default: str, size: int, max_size: int = 600, **options: Any) -> Dataset:
    """Classes with a test set. `options` are those of `dataset_control`."""
    return dataset_control(
        default, among=_WITH_TEST_POINTS, size=size, max_size=max_size, **options
    )


def repeatable_data(
    default: str,
    *,
    noise: float,
    size: int = 300,
    max_size: int = 1000,
    front: tuple[str, ...] = ("noise",),
) -> Dataset:
    """Classes with a test set, and true labels: wrong ones have an experiment of their own."""
    return dataset_control(
        default,
        among=_WITH_TEST_POINTS,
        size=size,
        max_size=max_size,
        noise=noise,
        label_noise=None,
        front=front,
    )
