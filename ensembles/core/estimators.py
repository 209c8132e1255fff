"""The scikit-learn interface: checking input, encoding labels once, and decoding predictions."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.utils import check_array, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ensembles.core.arrays import Array
from ensembles.core.voting import winner

Seed = int | np.random.Generator | np.random.RandomState | None


def generator(random_state: Seed) -> np.random.Generator:
    if isinstance(random_state, np.random.RandomState):
        random_state = int(random_state.randint(2**31))
    return np.random.default_rng(random_state)


def check_count(name: str, value: int, low: int = 1) -> int:
    return int(check_scalar(value, name, Integral, min_val=low))


def check_number(
    name: str, value: float, low: float = 0, high: float | None = None, *, above: bool = False
) -> float:
    """Require low <= value <= high, or low < value with `above`."""
    closed = (
        ("right" if above else "both") if high is not None else ("neither" if above else "left")
    )
    check_scalar(value, name, Real, min_val=low, max_val=high, include_boundaries=closed)
    if not np.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value}.")
    return float(value)


def check_option(name: str, value: str, options: Collection[str]) -> str:
    if value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return value


def _check_weights(sample_weight: ArrayLike | None, m: int) -> Array:
    if sample_weight is None:
        return np.ones(m)
    weights: Array = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, order="C", copy=True
    )
    if weights.shape != (m,):
        raise ValueError(f"sample_weight has shape {weights.shape}, but there are {m} examples.")
    if (weights < 0).any():
        raise ValueError("sample_weight must not be negative.")
    if not weights.any():
        raise ValueError("Every sample weight is zero; at least one must be positive.")
    return weights


def _is_ready(X: object) -> TypeGuard[Array]:
    """Whether checking would hand X back as it is. It costs as much as growing 20 small trees."""
    return (
        type(X) is np.ndarray
        and (X.dtype, X.ndim, X.flags.c_contiguous) == (np.float64, 2, True)
        and X.size > 0
        and bool(np.isfinite(X).all())
    )


class Estimator(BaseEstimator):
    def _training_set(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> tuple[Array, Array, Array]:
        """Checked inputs, targets and weights. Class labels become indices into `classes_`."""
        classifying = is_classifier(self)
        if _is_ready(X) and type(y) is np.ndarray and (y.dtype, y.shape) == (np.intp, X.shape[:1]):
            inputs, targets, self.n_features_in_ = X, y, X.shape[1]
            self.__dict__.pop("feature_names_in_", None)
        else:
            inputs, targets = validate_data(
                self, X, y, dtype=np.float64, order="C", y_numeric=not classifying
            )
            if classifying:
                check_classification_targets(targets)
        if classifying:
            self.classes_, targets = np.unique(targets, return_inverse=True)
        else:
            targets = targets.astype(np.float64)
        return inputs, targets, _check_weights(sample_weight, len(targets))

    def _inputs(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        named = hasattr(self, "feature_names_in_")
        if _is_ready(X) and X.shape[1] == self.n_features_in_ and not named:
            return X
        inputs: Array = validate_data(self, X, dtype=np.float64, order="C", reset=False)
        return inputs

    @property
    def _n_classes(self) -> int | None:
        """None in regression."""
        return len(self.classes_) if isinstance(self, ClassifierMixin) else None


class Classifier(ClassifierMixin, Estimator):
    """A subclass supplies `fit` and `predict_proba`."""

    def predict_proba(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        return self._labels(self.predict_proba(X))

    def _labels(self, scores: Array) -> Array:
        labels: Array = self.classes_[winner(scores)]
        return labels


class Regressor(RegressorMixin, Estimator):
    """A subclass supplies `fit` and `predict`."""
