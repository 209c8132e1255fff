"""A mixture after each step of EM, whether its experts are lines or a trained team."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.combining.team import Record, Trained, losses
from ensembles.learners.network import Scaling
from ensembles.methods.combining import MixtureOfExpertsClassifier
from ensembles.methods.combining.experts import expert_opinions
from ensembles.methods.combining.gating import gate_team
from ensembles.methods.combining.mixture import Mixture
from ensembles.methods.combining.team import opinions

STEPS = 30


@dataclass(frozen=True, eq=False)
class Gated:
    data: Dataset
    scaling: Scaling
    mixtures: tuple[Mixture, ...]
    team: Trained | None = None  # the experts, if they are not lines

    @property
    def names(self) -> list[str]:
        if self.team:
            return self.team.names
        return [f"Expert {number + 1}" for number in range(len(self.mixtures[0].experts))]

    @property
    def log_likelihoods(self) -> Array:
        return np.array([mixture.log_likelihood for mixture in self.mixtures])

    def answers(self, X: Array, steps: tuple[int, ...]) -> list[tuple[Array, Array]]:
        """After each of these steps: the trust (L, n) in the experts, and their table."""
        inputs = self.scaling.inputs(X).T
        fixed = opinions(self.team.members, X) if self.team else None
        return [
            (
                np.exp(mixture.gate.log_trust(inputs)),
                self._lines_say(mixture, inputs) if fixed is None else fixed,
            )
            for mixture in track([self.mixtures[step - 1] for step in steps])
        ]

    def test_errors(self, steps: tuple[int, ...]) -> Array:
        answers = self.answers(self.data.X_test, steps)
        return np.array([losses(blend(*answer), self.data.y_test).mean() for answer in answers])

    def _lines_say(self, mixture: Mixture, inputs: Array) -> Array:
        """With a column even for a class that has no training point."""
        table = np.zeros((len(mixture.experts), len(inputs), self.data.n_classes))
        table[:, :, np.unique(self.data.y)] = expert_opinions(mixture, inputs)
        return table


def blend(trust: Array, table: Array) -> Array:
    return np.asarray(np.einsum("ln,lnk->nk", trust, table))


def gate_lines(data: Dataset, n_experts: int, levels: int, seed: int) -> Gated:
    model = MixtureOfExpertsClassifier(n_experts, levels=levels, max_iter=STEPS, random_state=seed)
    model.fit(data.X, data.y)
    return Gated(data, model.scaling_, model.mixtures_)


def gate_members(held_out: Record, levels: int) -> Gated:
    data = held_out.team.data
    scaling = Scaling.of(data.X)
    mixtures = gate_team(held_out.table, scaling.inputs(data.X).T, data.y, levels, STEPS)
    return Gated(data, scaling, mixtures, held_out.team)
