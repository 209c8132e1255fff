"""One trained team, so that every way of combining is given the very same members."""

from dataclasses import dataclass

import numpy as np

from ensembles.catalog.combiners import TEAMS, team
from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.core.voting import winner
from ensembles.data import Dataset
from ensembles.learners.members import Fitted
from ensembles.methods.combining.folds import Fold, make_folds
from ensembles.methods.combining.team import TeamLearner, opinions, out_of_fold, team_learners


@dataclass(frozen=True, eq=False)
class Trained:
    data: Dataset
    slugs: tuple[str, ...]
    seed: int
    learners: list[TeamLearner]
    members: list[Fitted]
    on_test: Array  # their table of opinions

    @property
    def names(self) -> list[str]:
        return [TEAMS[self.data.task].options[slug] for slug in self.slugs]

    def losses(self, opinion: Array) -> Array:
        """For each test point, 1 for a mistake; in regression, the squared error."""
        return losses(opinion, self.data.y_test)

    def error(self, opinion: Array) -> float:
        return float(self.losses(opinion).mean())

    @property
    def errors(self) -> Array:
        return table_errors(self.on_test, self.data.y_test)

    @property
    def best(self) -> int:
        """The member with the least test error, which only hindsight could pick."""
        return int(self.errors.argmin())


@dataclass(frozen=True, eq=False)
class Record:
    """What the members say of the training points: all that a combiner can learn from."""

    team: Trained
    folds: list[Fold]
    table: Array

    @property
    def errors(self) -> Array:
        return table_errors(self.table, self.team.data.y)


def losses(opinion: Array, y: Array) -> Array:
    if opinion.shape[1] == 1:
        return np.asarray((opinion[:, 0] - y) ** 2)
    return np.asarray(winner(opinion) != y, dtype=np.float64)


def table_errors(table: Array, y: Array) -> Array:
    return np.array([losses(opinion, y).mean() for opinion in table])


def train(data: Dataset, slugs: tuple[str, ...], seed: int) -> Trained:
    # Seeds are drawn for everyone on offer, so that a member is the same whoever else is picked.
    offered = list(TEAMS[data.task].options)
    rng = np.random.default_rng(seed)
    everyone = team_learners(team(data.task, offered), data.n_classes or None, rng)
    learners = [everyone[offered.index(slug)] for slug in slugs]
    members = [learn(data.X, data.y) for learn in track(learners)]
    return Trained(data, slugs, seed, learners, members, opinions(members, data.X_test))


def record(trained: Trained, folds: str = "5") -> Record:
    """`folds` is a number of folds, "loo" or "in-sample"."""
    X, y = trained.data.X, trained.data.y
    # Shuffled, because the rows of a table often come sorted.
    rng = np.random.default_rng(trained.seed)
    order = rng.permutation(len(y))
    cv = int(folds) if folds.isdigit() else folds
    cuts = make_folds(cv, X[order], y[order], bool(trained.data.classes))
    split = [(np.sort(order[seen]), rng.permutation(order[asked])) for seen, asked in cuts]
    return Record(trained, split, out_of_fold(trained.learners, X, y, split))
