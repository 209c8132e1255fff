"""Uncertainty for cross-validation, whose folds share most of their training rows."""

import numpy as np
from scipy.special import stdtr, stdtrit

from ensembles.core.arrays import Array

LEVEL = 0.05


def corrected_standard_error(values: Array, folds: int) -> float:
    """Nadeau and Bengio's standard error of the mean of J results from repeated k-fold splits.

    The usual variance s²/J shrinks to nothing as the same rows are split again and again. Theirs
    is s² (1/J + test rows / training rows), and that ratio is 1/(k - 1).
    """
    return float(np.sqrt(values.var(ddof=1) * (1 / len(values) + 1 / (folds - 1))))


def margin(values: Array, folds: int) -> float:
    """Half the width of the 95% interval for the mean."""
    return float(stdtrit(len(values) - 1, 1 - LEVEL / 2) * corrected_standard_error(values, folds))


def corrected_p_value(differences: Array, folds: int) -> float:
    """The two-sided corrected resampled t-test of fold-by-fold differences."""
    error = corrected_standard_error(differences, folds)
    if error == 0:
        return float(differences.mean() == 0)
    return float(2 * stdtr(len(differences) - 1, -abs(differences.mean()) / error))


def against_the_best(differences: Array, folds: int, rivals: int) -> float:
    """The p-value of a gap to the winner, which any of the rivals could have been by luck.

    A method that is as good as all the others is then called worse less often than the level.
    """
    return min(1.0, rivals * corrected_p_value(differences, folds))
