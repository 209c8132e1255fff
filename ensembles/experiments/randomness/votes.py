"""How a vote does on the test set, beside the members that cast it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.rounds import Member
from ensembles.core.voting import winner
from ensembles.data import Dataset


@dataclass(frozen=True)
class Tally:
    vote: float  # the error of the members' mean probabilities
    member: float  # the members' own errors, averaged
    disagreement: float  # the chance that two members give a point different classes


def widen(shares: Array, data: Dataset) -> Array:
    """Columns for the classes in the training set, as columns for all of the data's classes."""
    if shares.shape[-1] == data.n_classes:
        return shares
    wide = np.zeros((*shares.shape[:-1], data.n_classes))
    wide[..., np.unique(data.y)] = shares
    return wide


def opinions(members: Sequence[Member], data: Dataset, X: Array) -> Array:
    """(members, n, K) probabilities, from members that were fitted to `data`."""
    return widen(np.array([member.opinion(X) for member in track(members)]), data)


def members_of(model: Any) -> list[Member]:
    return [round.member for round in model.rounds_]


def error_rate(shares: Array, y: Array) -> float:
    return float(np.mean(winner(shares) != y))


def tally(said: Array, y: Array) -> Tally:
    """`said` is (members, n, K) probabilities for the examples whose classes are y."""
    size, _, n_classes = said.shape
    labels = np.array([winner(opinion) for opinion in said])
    counts = np.array([np.sum(labels == k, axis=0) for k in range(n_classes)])
    pairs_at_odds = np.mean(np.sum(counts * (size - counts), axis=0))
    disagreement = float(pairs_at_odds / max(size * (size - 1), 1))
    return Tally(error_rate(said.mean(axis=0), y), float(np.mean(labels != y)), disagreement)


def examine(model: Any, data: Dataset) -> Tally:
    """The tally of an ensemble that was fitted to `data`."""
    return tally(opinions(members_of(model), data, data.X_test), data.y_test)


def growing_tallies(model: Any, data: Dataset) -> list[Tally]:
    """The tally of the first member, of the first two, and so on."""
    said = opinions(members_of(model), data, data.X_test)
    return [tally(said[:size], data.y_test) for size in track(range(1, len(said) + 1))]
