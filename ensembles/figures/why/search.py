"""Searches from many starts: where each one stalls, and what their average makes of it."""

import numpy as np

from ensembles.core.progress import track
from ensembles.experiments.why.search import EPOCHS, REPEATS, STARTS, Searches
from ensembles.figures import charts, palette, plane
from ensembles.figures.charts import Axis, Figure
from ensembles.figures.sweep import Frame, Slider, Sweep, tabulate
from ensembles.figures.why.repeats import compared, error_axis, spread

STEPS = Slider("epochs", "Steps downhill", EPOCHS, play=True)
_SIDE = 80
_STEPS_AXIS = Axis("Steps", range=(0, 1.02 * EPOCHS[-1]))


def search_sweep(run: Searches) -> Sweep:
    loss, typical = run.loss[0], run.members.mean(axis=2)
    middling = int(loss[-1].argsort()[STARTS // 2])
    faint = {"colour": charts.fade(palette.TRAIN, 0.5), "width": 1.5}
    descents = [charts.line(EPOCHS, column, **faint) for column in loss.T]
    descents.append(
        charts.line(EPOCHS, loss[:, middling], "Middling start", colour=palette.MISTAKE, width=3)
    )
    bands = [
        charts.band(EPOCHS, typical, "One start", colour=palette.BASELINE, dash="dash"),
        charts.band(EPOCHS, run.average, "Average", colour=palette.TEST),
    ]
    frames = {}
    for e, epochs in enumerate(track(EPOCHS)):
        stand = (
            f"After {epochs} steps, the {STARTS} training losses run from {loss[e].min():.2f} to "
            f"{loss[e].max():.2f}."
        )
        downhill = charts.figure(
            charts.reveal(descents, e + 1),
            alt=stand,
            title=f"{STARTS} searches, one data set",
            x=_STEPS_AXIS,
            y=Axis("Training loss", range=(0, 1.1 * float(loss[1:].max()))),
        )
        errors = charts.figure(
            [bands, charts.vline(epochs)],
            alt=search_outcome(run, epochs),
            title=f"Over {REPEATS} training sets",
            x=_STEPS_AXIS,
            y=error_axis(typical, run.average),
        )
        tests = run.members[0, e]
        same = (
            f"Only the starting weights differ, and the test errors run from {tests.min():.1%} to "
            f"{tests.max():.1%}."
        )
        frames[epochs] = Frame([downhill, *_maps(run, e, middling), errors], f"{stand}\n{same}")
    return tabulate(STEPS, frames.__getitem__)


def _maps(run: Searches, e: int, start: int) -> list[Figure]:
    places = plane.grid(run.data, _SIDE)
    opinions = np.array([network.opinion(places) for network in run.networks[e]])
    maps = {
        "The middling start": (opinions[start], run.members[0, e, start]),
        f"The average of {STARTS}": (opinions.mean(axis=0), run.average[0, e]),
    }
    return [
        plane.plane(
            run.data,
            shares,
            title=f"{name}: {error:.1%} wrong",
            alt=f"{name} gets {error:.1%} of the test points wrong after {EPOCHS[e]} steps.",
            sizes=5,
            axes=False,
        )
        for name, (shares, error) in maps.items()
    ]


def search_outcome(run: Searches, epochs: int) -> str:
    e = EPOCHS.index(epochs)
    typical, average, best = run.members[:, e].mean(axis=1), run.average[:, e], run.best_start[:, e]
    gain = compared(average, typical, "clearly better", "which is worse", "no clear change")
    rival = compared(best, average, "better than", "worse than", "about as good as")
    return (
        f"One search ends with {spread(typical)} test error, and the average of {STARTS} with "
        f"{spread(average)}, {gain}. Keeping only the start with the lowest training loss gives "
        f"{spread(best)}, {rival} averaging."
    )


def search_formula(run: Searches, epochs: int) -> str:
    """The average at the test point on which the starts are most divided."""
    data, networks = run.data, run.networks[EPOCHS.index(epochs)]
    rows = np.arange(len(data.y_test))
    said = np.array([network.opinion(data.X_test)[rows, data.y_test] for network in networks])
    p = said[:, said.std(axis=0).argmax()]
    return (
        r"\bar p(y \mid x) = \frac{1}{T}\sum_{t=1}^{T} p_t(y \mid x) = "
        rf"\frac{{{p[0]:.2f} + {p[1]:.2f} + \dots + {p[-1]:.2f}}}{{{STARTS}}} = {p.mean():.2f}"
    )
