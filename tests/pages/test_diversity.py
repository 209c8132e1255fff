import re

import pytest

from benchmarks.outline import outline
from tests.pages.harness import notes, pictures, rerun, visit, widget

TABS = [tab.slug for tab in outline("diversity").tabs]


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"penalty": 0}, "Trained apart"),
        ({}, "better than the unpenalised"),
        ({"penalty": 1.05}, "worse than the unpenalised"),
        ({"tab": "population"}, "better than the unrewarded"),
        ({"tab": "population", "diversity": 0}, "the same as the unrewarded"),
        ({"tab": "population", "generation": 1}, "the same as the unrewarded"),
        ({"tab": "side-tasks", "effort": 0}, "disagree on 0.0% .* changes nothing"),
        ({"tab": "side-tasks", "effort": 100}, "worse than the task-free"),
        ({"tab": "side-tasks", "task": "feature"}, "only two different networks"),
        ({"tab": "competence"}, "better than the .* without contests"),
        ({"tab": "regional", "road": "highway"}, "its own expert makes the best copy of 100%"),
        ({"tab": "regional", "road": "snow"}, "No expert has seen this road"),
        ({"tab": "option-tree", "options": 1}, "the ordinary greedy tree"),
        ({"tab": "option-tree"}, "up to 3 options .* Grown in full"),
    ],
)
def test_the_outcome_follows_the_settings(query, words):
    assert re.search(words, notes(visit("diversity", **query))["What happened"])


@pytest.mark.parametrize(("tab", "sign"), [("penalty", -1), ("population", 1), ("side-tasks", 1)])
def test_a_loss_is_the_sum_of_its_terms(tab, sign):
    worked = visit("diversity", tab=tab).latex[0].value.split("&=")[-1]
    error, weight, extra, total = numbers(worked)
    assert error + sign * weight * extra == pytest.approx(total, abs=0.003)


def test_claims_sum_to_one_and_weigh_the_probabilities():
    worked = visit("diversity", tab="competence", rivals=5).latex[0].value.split("&=")[-1]
    *terms, total = numbers(worked)
    claims, chances = terms[::2], terms[1::2]
    assert len(claims) == 5
    assert sum(claims) == pytest.approx(1, abs=0.03)
    assert sum(map(float.__mul__, claims, chances)) == pytest.approx(total, abs=0.03)


def test_the_predictions_come_out_as_their_explanations_say():
    app = visit("diversity")
    for prediction, answer in zip(outline("diversity").predictions, ("none", "bag"), strict=True):
        app = rerun(widget(app.radio, prediction.question).set_value(answer))
        app = rerun(app.button(key="reveal").click())
        assert "You were right" in notes(app)
        app = rerun(app.button(key="next-question").click())


@pytest.mark.parametrize("tab", ["population", "side-tasks", "competence", "option-tree"])
def test_ten_classes_with_wrong_labels_still_give_a_picture(tab):
    app = visit("diversity", tab=tab, dataset="blobs", classes=10, size=10, label_noise=0.5)
    assert pictures(app)
    assert "nan" not in notes(app)["What happened"] + app.latex[0].value


@pytest.mark.parametrize("tab", TABS)
def test_a_picture_is_under_a_megabyte(tab):
    (picture,) = pictures(visit("diversity", tab=tab))
    assert picture.ByteSize() < 1_000_000
