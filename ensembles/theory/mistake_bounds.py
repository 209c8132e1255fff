"""The most mistakes that weighted majority and Winnow can make, on any sequence of examples."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ensembles.core.arrays import Array


def weighted_majority_bound(best_mistakes: ArrayLike, n_members: int, beta: float) -> Array:
    """Holds for any labels and any number of classes, provided that 0 < β < 1."""
    if not 0 < beta < 1:
        raise ValueError(f"The bound needs 0 < beta < 1, not {beta}.")
    cost = np.asarray(best_mistakes) * math.log(1 / beta) + math.log(n_members)
    return np.asarray(cost / math.log(2 / (1 + beta)))


def winnow_bound(n_relevant: int, n_members: int, alpha: float) -> float:
    """Holds if the label is yes exactly when one of `n_relevant` particular members says yes."""
    if alpha <= 1:
        raise ValueError(f"The bound needs alpha > 1, not {alpha}.")
    return alpha / (alpha - 1) + n_relevant * (alpha + 1) * (1 + math.log(n_members, alpha))


def longest_disjunction(says_yes: Array, y: Array) -> tuple[int, list[int]]:
    """For how many examples, from the first, the label is an OR of some members; and of which.

    `says_yes` is (members, examples). The members are chosen greedily, so a shorter OR may exist;
    Winnow's bound holds for any that fits.
    """
    never_false = ~np.logical_or.accumulate(says_yes & ~y, axis=1)
    # A yes is explained until the last member that said it raises a false alarm.
    lifetimes = never_false.sum(axis=1, keepdims=True)
    explained_until = np.maximum((says_yes * lifetimes).max(axis=0), np.arange(len(y)))
    length = int(explained_until[y].min(initial=len(y)))

    usable = says_yes[:, :length] & (lifetimes >= length)
    unexplained, chosen = y[:length].copy(), []
    while unexplained.any():
        chosen.append(int((usable & unexplained).sum(axis=1).argmax()))
        unexplained &= ~usable[chosen[-1]]
    return length, sorted(chosen)
