"""The lesson on AdaBoost."""

import re

import pytest

from ensembles.data.edits import Edits
from ensembles.ui.datasets import EDITS
from tests.pages.harness import address, notes, pictures, rerun, visit, widget, words


def drawn(*points):
    """These points in place of the ten."""
    return EDITS.encode(Edits(points, tuple(range(10))))


SEPARABLE = drawn((1, 5, 0), (2, 5, 0), (3, 5, 1), (4, 5, 1))
CORNERS = drawn((2, 2, 0), (9, 8, 0), (2, 8, 1), (9, 2, 1))


def happened(app):
    return notes(app)["What happened"]


def test_it_opens_on_the_first_round_of_m1_with_the_ten_points():
    app = visit("adaboost")
    assert {"dataset": "ten-points", "algorithm": "m1", "step": "1"}.items() <= address(app).items()
    assert "from 30% to 50%" in happened(app)
    assert pictures(app)[0].bytes.count(b"vote = ln(1/") == 10  # so they keep pace with play


@pytest.mark.parametrize(
    ("step", "numbers"), [(1, ["0.3", "0.429", "0.847"]), (3, ["0.136", "0.158", "1.85"])]
)
def test_epsilon_beta_and_the_vote_are_worked(step, numbers):
    assert re.findall(r"= (\d\.\d+)", visit("adaboost", step=step).latex[0].value) == numbers


def test_three_stumps_that_each_miss_three_points_together_miss_none():
    said = happened(visit("adaboost", step=3))
    assert "gets 3 of the 10 points wrong; their vote gets none wrong" in said


@pytest.mark.parametrize("algorithm", ["m1", "real"])
@pytest.mark.parametrize("tab", ["rounds", "weights"])
def test_an_ensemble_of_one_says_why(tab, algorithm):
    app = visit("adaboost", tab=tab, algorithm=algorithm, edits=SEPARABLE)
    assert "stopped at round 1: that stump made no mistake" in happened(app)
    assert pictures(app)


def test_the_corners_of_xor_suggest_depth_two_which_solves_them():
    app = visit("adaboost", edits=CORNERS)
    assert "no better than chance. Try depth 2." in happened(app)
    app = rerun(widget(app.slider, "Tree depth").set_value(2))
    assert "that tree made no mistake" in happened(app)


def test_m1_refuses_five_classes_and_samme_does_not():
    five = {"dataset": "blobs", "classes": 5}
    assert "M1 stopped at once" in happened(visit("adaboost", **five))
    assert "Try SAMME" in notes(visit("adaboost", tab="bound", **five))["Nothing to show yet"]
    assert "to 80%" in happened(visit("adaboost", algorithm="samme", **five))


def test_one_class_asks_for_a_second():
    assert "second class" in words(visit("adaboost", edits=drawn((1, 1, 0), (2, 2, 0))))


def test_the_bound_is_claimed_only_where_it_holds():
    assert r"\le" in visit("adaboost", tab="bound").latex[0].value
    app = visit("adaboost", tab="bound", dataset="blobs", classes=5, algorithm="samme")
    assert r"\le" not in app.latex[0].value
    assert "proved only for M1" in happened(app)


def test_margins_do_not_claim_a_flawless_vote_before_there_is_one():
    assert "still gets" in happened(visit("adaboost", tab="margins", round=2))
    assert "reached 0 at round" in happened(visit("adaboost", tab="margins"))


def test_no_wrong_labels_is_said():
    assert "No label is wrong" in happened(visit("adaboost", tab="noise", label_noise=0))
    assert "The 20 mislabelled points" in happened(visit("adaboost", tab="noise"))


def test_the_variants_tab_says_who_stopped_and_who_is_stuck():
    said = happened(visit("adaboost", tab="variants"))
    assert "M1 stopped at once" in said
    assert "Real is stuck" in said
    assert "the same algorithm" in happened(visit("adaboost", tab="variants", dataset="moons"))


@pytest.mark.parametrize("base", ["logistic", "bayes", "neighbours"])
@pytest.mark.parametrize("algorithm", ["m1", "real"])
def test_other_weak_learners(base, algorithm):
    app = visit("adaboost", base=base, algorithm=algorithm, rounds=3, dataset="moons")
    assert happened(app).startswith("Learner 1 got")
