import re

import pytest

from benchmarks.outline import outline
from tests.pages.harness import notes, pictures, rerun, visit, widget

TABS = [tab.slug for tab in outline("limits").tabs]


def outcome(app):
    return notes(app)["What happened"]


def test_the_lesson_opens_where_boosting_loses_and_clean_labels_reverse_it():
    noisy, clean = visit("limits"), visit("limits", flipped=0)
    assert "bagging wins" in outcome(noisy)
    assert r"\frac{60}{300} = 0.200" in noisy.latex[0].value
    assert "boosting wins" in outcome(clean)


def test_a_network_without_company_is_its_own_vote():
    app = visit("limits", tab="outvoted", trees=0)
    assert outcome(app).startswith("Alone, the network")
    own, if_independent, measured = re.findall(r"\d\.\d{3}", app.latex[0].value)
    assert own == if_independent == measured


def test_one_feature_cannot_hold_both_real_ones():
    assert outcome(visit("limits", tab="features", keep=1)).count("on 0 of 5 training sets") == 2


def test_the_cost_is_worked_at_the_size_in_the_link():
    app = visit("limits", tab="cost", trees=100)
    times = re.match(r"A forest of 100 trees takes ([\d.]+) times the memory of a", outcome(app))
    assert float(times[1]) == pytest.approx(100 / 25, rel=0.1)
    assert app.latex[0].value.count(r"\times 100") == 3


def test_the_rules_of_three_trees_add_up():
    worked = visit("limits", tab="reading", step=3).latex[0].value
    *leaves, total = map(int, re.search(r"(\d+) \+ (\d+) \+ (\d+) = (\d+)", worked).groups())
    assert sum(leaves) == total


def test_five_rules_do_not_explain_the_spirals():
    app = rerun(widget(visit("limits").button, "Explain the spirals in five rules").click())
    assert outcome(app).startswith("A tree of up to 5 rules")
    assert "above the forest's" in outcome(app)


@pytest.mark.parametrize(("number", "answer"), [(0, "stumps"), (1, "both")])
def test_the_predictions_come_out_as_their_explanations_say(number, answer):
    app = visit("limits")
    for _ in range(number):
        app = rerun(app.button(key="next-question").click())
    app = rerun(widget(app.radio, outline("limits").predictions[number].question).set_value(answer))
    assert "You were right" in notes(rerun(app.button(key="reveal").click()))


@pytest.mark.parametrize("tab", TABS)
def test_ten_points_of_ten_classes_still_give_a_picture(tab):
    app = visit("limits", tab=tab, dataset="blobs", classes=10, size=10)
    assert pictures(app)
    assert not re.search(r"\b(nan|inf)\b", outcome(app) + app.latex[0].value)
