"""The lesson on gradient boosting."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from ensembles.data import Table
from ensembles.data.edits import Edits
from ensembles.data.projection import project
from ensembles.ui.datasets import EDITS
from ensembles.ui.own_data import OwnData
from tests.pages.harness import address, notes, pictures, rerun, visit, widget, words


def open_tab(tab, **query):
    return visit("gradient-boosting", tab=tab, **query)


def happened(app):
    return notes(app)["What happened"]


def assert_sound(app):
    assert pictures(app)
    assert not re.search(r"\b(nan|inf)\b", happened(app) + words(app))


def test_the_worked_numbers_of_every_round_travel_with_the_picture():
    (picture,) = pictures(open_tab("rounds"))
    assert picture.bytes.count(b"New F = ") == 50


def test_the_step_in_a_link_decides_the_sentence_and_the_formula():
    app = open_tab("rounds", step=7)
    assert "7 trees removed" in happened(app)
    assert "F_{7}(x) = F_{6}(x)" in app.latex[0].value


@pytest.mark.parametrize(
    ("stump", "cut", "error"), [(1, 6.5, "1.9300"), (2, 3.5, "0.8007"), (6, 2.5, "0.1722")]
)
def test_the_ten_points_give_the_hand_calculation(stump, cut, error):
    app = open_tab("by-hand", stump=stump)
    assert f"to {error}." in happened(app)
    assert rf"x \le {cut}" in app.latex[0].value


def test_the_first_guess_can_be_the_mean():
    assert happened(open_tab("by-hand", start="mean")).startswith("Starting from 7.307,")


def test_a_rate_too_slow_for_its_rounds_is_not_called_overfitting():
    app = open_tab("rate", nu=0.03, rounds=10)
    assert "could use more than 10" in happened(app)
    assert r"0.03 \cdot 10^+" in app.latex[0].value
    assert "is up to" in happened(open_tab("rate", nu=1))


def test_early_stopping_says_when_the_rounds_ran_out_first():
    app = open_tab("stopping", rate=0.01, rounds=10)
    assert "kept 10 trees" in happened(app)
    assert "All 10 rounds ran before the patience did" in words(app)


def test_an_outlier_that_has_not_been_raised_is_not_called_one():
    assert "in its place" in happened(open_tab("outlier", lift=0))


def test_many_classes_get_a_tree_each():
    app = open_tab("classes", dataset="blobs", classes=4, step=5)
    assert happened(app).startswith("20 trees, one a round for each of the 4 classes")
    assert r"\frac{3}{4}" in app.latex[0].value


def test_xgboosts_split_is_worked_and_then_pruned():
    kept = open_tab("penalties", shrink=1, prune=14)
    for number in ("= -0.9174", "= 1.284", "= 14.14"):
        assert number in kept.latex[0].value + kept.latex[1].value
    assert "86% of its mean residual" in happened(kept)
    assert "one leaf holding 0" in happened(open_tab("penalties", shrink=1, prune=14.2))


def test_raising_gamma_prunes_and_goes_into_the_address():
    app = open_tab("xgboost", gamma=0, step="last")
    grown, kept = re.search(r"(\d+) splits grew and (\d+) survived", happened(app)).groups()
    assert grown == kept
    app = rerun(widget(app.select_slider, "Least gain γ").set_value(1))
    assert "it has stopped itself" in happened(app)
    assert address(app)["gamma"] == "1"
    assert "No tree keeps a split" in happened(open_tab("xgboost", gamma=20, size=10))


@pytest.mark.parametrize(
    ("added", "said"), [((), "fewer than two points"), (((0, 1, 0), (1, 1, 0)), "the same y")]
)
def test_erased_or_flat_points_are_explained(added, said):
    app = open_tab("rounds", edits=EDITS.encode(Edits(added, tuple(range(60)))))
    assert said in words(app)


@pytest.mark.parametrize(
    "query",
    [
        {"tab": "rounds", "dataset": "hills"},
        {"tab": "rounds", "noise": 0, "dataset": "steps", "rate": 1, "step": "last"},
        {"tab": "classes", "label_noise": 0.5, "rate": 1, "depth": 6, "step": "last"},
        {"tab": "classes", "dataset": "blobs", "classes": 10, "size": 10, "label_noise": 0.5},
        {"tab": "xgboost", "dataset": "xor", "label_noise": 0.5, "lambda": 0, "rate": 1},
        {"tab": "xgboost", "dataset": "steps", "noise": 0, "lambda": 0, "rate": 1},
    ],
    ids=str,
)
def test_awkward_settings_give_numbers(query):
    assert_sound(open_tab(**query))


@pytest.mark.parametrize("tab", ["rounds", "rate", "stopping", "outlier", "xgboost"])
@pytest.mark.parametrize("scale", [0, 1e6], ids=["flat", "huge"])
def test_a_users_own_curve(tab, scale):
    x = np.arange(20.0)
    table = Table(pd.DataFrame({"<b>$x": x}), pd.Series(scale * np.sin(x), name="y"), "regression")
    app = open_tab(tab, dataset="uploaded")
    mine = SimpleNamespace(table=table, plane=project(table, "mine.csv"))
    app.session_state["own data"] = OwnData(upload=mine)
    assert_sound(rerun(app))
