"""The browser's own arithmetic for a majority vote, held to `ensembles.theory`."""

import numpy as np
import pytest

from ensembles.figures.voting.voters import TRIALS, chance_in_words, voters_sweep
from ensembles.theory import majority_error, wrong_votes
from tests.browser.charts_rig import ChartsRig
from tests.browser.rig import LAPTOP

SWEEP = voters_sweep(seed=0, correlated=True)
SETTINGS = [
    (25, 0.35, 0),
    (25, 0.55, 0),
    (25, 0.35, 0.1),
    (4, 0.3, 0.5),
    (1, 0.2, 0.3),
    (101, 0.01, 0),
    (101, 0.99, 0.01),
    (100, 0.35, 1),
    (7, 0, 0.4),
    (8, 1, 1),
]


@pytest.fixture(scope="module")
def rig(browser):
    with browser.new_context(**LAPTOP) as context:
        yield ChartsRig(context.new_page())


def by_role(rig, figure):
    return {trace["meta"]: trace for trace in rig.traces(figure)}


@pytest.mark.parametrize(("n", "error", "correlation"), SETTINGS)
def test_bars_curves_and_caption_match_the_theory(rig, n, error, correlation):
    rig.show(SWEEP, members=n, error=error, correlation=correlation)
    bars, curves = by_role(rig, 0), by_role(rig, 1)
    heights = [y for side in ("right", "tie", "wrong") for y in bars[side]["y"]]
    assert heights == pytest.approx(wrong_votes(n, error, correlation), rel=1e-9)
    assert bars["wrong"]["x"][0] == n // 2 + 1
    for role, rho in (("formula", correlation), ("independent", 0)):
        exact = [majority_error(size, error, rho) for size in curves[role]["x"]]
        assert curves[role]["y"] == pytest.approx(exact, rel=1e-9)

    exact = np.array([majority_error(k, error, correlation) for k in curves["simulated"]["x"]])
    margin = 4 * np.sqrt(exact * (1 - exact) / TRIALS) + 1 / TRIALS
    assert (abs(curves["simulated"]["y"] - exact) <= margin).all()
    words = chance_in_words(majority_error(n, error, correlation), error)
    assert f"is wrong {words} of" in rig.caption


def test_the_simulation_follows_the_seed(rig):
    runs = []
    for seed in (1, 2, 1):
        rig.show(voters_sweep(seed, correlated=False))
        runs.append(by_role(rig, 0)["simulated"]["y"])
    assert runs[0] == runs[2] != runs[1]
