"""Closed forms: what probability alone says about votes and samples."""

from ensembles.theory.bootstrap import (
    COVERAGE_LIMIT,
    bootstrap_coverage,
    coverage_spread,
    times_drawn,
)
from ensembles.theory.majority import majority_error, mixed_majority_error, wrong_votes

__all__ = [
    "COVERAGE_LIMIT",
    "bootstrap_coverage",
    "coverage_spread",
    "majority_error",
    "mixed_majority_error",
    "times_drawn",
    "wrong_votes",
]
