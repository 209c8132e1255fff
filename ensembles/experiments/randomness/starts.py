"""Networks that differ in nothing but their starting weights."""

from dataclasses import dataclass, replace

from ensembles.core.estimators import generator
from ensembles.data import Dataset
from ensembles.experiments.randomness.votes import Tally, growing_tallies
from ensembles.learners.network import Network, NetworkClassifier, random_weights
from ensembles.methods.restarts import RandomStartsClassifier

NETWORKS = 20


@dataclass(frozen=True, eq=False)
class Starts:
    model: RandomStartsClassifier
    untrained: list[Network]
    tallies: list[Tally]  # by ensemble size


def random_starts(data: Dataset, units: int, seed: int) -> Starts:
    model = RandomStartsClassifier(NetworkClassifier(units), NETWORKS, random_state=seed)
    model.fit(data.X, data.y)
    return Starts(model, list(map(_untrained, model.estimators_)), growing_tallies(model, data))


def _untrained(member: NetworkClassifier) -> Network:
    """The network as it began, drawn again from its seed."""
    shape = member.n_features_in_, member.n_units, len(member.classes_)
    return replace(member.network_, weights=random_weights(*shape, generator(member.random_state)))
