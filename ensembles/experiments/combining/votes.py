"""Hard votes against soft ones, and the rules that weight them."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.voting import winner
from ensembles.experiments.combining.team import Record, Trained
from ensembles.methods.combining.voting import weighted_vote
from ensembles.methods.combining.weights import VOTE_WEIGHTS, normalised

_EVIDENCE = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300)


def both_votes(table: Array) -> tuple[Array, Array]:
    """The shares of the hard and of the soft vote, with equal weights."""
    equal = np.full(len(table), 1 / len(table))
    return weighted_vote(table, equal, hard=True), weighted_vote(table, equal, hard=False)


def disputed(table: Array) -> Array:
    """Where the two votes choose different classes."""
    hard, soft = both_votes(table)
    return np.asarray(winner(hard) != winner(soft))


def telling_points(team: Trained, most: int) -> Array:
    """The disputed test points, the sharpest first; if there are none, the closest calls."""
    hard, soft = both_votes(team.on_test)
    rows = np.flatnonzero(disputed(team.on_test))
    if not len(rows):
        return np.asarray(np.argsort(soft.max(axis=1), kind="stable")[:most])
    lead = soft[rows].max(axis=1) - soft[rows, winner(hard[rows])]
    return np.asarray(rows[np.argsort(-lead, kind="stable")][:most])


@dataclass(frozen=True, eq=False)
class Weighing:
    """Each rule's weights and test error as the held-out evidence grows."""

    team: Trained
    hard: bool
    counts: tuple[int, ...]  # of held-out examples
    evidence: Array  # the table of held-out opinions, in the order in which they are counted
    labels: Array
    weights: dict[str, Array]  # by rule: (counts, members)
    errors: dict[str, Array]

    def vote(self, rule: str, count: int, table: Array) -> Array:
        return weighted_vote(table, self.weights[rule][self.counts.index(count)], self.hard)


def weigh(held_out: Record, hard: bool, by_hand: tuple[int, ...] = ()) -> Weighing:
    team, m = held_out.team, len(held_out.team.data.y)
    order = np.random.default_rng(team.seed).permutation(m)
    table, y = held_out.table[:, order], team.data.y[order]
    counts = (*(n for n in _EVIDENCE if n < m), m)
    equal = normalised(np.ones(len(table)))
    weights = {"equal": np.tile(equal, (len(counts), 1))}
    if by_hand:
        weights["hand"] = np.tile(normalised(by_hand), (len(counts), 1))
    for name, rule in VOTE_WEIGHTS.items():
        weights[name] = np.array([rule(table[:, :n], y[:n]) if n else equal for n in counts])
    errors = {
        name: np.array([team.error(weighted_vote(team.on_test, w, hard)) for w in rows])
        for name, rows in track(weights.items())
    }
    return Weighing(team, hard, counts, table, y, weights, errors)
