"""What is in a bootstrap sample: m draws, with replacement, from m examples."""

import math
from numbers import Integral

from scipy.stats import binom

COVERAGE_LIMIT = 1 - 1 / math.e


def bootstrap_coverage(m: int) -> float:
    """The expected share of the m examples that are drawn at least once: 1 - (1 - 1/m)^m."""
    return 1 - _all_missed(1, m)


def coverage_spread(m: int) -> float:
    """The standard deviation of that share from one sample to the next."""
    one, two = _all_missed(1, m), _all_missed(2, m)
    variance_of_count = m * one * (1 - one) + m * (m - 1) * (two - one**2)
    return math.sqrt(max(variance_of_count, 0)) / m


def times_drawn(times: int, m: int) -> float:
    """The chance that a given example is drawn exactly this many times."""
    _check_size(m)
    return float(binom.pmf(times, m, 1 / m))


def _all_missed(examples: int, m: int) -> float:
    """(1 - examples/m)^m, written so that it keeps its digits for a huge m."""
    _check_size(m)
    return math.exp(m * math.log1p(-examples / m)) if examples < m else 0.0


def _check_size(m: int) -> None:
    if not isinstance(m, Integral) or m < 1:
        raise ValueError(f"m must be a whole number of examples, at least 1; got {m!r}.")
