import re

import pytest

from tests.pages.harness import address, notes, pictures, rerun, visit, widget


def outcome(app):
    return notes(app)["What happened"]


def test_it_opens_on_galtons_ox_and_says_that_the_crowds_are_simulated():
    app = visit("voting")
    words = " ".join(node.value for node in app.markdown)
    assert all(fact in words for fact in ("787", "1,207 lb", "1,198 lb", "crowds are simulated"))
    assert address(app) == {
        "tab": "crowd",
        "jokers": "0",
        "seed": "0",
        "crowd": "100",
        "bias": "0",
        "question": "unequal",
    }
    assert "too high cancel" in outcome(app)
    app = rerun(widget(app.slider, "Share of jokers").set_value(0.1))
    assert "wild guesses drag the mean" in outcome(app)


@pytest.mark.parametrize(
    ("query", "sentence", "value"),
    [
        ({"tab": "devices"}, "The vote helps", "0.104"),
        ({"tab": "devices", "failure": 0.01}, "The vote helps", "0.000298"),
        ({"tab": "voters"}, "wrong 6.04%", "0.060445"),
        ({"tab": "voters", "error": 0.55}, "right answers that get outvoted", "0.69368"),
        ({"tab": "correlation", "correlation": 0.5}, "wrong 32.9%", "0.3291"),
    ],
)
def test_a_link_gives_the_exact_value(query, sentence, value):
    app = visit("voting", **query)
    assert sentence in outcome(app)
    assert f"= {value}" in app.latex[0].value


def test_real_trees_come_with_a_map_of_their_mistakes():
    app = visit("voting", tab="trees", trees=51)
    one, vote = map(float, re.findall(r"([\d.]+)%", outcome(app))[:2])
    assert 5 < vote < one < 20
    assert len(pictures(app)) == 2


def test_real_trees_need_a_test_set():
    app = visit("voting", tab="trees", dataset="ten-points")
    assert "needs test points" in notes(app)["Nothing to show yet"]


def test_the_expert_is_better_off_alone():
    app = rerun(visit("voting", tab="devices").radio[0].set_value("better"))
    app = rerun(app.button(key="reveal").click())
    assert "exactly 20.8%" in notes(app)["Not this time"]
