"""A stack on a team's record, and how far it believes each member."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.core.arrays import Array
from ensembles.experiments.combining.team import Record
from ensembles.methods.combining.stacking import Stack, stack, top_learner


@dataclass(frozen=True, eq=False)
class Stacked:
    record: Record
    combiner: Stack

    @property
    def losses(self) -> Array:
        return self.record.team.losses(self.combiner(self.record.team.on_test))

    @property
    def error(self) -> float:
        return float(self.losses.mean())

    @property
    def weights(self) -> Array:
        """For each member, the coefficient of its probability for a class in that class's score.

        With more than two classes, it is the mean over them.
        """
        n_members, _, n_classes = self.record.table.shape
        top = self.combiner.top.estimator
        if len(top.classes_) == 1:
            return np.zeros(n_members)
        if n_classes == 2:
            return np.asarray(top.coef_[0])
        # If only two of the classes were met, one score tells them apart.
        scores = np.vstack([-top.coef_, top.coef_]) if len(top.coef_) == 1 else top.coef_
        by_class = scores.reshape(len(scores), n_members, n_classes)
        return np.asarray(by_class[np.arange(len(scores)), :, top.classes_].mean(axis=0))


def stack_on(record: Record) -> Stacked:
    data = record.team.data
    learn = top_learner(None, data.n_classes, record.team.seed)
    return Stacked(record, stack(learn, record.table, data.y))


def with_liar(record: Record, member: int) -> Record:
    """The same team, but for one member that swaps its probabilities for the two classes."""
    table, on_test = record.table.copy(), record.team.on_test.copy()
    for opinions in (table, on_test):
        opinions[member] = 1 - opinions[member]
    return replace(record, table=table, team=replace(record.team, on_test=on_test))
