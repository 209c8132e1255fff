"""One row per method. The rows drive the playground, the comparison, export and contract tests."""

from ensembles.catalog import (
    bayesian,
    classic,
    codes,
    combiners,
    committees,
    diversity,
    gradient,
    randomness,
    subspaces,
)
from ensembles.catalog.method import Method
from ensembles.data.dataset import Task

_FAMILIES = (
    classic, gradient, subspaces, committees, codes, randomness, bayesian, diversity, combiners,
)  # fmt: skip

METHODS: dict[str, Method] = {row.slug: row for family in _FAMILIES for row in family.ROWS}


def methods_for(task: Task) -> dict[str, Method]:
    return {slug: method for slug, method in METHODS.items() if method.factory(task)}
