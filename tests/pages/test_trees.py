"""The lesson on trees."""

import pytest

from ensembles.data.edits import Edits, EditsSetting
from tests.pages.harness import address, notes, pictures, rerun, visit, widget

BY_HAND = ["split", "means", "scan"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "error is 3.6, worse than the 1.04"),
        ({"left": 3.667, "right": 3.5}, "error is 1.033, better than"),
        ({"threshold": 1.5, "left": 2, "right": 4}, "0.4. No tree of one split does better"),
        ({"tab": "means"}, "3.667 and 3.5, would take the error from 3.6 to 1.033"),
        ({"tab": "means", "left": 3.667, "right": 3.5}, "You are at the bottom"),
        ({"tab": "scan"}, "would choose 1.5, for 0.4"),
        ({"tab": "scan", "threshold": 0}, "gives 1.04"),
        ({"tab": "scan", "table": "0_0-1_0-5_2-6_4"}, "gives 0.5, and no other threshold"),
    ],
)
def test_the_worked_example(query, expected):
    assert expected in notes(visit("trees", **query))["What happened"]


@pytest.mark.parametrize("tab", BY_HAND)
@pytest.mark.parametrize("table", ["0_0-20_20", "1_3-2_3-3_3", "1_1-1_9-1.01_4", "999_inf-0_1e9"])
def test_an_odd_table_is_still_worked_out(tab, table):
    app = visit("trees", tab=tab, table=table)
    assert pictures(app)
    assert "nan" not in notes(app)["What happened"] + app.latex[0].value


@pytest.mark.parametrize("table", ["none", "1_2", "4_1-4_2", "nan_1-2_2"])
def test_a_table_that_cannot_be_split_says_so_and_can_be_restored(table):
    app = visit("trees", table=table)
    assert "different values of x" in notes(app)["Nothing to show yet"]
    app = rerun(widget(app.button, "Restore the five points").click())
    assert address(app)["table"] == "1_2-2_5-3_4-7_3-8_4"
    assert pictures(app)


@pytest.mark.parametrize("table", ["abc", "1_2_3", "1_-2", "_"])
def test_nonsense_in_the_link_gives_the_five_points(table):
    assert address(visit("trees", table=table))["table"] == "1_2-2_5-3_4-7_3-8_4"


@pytest.mark.parametrize("tab", ["one-input", "two-inputs"])
def test_the_recursion_starts_from_a_single_leaf(tab):
    assert notes(visit("trees", tab=tab, step=1))["What happened"].startswith("With no question")
    second = visit("trees", tab=tab, step=2)
    assert notes(second)["What happened"].startswith("1 split took")
    assert len(pictures(second)) == 2  # the stage, and the scan that chose this split


@pytest.mark.parametrize(("depth", "verdict"), [(1, "too coarse"), ("last", "chance detail")])
def test_depth_is_judged_against_the_best(depth, verdict):
    assert verdict in notes(visit("trees", tab="depth", depth=depth))["What happened"]


def test_edited_points_alone_change_the_tree():
    def outcome(edits):
        return notes(visit("trees", tab="instability", drop=0, edits=EditsSetting().encode(edits)))

    assert "as it was" in outcome(Edits())["What happened"]
    assert "Your edits gave" in outcome(Edits(removed=tuple(range(30))))["What happened"]
    assert "one class" in outcome(Edits(removed=tuple(range(0, 100, 2))))["Nothing to show yet"]
