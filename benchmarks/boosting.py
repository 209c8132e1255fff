"""200 rounds of depth-3 boosting on 300 points, against scikit-learn and XGBoost."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import xgboost
from sklearn import ensemble

import ensembles
from benchmarks.harness import Row, best_time
from ensembles.data import Dataset, make_dataset

SHAPE: dict[str, Any] = {"n_estimators": 200, "max_depth": 3, "learning_rate": 0.1}
FACTOR = 5


def _race(ours: Any, theirs: Any, data: Dataset) -> tuple[float, str]:
    """How many times faster ours is, and that in words."""
    mine, rival = (best_time(partial(model.fit, data.X, data.y)) for model in (ours, theirs))
    assert len(ours.rounds_) == SHAPE["n_estimators"], "it stopped early"
    verdict = f"{rival / mine:.1f}× faster" if mine <= rival else f"{mine / rival:.1f}× slower"
    return rival / mine, f"{verdict}: {1000 * mine:.0f} ms against {1000 * rival:.0f}"


def measure() -> Iterator[Row]:
    cases = {"Regressor": make_dataset("hills", size=300), "Classifier": make_dataset(size=300)}
    for kind, data in cases.items():
        work = f"200 rounds of depth 3, 300 points, {data.task}"
        ours, theirs = (
            getattr(library, f"GradientBoosting{kind}")(**SHAPE, random_state=0)
            for library in (ensembles, ensemble)
        )
        factor, measured = _race(ours, theirs, data)
        yield Row(
            f"Gradient boosting, {work}", measured, f"{FACTOR}× scikit-learn", factor >= FACTOR
        )
        newton = getattr(ensembles, f"NewtonBoosting{kind}")(**SHAPE, random_state=0)
        for method in ("exact", "hist"):  # the same algorithm, and XGBoost's default
            rival = getattr(xgboost, f"XGB{kind}")(**SHAPE, tree_method=method, n_jobs=1)
            name = f"Newton boosting beside xgboost ({method}, one thread), {work}"
            yield Row(name, _race(newton, rival, data)[1])
