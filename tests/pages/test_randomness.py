import re

import pytest

from benchmarks.outline import outline
from tests.pages.harness import notes, pictures, rerun, visit, widget

TABS = [tab.slug for tab in outline("randomness").tabs]


def happened(**query):
    return notes(visit("randomness", **query))["What happened"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"top": 1}, "these are all greedy trees"),
        ({"top": 20}, "worse than one greedy tree's .* better than bagging's"),
        ({"tab": "good-splits", "share": 1}, "these are all greedy trees"),
        ({"tab": "noisy-inputs", "jitter": 0}, "this is plain bagging"),
        ({"tab": "noisy-inputs"}, "better than plain bagging's"),
        ({"tab": "noisy-inputs", "dataset": "spirals", "jitter": 0.7}, "worse than plain bagging"),
        ({"tab": "random-starts", "step": 1}, "One network errs"),
        ({"tab": "random-starts"}, "20 starts .* better than their average"),
        ({"tab": "contest", "sets": 1}, "One training set cannot rank them"),
        ({"tab": "contest", "learner": "tree", "repeats": 24}, "random splits, is clearly ahead"),
    ],
)
def test_the_outcome_follows_the_settings(query, words):
    assert re.search(words, happened(**query))


def test_the_draw_never_holds_more_splits_than_the_root_has():
    latex = visit("randomness", size=10, top=100).latex[0].value
    assert 1 <= int(re.search(r"tfrac1\{(\d+)\}", latex)[1]) <= 2 * 9


def test_the_numbers_of_the_nudge_add_up():
    worked = visit("randomness", tab="noisy-inputs", jitter=0.5).latex[0].value.split("&=")[-1]
    x, sigma, spread, epsilon, moved = map(float, re.findall(r"-?\d[\d.]*", worked))
    assert sigma == 0.5
    assert x + sigma * spread * epsilon == pytest.approx(moved, abs=0.02)


def test_the_gaps_in_the_formula_are_those_between_the_means():
    app = visit("randomness", tab="contest", learner="tree")
    a, b, c, _ = map(float, re.findall(r"([\d.]+)%", notes(app)["What happened"]))
    gaps = map(float, re.findall(r"(-?[\d.]+) \\pm", app.latex[0].value))
    assert list(gaps) == pytest.approx([a - b, a - c, b - c], abs=0.16)


def test_the_predictions_come_out_as_their_explanations_say():
    app = visit("randomness")
    answers = ("worse", "bagging", "none")
    for prediction, answer in zip(outline("randomness").predictions, answers, strict=True):
        app = rerun(widget(app.radio, prediction.question).set_value(answer))
        app = rerun(app.button(key="reveal").click())
        assert "You were right" in notes(app)
        app = rerun(app.button(key="next-question").click())


@pytest.mark.parametrize("tab", TABS)
def test_ten_classes_of_one_point_each_still_give_a_picture(tab):
    query = {"dataset": "blobs", "classes": 10, "size": 10, "members": 12, "repeats": 3}
    app = visit("randomness", tab=tab, **query)
    assert pictures(app)
    assert "nan" not in notes(app)["What happened"] + app.latex[0].value


@pytest.mark.parametrize("tab", TABS)
def test_a_picture_is_under_a_megabyte(tab):
    (picture,) = pictures(visit("randomness", tab=tab))
    assert picture.ByteSize() < 1_000_000
