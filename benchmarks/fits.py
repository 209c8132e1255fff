"""Fitting 200 members, against scikit-learn."""

from collections.abc import Iterator
from functools import partial

from sklearn import ensemble
from sklearn.datasets import load_digits, make_moons

from benchmarks.harness import Row, best_time
from ensembles import AdaBoostClassifier, BaggingClassifier

RIVALS = {
    "bagged trees": (BaggingClassifier, ensemble.BaggingClassifier),
    "boosted stumps": (AdaBoostClassifier, ensemble.AdaBoostClassifier),
}


def measure() -> Iterator[Row]:
    cases = (
        ("300 points", make_moons(300, noise=0.3, random_state=0), 10),
        ("3,000 points", make_moons(3000, noise=0.3, random_state=0), 5),
        ("digits", load_digits(return_X_y=True), 1),
    )
    for data, (X, y), factor in cases:
        for members, kinds in RIVALS.items():
            models = [kind(n_estimators=200, random_state=0) for kind in kinds]
            ours, theirs = (best_time(partial(model.fit, X, y), 3) for model in models)
            assert all(len(model.estimators_) == 200 for model in models), "one stopped early"
            yield Row(
                f"Fit 200 {members}, {data}",
                f"{theirs / ours:.1f}× faster: {1000 * ours:.0f} ms against {1000 * theirs:.0f}",
                f"{factor}× scikit-learn",
                theirs / ours >= factor,
            )
