"""Markov chains over trees: their first steps, and what several long ones add up to."""

from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.voting import winner
from ensembles.data import Dataset
from ensembles.learners.nodes import Tree
from ensembles.learners.tree_space import TreeSpace
from ensembles.methods.bayesian_trees import MOVES, BayesianTreesClassifier, Visit, chain

FIRST_STEPS = 300
SAMPLES = 100  # trees kept from each chain, evenly spaced
DROPPED = (0, 1, 2, 5, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 99)  # of those, by each burn-in


def _space(data: Dataset, depth_penalty: float) -> TreeSpace:
    model = BayesianTreesClassifier(depth_penalty=depth_penalty)
    return model.tree_space(data.X, data.y, data.n_classes)


@dataclass(frozen=True, eq=False)
class Walk:
    data: Dataset
    visits: list[Visit]
    proposed: list[Tree]
    held: list[Tree]  # after each decision


def first_steps(data: Dataset, depth_penalty: float, seed: int) -> Walk:
    space = _space(data, depth_penalty)
    visits = list(islice(chain(space, seed), FIRST_STEPS))
    proposed = [space.tree(visit.proposal.tree) for visit in track(visits)]
    held = [space.tree({})]
    for visit, tree in zip(visits, proposed, strict=True):
        held.append(tree if visit.accepted else held[-1])
    return Walk(data, visits, proposed, held[1:])


@dataclass(frozen=True, eq=False)
class Chains:
    """Tables have a row for each chain. `burn_in` is always one of `burn_ins`."""

    data: Dataset
    traces: Array  # the log posterior after each iteration
    moves: Array  # indices into MOVES
    accepted: Array
    samples: list[list[Tree]]
    test_sums: Array  # see `running_sums`
    sample_errors: Array

    @property
    def thin(self) -> int:
        return int(self.traces.shape[1] // SAMPLES)

    @property
    def burn_ins(self) -> list[int]:
        return [self.thin * dropped for dropped in DROPPED]

    def kept(self, burn_in: int) -> int:
        return len(self.samples) * (SAMPLES - burn_in // self.thin)

    def acceptance(self, burn_in: int) -> Array:
        """For each move, the share of its proposals after burn-in that were accepted."""
        moves, accepted = self.moves[:, burn_in:].ravel(), self.accepted[:, burn_in:].ravel()
        tried = np.bincount(moves, minlength=len(MOVES))
        return np.asarray(np.bincount(moves, accepted, len(MOVES)) / tried.clip(1))

    def error(self, burn_in: int) -> float:
        pooled = self.test_sums[:, self.burn_ins.index(burn_in)].sum(axis=0, dtype=np.float64)
        return float(np.mean(winner(pooled) != self.data.y_test))

    def sample_error(self, burn_in: int) -> float:
        return float(self.sample_errors[:, burn_in // self.thin :].mean())

    def disagreement(self, burn_in: int) -> float | None:
        """On what share of the test points two chains' own averages differ."""
        answers = self.test_sums[:, self.burn_ins.index(burn_in)].argmax(axis=2)
        pairs = [np.mean(a != b) for a, b in combinations(answers, 2)]
        return float(np.mean(pairs)) if pairs else None


def running_sums(trees: list[Tree], X: Array) -> Array:
    """(DROPPED, n, K): the summed opinions of the trees that each burn-in keeps, one vote each."""
    total, sums = np.zeros_like(trees[0].opinion(X)), []
    for i in track(range(len(trees))[::-1]):
        total += trees[i].opinion(X)
        if i in DROPPED:
            sums.append(total.astype(np.float32))
    return np.array(sums[::-1])


def run_chains(data: Dataset, count: int, length: int, depth_penalty: float, seed: int) -> Chains:
    space, thin = _space(data, depth_penalty), length // SAMPLES
    records, samples, sums, errors = [], [], [], []
    for rng in track(np.random.default_rng(seed).spawn(count)):
        visits, record, trees = chain(space, rng), [], []
        for _ in track(range(SAMPLES)):
            for visit in islice(visits, thin):
                record.append(
                    (visit.log_posterior, MOVES.index(visit.proposal.move), visit.accepted)
                )
            trees.append(space.tree(visit.tree))
        records.append(np.array(record).T)
        samples.append(trees)
        sums.append(running_sums(trees, data.X_test))
        errors.append([np.mean(winner(t.opinion(data.X_test)) != data.y_test) for t in trees])
    traces, moves, accepted = np.stack(records, axis=1)
    return Chains(
        data,
        traces,
        moves.astype(np.uint8),
        accepted > 0,
        samples,
        np.array(sums),
        np.array(errors),
    )
