"""Repeated cross-validation of several methods on the same folds."""

import pickle
import time
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import RepeatedKFold, RepeatedStratifiedKFold

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data.builtin import mislabel
from ensembles.data.dataset import Dataset, Task
from ensembles.data.preparation import preparation
from ensembles.data.tables import Table, TableError
from ensembles.experiments.compare import significance
from ensembles.experiments.compare.attempt import Refusal, attempt
from ensembles.experiments.compare.parallel import spread

FEWEST_ROWS = 6


@dataclass(frozen=True, eq=False)
class Score:
    """One method's results. An error is the share misclassified, or the mean squared error."""

    method: str
    errors: Array  # one for each fold of each repeat
    standard_error: float
    margin: float  # half the 95% interval
    fit_seconds: float  # processor time, the median over the folds
    size_bytes: int  # pickled, on the first fold
    p_value: float  # of its gap to the best method, allowing for the number of methods

    @property
    def error(self) -> float:
        return float(self.errors.mean())

    @property
    def clearly_worse(self) -> bool:
        return self.p_value < significance.LEVEL


@dataclass(frozen=True, eq=False)
class Comparison:
    task: Task
    shape: tuple[int, int]
    folds: int
    repeats: int
    scores: tuple[Score, ...]  # the lowest error first
    baseline: float  # the error of always answering the commonest class, or the mean
    refusals: Mapping[str, str]  # methods that gave no result, and why
    cut_short: bool = False  # time ran out before all the repeats that were asked for


@dataclass(frozen=True)
class _Trial:
    error: float
    seconds: float
    size: int


def error_of(predicted: Array, y: Array, task: Task) -> float:
    return float(np.mean(predicted != y if task == "classification" else (predicted - y) ** 2))


def compare(
    table: Table,
    estimators: Mapping[str, Any],
    *,
    folds: int = 5,
    repeats: int = 3,
    seed: int = 0,
    jobs: int | None = None,
    seconds_per_fit: float | None = None,
    seconds: float | None = None,
    label_noise: float = 0.0,
) -> Comparison:
    """Cross-validate scikit-learn estimators, given by name, on the same folds of a table.

    Gaps are filled, text encoded and inputs scaled from each fold's training rows. A method that
    rejects the data, or needs more than `seconds_per_fit`, is reported in `refusals`. No repeat
    is begun that would take this thread's processor time past `seconds`. `label_noise` is the share
    of rows that have a wrong class when they are trained on.
    """
    y, classes = table.encoded_target()
    taught = _mislabelled(y, classes, label_noise, seed) if classes and label_noise else y
    folds, splits = _splits(y, table.task, folds, repeats, seed)
    trials: dict[str, list[_Trial]] = {name: [] for name in estimators}
    refusals: dict[str, str] = {}

    def remaining() -> dict[str, Any]:
        return {name: model for name, model in estimators.items() if name not in refusals}

    run_fold = partial(_run_fold, table.features, taught, y, table.task, seconds_per_fit)
    work = ((split, remaining(), number == 0) for number, split in enumerate(splits))
    start, asked = time.thread_time(), repeats
    for done, outcomes in enumerate(spread(run_fold, work, len(splits), jobs), start=1):
        for name, outcome in outcomes.items():
            if isinstance(outcome, Refusal):
                refusals.setdefault(name, outcome.reason)
            else:
                trials[name].append(outcome)
        after_one_more = (time.thread_time() - start) * (done + folds) / done
        if seconds is not None and done % folds == 0 and after_one_more > seconds:
            repeats, splits = done // folds, splits[:done]
            break
    scores = _score({name: trials[name] for name in remaining()}, folds)
    blind = [
        error_of(_blind_guess(y[fit], table.task), y[test], table.task) for fit, test in splits
    ]
    shape, baseline = table.features.shape, float(np.mean(blind))
    return Comparison(
        table.task, shape, folds, repeats, scores, baseline, refusals, cut_short=repeats < asked
    )


def _mislabelled(y: Array, classes: tuple[str, ...], share: float, seed: int) -> Array:
    no_inputs = np.empty((len(y), 0))
    labels = Dataset("", no_inputs, y, no_inputs[:0], y[:0], (), classes)
    return mislabel(labels, share, np.random.default_rng(seed)).y


def _blind_guess(y: Array, task: Task) -> Array:
    return np.asarray(np.bincount(y).argmax() if task == "classification" else y.mean())


def _splits(
    y: Array, task: Task, folds: int, repeats: int, seed: int
) -> tuple[int, list[tuple[Array, Array]]]:
    """As many folds as asked for, or as the table allows, and the rows of each."""
    if len(y) < FEWEST_ROWS:
        raise TableError(f"Cross-validation needs at least {FEWEST_ROWS} rows; there are {len(y)}.")
    classifying = task == "classification"
    if classifying and np.ptp(y) == 0:
        raise TableError("All the rows are of one class. Add some of a second class.")
    most = int(np.bincount(y).max()) if classifying else len(y)
    if most < 2:
        raise TableError("Every row has a class of its own. Choose another label, or regression.")
    folds = min(folds, most)
    kind = RepeatedStratifiedKFold if classifying else RepeatedKFold
    with warnings.catch_warnings(action="ignore"):  # a rare class may miss some folds
        return folds, list(kind(n_splits=folds, n_repeats=repeats, random_state=seed).split(y, y))


def _run_fold(
    features: pd.DataFrame,
    taught: Array,
    y: Array,
    task: Task,
    seconds_per_fit: float | None,
    split: tuple[Array, Array],
    estimators: Mapping[str, Any],
    weigh: bool,
) -> dict[str, _Trial | Refusal]:
    train, test = split
    prepare = preparation(features)
    X, X_test = prepare.fit_transform(features.iloc[train]), prepare.transform(features.iloc[test])

    def trial(estimator: Any) -> _Trial:
        start = time.thread_time()  # unlike the clock, it stands still while others are served
        model = clone(estimator).fit(X, taught[train])
        seconds = time.thread_time() - start
        error = error_of(model.predict(X_test), y[test], task)
        if not error < 1e100:  # NaN too; and a larger one has no finite variance
            raise ValueError("Its predictions grew without bound on this data.")
        return _Trial(error, seconds, len(pickle.dumps(model)) if weigh else 0)

    return {
        name: attempt(partial(trial, estimator), seconds_per_fit)
        for name, estimator in track(estimators.items())
    }


def _score(trials: Mapping[str, list[_Trial]], folds: int) -> tuple[Score, ...]:
    errors = {name: np.array([trial.error for trial in each]) for name, each in trials.items()}
    ranked = sorted(errors, key=lambda name: errors[name].mean())
    gaps = {name: errors[name] - errors[ranked[0]] for name in ranked}
    return tuple(
        Score(
            method=name,
            errors=errors[name],
            standard_error=significance.corrected_standard_error(errors[name], folds),
            margin=significance.margin(errors[name], folds),
            fit_seconds=float(np.median([trial.seconds for trial in trials[name]])),
            size_bytes=trials[name][0].size,
            p_value=significance.against_the_best(gaps[name], folds, max(1, len(ranked) - 1)),
        )
        for name in ranked
    )
