"""A simulated vote among independent voters of unequal skill."""

import numpy as np

QUESTIONS = 100_000


def simulate_vote(errors: tuple[float, ...], seed: int) -> float:
    """The share of QUESTIONS on which most of the voters are wrong."""
    wrong = np.random.default_rng(seed).random((QUESTIONS, len(errors))) < errors
    return float(np.mean(wrong.sum(axis=1) > len(errors) / 2))
