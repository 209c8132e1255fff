import re

import pytest

from tests.pages.harness import address, notes, pictures, rerun, visit, widget

TEAM_TABS = [
    {"tab": "vote"},
    {"tab": "weights", "weights": "log-odds", "evidence": 0},
    {"tab": "gating", "members": "team", "levels": 2},
    {"tab": "stacking", "folds": "loo"},
    {"tab": "in-sample"},
    {"tab": "majority", "stream": "adversary"},
    {"tab": "winnow", "members": "team"},
    {"tab": "scoreboard", "repeats": 3},
]


def happened(**query):
    return notes(visit("combining", **query))["What happened"]


@pytest.mark.parametrize("tab", TEAM_TABS, ids=lambda tab: tab["tab"])
@pytest.mark.parametrize(
    "awkward",
    [{"team": "bayes", "noise": 0}, {"dataset": "blobs", "classes": 10}],
    ids=["one member", "one point a class"],
)
def test_every_way_copes_with_an_awkward_team(tab, awkward):
    app = visit("combining", size=10, **tab, **awkward)
    assert pictures(app)
    words = [notes(app)["What happened"], *(formula.value for formula in app.latex)]
    assert not re.search(r"\b(nan|inf)\b", " ".join(words))


def test_an_empty_team_is_asked_for_a_member():
    app = visit("combining", team="none")
    assert "Pick at least one member" in notes(app)["Nothing to show yet"]
    assert not pictures(app)


def test_all_the_weight_by_hand_on_one_member_gives_that_members_error():
    team = {"tab": "weights", "weights": "hand", "team": "tree.logistic"}
    app = rerun(widget(visit("combining", **team).slider, "Weight: Tree").set_value(0))
    assert address(app)["tree"] == "0"
    vote, best = re.search(
        r"errs on (\S+%).*\(Logistic, (\S+%)", notes(app)["What happened"]
    ).groups()
    assert vote == best
    app = rerun(widget(app.slider, "Weight: Logistic").set_value(0))
    assert "Every weight is 0" in notes(app)["Nothing to show yet"]


def test_the_formula_follows_the_correlation_in_the_link():
    assert "negative weight (−0.33)" in happened(tab="regression", correlation=0.8)
    app = visit("combining", tab="regression", correlation=0)
    assert "errors are uncorrelated" in notes(app)["What happened"]
    assert app.latex[0].value.count("= 0.80") == 2


@pytest.mark.parametrize("dataset", ["wave", "hills"])
def test_a_real_regression_team_is_averaged_on_one_or_two_inputs(dataset):
    sentence = happened(tab="regression", members="team", dataset=dataset, size=50)
    assert "mean correlation" in sentence


def test_leave_one_out_trains_a_model_for_every_member_and_point():
    sentence = happened(tab="stacking", folds="loo", size=30, team="tree.bayes", fold=31)
    assert "takes 60 models" in sentence


def test_winnow_claims_its_bound_only_on_an_or():
    assert "never make more than 65" in happened(tab="winnow")
    assert "promises nothing" in happened(tab="winnow", label_noise=0.1)
