import re

import pytest
from sklearn.metrics import zero_one_loss

from ensembles import BaggingClassifier, TreeClassifier
from ensembles.data import make_dataset
from ensembles.data.edits import Edits, EditsSetting
from tests.pages.harness import address, notes, pictures, rerun, visit, widget, words


def drawing(*points):
    """Settings that leave only these (x, y, class) points."""
    edits = Edits(tuple(points), tuple(range(10)))
    return {"dataset": "ten-points", "edits": EditsSetting().encode(edits)}


def test_every_setting_is_written_out():
    written = address(visit())
    assert written.keys() >= {"noise", "size", "label_noise", "base", "depth", "voting", "step"}
    assert (written["dataset"], written["method"], written["members"]) == (
        "moons",
        "bagging",
        "200",
    )


@pytest.mark.parametrize("step", [1, 17])
def test_the_sentence_gives_the_error_of_the_ensemble_at_that_step(step):
    app = visit(seed=3, step=step, voting="soft", depth=4)
    data = make_dataset("moons", seed=3)
    model = BaggingClassifier(TreeClassifier(max_depth=4), step, random_state=3).fit(data.X, data.y)
    error = zero_one_loss(data.y_test, model.predict(data.X_test))
    assert f"size {step}, the test error is {error:.1%}" in notes(app)["What happened"]


@pytest.mark.parametrize(
    ("name", "text", "taken"),
    [
        ("members", "abc", "200"),
        ("members", "-1", "1"),
        ("members", "999999", "500"),
        ("method", "magic", "bagging"),
    ],
)
def test_nonsense_gives_the_default_or_the_nearest_limit(name, text, taken):
    assert address(visit(**{name: text}))[name] == taken


def test_a_slider_changes_the_address_and_the_picture():
    app = visit()
    before = pictures(app)[0].bytes
    app = rerun(widget(app.slider, "Noise").set_value(0.6))
    assert address(app)["noise"] == "0.6"
    assert pictures(app)[0].bytes != before


def test_a_slow_base_learner_caps_the_size():
    assert int(address(visit(base="neighbours", members=500))["members"]) < 500


def test_regression_offers_only_methods_that_regress():
    app = visit(dataset="wave", method="adaboost")
    assert "AdaBoost" not in widget(app.selectbox, "Method").options
    assert re.search(r"squared error is 0\.\d+", notes(app)["What happened"])


def test_one_class_asks_for_a_second():
    assert "second class" in words(visit(**drawing((1, 1, 0), (2, 2, 0))))


def test_stumps_on_the_xor_corners_suggest_depth_two():
    corners = drawing((1, 1, 0), (9, 9, 0), (1, 9, 1), (9, 1, 1))
    said = words(visit(method="adaboost", **corners))
    assert "no better than chance" in said
    assert "depth 2" in said


def test_two_people_each_see_what_they_would_see_alone():
    alone = words(visit(seed=1))
    first, second = visit(seed=1), visit(seed=2, **drawing((1, 1, 0), (2, 2, 1)))
    rerun(widget(second.selectbox, "Method").set_value("forest"))
    assert words(rerun(first)) == alone != words(second)
