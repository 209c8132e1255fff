"""An expert for each kind of road, and pictures to try them on."""

from dataclasses import dataclass

import numpy as np

from ensembles.core.arrays import Array
from ensembles.core.voting import winner
from ensembles.data.roads import FAMILIAR, Drives, drives, photograph
from ensembles.experiments.randomness.votes import error_rate
from ensembles.learners.network import NetworkClassifier
from ensembles.methods.regional import Proposal, RegionalExpertsClassifier

TRAINING_PICTURES, TEST_PICTURES = 240, 300
UNITS = 4
TRAINING_GRAIN = 0.05
BENDS = tuple(round(tenths / 10, 1) for tenths in range(-10, 11))


@dataclass(frozen=True, eq=False)
class Drivers:
    experts: RegionalExpertsClassifier
    generalist: NetworkClassifier  # as many hidden units as all the experts, and all their data


@dataclass(frozen=True, eq=False)
class RoadTest:
    """On one kind of road."""

    errors: dict[str, float]  # the share of wrong steering, by who decides
    chosen: Array  # the share of the pictures that each expert redrew best
    misfit: float  # the best redrawing's, averaged
    usual_misfit: float  # the same on the familiar roads, through the same camera
    drive: Drives  # one picture for each of BENDS
    proposals: list[Proposal]  # for those pictures


def train_drivers(distortion: float, seed: int) -> Drivers:
    rng = np.random.default_rng(seed)
    seen = drives(TRAINING_PICTURES, TRAINING_GRAIN, rng)
    experts = RegionalExpertsClassifier(n_units=UNITS, distortion=distortion, random_state=seed)
    experts.fit(seen.pictures, seen.steering, regions=seen.road)
    # The generalist gets distorted copies too, or the comparison would be unfair to it.
    noise = distortion * seen.pictures.std(axis=0) * rng.standard_normal(seen.pictures.shape)
    generalist = NetworkClassifier(FAMILIAR * UNITS, alpha=experts.alpha, random_state=seed)
    generalist.fit(np.vstack([seen.pictures, seen.pictures + noise]), np.tile(seen.steering, 2))
    return Drivers(experts, generalist)


def road_test(drivers: Drivers, road: int, grain: float, seed: int) -> RoadTest:
    rng, experts = np.random.default_rng([seed, 1]), drivers.experts
    test, drive = (
        photograph(np.full(len(bends), road), bends, grain, rng)
        for bends in (rng.uniform(-1, 1, TEST_PICTURES), np.array(BENDS))
    )
    proposals = experts.proposals(test.pictures)
    misfits = np.column_stack([proposal.misfit for proposal in proposals])
    answers = {
        "Best copy steers": experts.predict_proba(test.pictures),
        "Equal votes": np.mean([proposal.probabilities for proposal in proposals], axis=0),
        "One big network": drivers.generalist.predict_proba(test.pictures),
    }
    familiar = experts.proposals(drives(TEST_PICTURES, grain, rng).pictures)
    return RoadTest(
        errors={name: error_rate(shares, test.steering) for name, shares in answers.items()},
        chosen=np.bincount(winner(-misfits), minlength=FAMILIAR) / TEST_PICTURES,
        misfit=float(misfits.min(axis=1).mean()),
        usual_misfit=float(np.min([each.misfit for each in familiar], axis=0).mean()),
        drive=drive,
        proposals=experts.proposals(drive.pictures),
    )
