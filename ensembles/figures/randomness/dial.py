"""Test error against the amount of randomness: the members suffer, and the vote may gain."""

from collections.abc import Callable, Mapping

import numpy as np

from ensembles.experiments.randomness.dials import TREES, Trial
from ensembles.figures import charts, palette
from ensembles.figures.charts import Axis, Figure


def summary(trial: Trial) -> str:
    tally = trial.tally
    return (
        f"Test error: average tree {tally.member:.1%}, vote of {TREES} {tally.vote:.1%}. "
        f"Two trees disagree on {tally.disagreement:.1%} of the test points."
    )


def error_chart(
    trials: Mapping[float, Trial], x: Axis, level: float, level_name: str
) -> Callable[[float], Figure]:
    """The chart, given where to put its cursor. `level` is the error to beat."""
    at, tallies = list(trials), [trial.tally for trial in trials.values()]
    own, voted = [t.member for t in tallies], [t.vote for t in tallies]
    curves = [
        charts.line(at, own, "Average tree", colour=palette.PINK, markers=True),
        charts.line(at, voted, "Vote", colour=palette.TEST, markers=True),
        charts.line(at, np.full(len(at), level), level_name, colour=palette.BASELINE, dash="dash"),
    ]
    return lambda position: charts.figure(
        [curves, charts.vline(position)],
        alt=summary(trials[position]),
        title="What it costs, and what it buys",
        x=x,
        y=Axis("Test error", percent=True, zero=True),
    )
