"""Three ways to make networks differ on the plane, each beside its control."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.progress import track
from ensembles.data import Dataset
from ensembles.experiments.randomness.votes import (
    Tally,
    error_rate,
    growing_tallies,
    opinions,
    tally,
    widen,
)
from ensembles.methods.auxiliary import AuxiliaryTaskClassifier
from ensembles.methods.competence import CompetenceClassifier, Contest
from ensembles.methods.population import Generation, PopulationClassifier

SURVIVORS, GENERATIONS = 5, 12
TASK_NETWORKS = 12
CONTESTS = 15
CLAIM_WEIGHT = 3.0  # at 1, networks of one unit often stay alike


@dataclass(frozen=True, eq=False)
class Lineage:
    generations: tuple[Generation, ...]
    tallies: list[Tally]


def lineage(data: Dataset, diversity_weight: float, units: int, seed: int) -> Lineage:
    """One seed gives the same founders, whatever the weight."""
    model = PopulationClassifier(
        SURVIVORS,
        n_generations=GENERATIONS,
        diversity_weight=diversity_weight,
        n_units=units,
        random_state=seed,
    )
    generations = model.fit(data.X, data.y).generations_
    said = (opinions(generation.survivors, data, data.X_test) for generation in generations)
    return Lineage(generations, [tally(each, data.y_test) for each in said])


@dataclass(frozen=True, eq=False)
class SideTasks:
    model: AuxiliaryTaskClassifier
    tallies: list[Tally]  # by ensemble size
    alone: float  # the error of the network from the same start, with no side task
    restarts: list[Tally]  # of networks with no side task, from different starts


def side_task_team(data: Dataset, task: str, weight: float, seed: int) -> SideTasks:
    """Every network has the same start, so that nothing but the tasks makes them differ."""
    plans = ((weight, True), (0.0, False))
    model, plain = (
        AuxiliaryTaskClassifier(
            TASK_NETWORKS, task=task, task_weight=w, same_start=same, random_state=seed
        ).fit(data.X, data.y)
        for w, same in track(plans)
    )
    restarts = growing_tallies(plain, data)
    return SideTasks(model, growing_tallies(model, data), restarts[0].vote, restarts)


@dataclass(frozen=True, eq=False)
class Rivalry:
    """Test errors after each contest, beside a control that trains as long without competing."""

    contests: tuple[Contest, ...]
    weighted: Array  # with the claims as weights
    equal: list[Tally]
    control: tuple[Contest, ...]
    apart: list[Tally]  # of the control's equal vote


def rivalry(data: Dataset, rivals: int, units: int, seed: int) -> Rivalry:
    """One seed gives the rivals and the control the same starting weights."""
    model, control = (
        CompetenceClassifier(
            rivals, n_contests=CONTESTS, competence_weight=weight, n_units=units, random_state=seed
        ).fit(data.X, data.y)
        for weight in track((CLAIM_WEIGHT, 0.0))
    )
    X, y = data.X_test, data.y_test
    weighted = [error_rate(widen(shares, data), y) for shares in model.staged_predict_proba(X)]
    equal, apart = (
        [tally(opinions(contest.networks, data, X), y) for contest in track(each.contests_)]
        for each in (model, control)
    )
    return Rivalry(model.contests_, np.array(weighted), equal, control.contests_, apart)
