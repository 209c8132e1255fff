import re

import pytest

from benchmarks.outline import outline
from tests.pages.harness import notes, pictures, rerun, visit, widget, words

TABS = [tab.slug for tab in outline("why").tabs]


def outcome(app):
    return notes(app)["What happened"]


def test_the_gain_is_worked_at_the_size_in_the_link():
    app = visit("why", points=10)
    assert outcome(app).startswith("With 10 points")
    one, vote, gain = map(float, re.findall(r"-?\d\.\d{3}", app.latex[0].value))
    assert gain == pytest.approx(one - vote)
    assert f"the vote {vote:.1%}" in outcome(app)


def test_the_search_is_told_at_the_step_in_the_link():
    assert outcome(visit("why", tab="search", epochs=20)).startswith("After 20 steps")


def test_the_bound_is_shown_only_for_an_exact_diagonal():
    assert r"\frac{1}{2 \times 8} = 0.0625" in visit("why", tab="space", depth=3).latex[0].value
    for elsewhere in ({"noise": 0.3}, {"dataset": "moons"}):
        app = visit("why", tab="space", **elsewhere)
        assert "any one tree" not in app.latex[0].value
        assert "No tree of that depth" not in outcome(app)


def test_the_decomposition_follows_the_member_and_adds_up():
    app = visit("why", tab="bias-variance", member="stump")
    assert "Boosting cuts bias²" in outcome(app)
    rows = re.findall(r"([\d.]+) \+ ([\d.]+) \+ ([\d.]+) = ([\d.]+)", app.latex[0].value)
    assert [noise for _, _, noise, _ in rows] == ["0.160"] * 3
    for *parts, total in rows:
        assert sum(map(float, parts)) == pytest.approx(float(total))


def test_a_tree_paired_with_itself_never_disagrees():
    worked = visit("why", tab="pairs", first=3, second=3).latex[0].value
    assert r"\frac{0 + 0}{1000} = 0.00" in worked
    assert worked.count("= 1.00") == 2


def test_boosting_that_stops_at_one_tree_is_explained():
    easy = {"dataset": "blobs", "noise": 0, "depth": 8}
    assert "Boosting stopped before" in words(visit("why", tab="pairs", method="boosting", **easy))
    assert "Boosting stopped before" in outcome(visit("why", tab="kappa-error", **easy))


@pytest.mark.parametrize(("number", "answer"), [(0, "little"), (1, "variance")])
def test_the_predictions_come_out_as_their_explanations_say(number, answer):
    app = visit("why")
    for _ in range(number):
        app = rerun(app.button(key="next-question").click())
    app = rerun(widget(app.radio, outline("why").predictions[number].question).set_value(answer))
    assert "You were right" in notes(rerun(app.button(key="reveal").click()))


def test_one_hidden_unit_leaves_nothing_to_average():
    app = rerun(widget(visit("why").button, "Give every search the same end").click())
    assert "no clear change" in outcome(app)


@pytest.mark.parametrize("tab", TABS)
def test_ten_points_of_ten_classes_still_give_a_picture(tab):
    app = visit("why", tab=tab, dataset="blobs", classes=10, size=10)
    assert pictures(app)
    assert not re.search(r"\b(nan|inf)\b", outcome(app) + app.latex[0].value)
