"""The browser's arithmetic for one split, held to Python's; and the two editable grids."""

import re
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from ensembles.experiments.trees.stump import FIVE_POINTS, columns, leaf_error, stump_error
from ensembles.figures.trees.stump import show, stump_sweep
from tests.browser.charts_rig import ChartsRig
from tests.browser.rig import LAPTOP

AWKWARD = ((0, 0), (3, 0.25), (3, 12.5), (20, 7.77))
TREES = [
    (FIVE_POINTS, 4, 2, 5),
    (FIVE_POINTS, 3, 3.667, 0),  # a point on the threshold
    (FIVE_POINTS, 0, 7, 3.6),  # an empty leaf
    (FIVE_POINTS, 9, 1.5, 4),
    (AWKWARD, 3, -1.5, 14),
    (((1, 0.5), (2, 0), (3, 0), (4, 0)), 2.5, 0, 0),  # 0.0625, a tie in rounding
]


@pytest.fixture(scope="module")
def rig(browser):
    with browser.new_context(**LAPTOP) as context:
        yield ChartsRig(context.new_page())


def by_role(rig, figure):
    return {trace.get("meta"): trace for trace in rig.traces(figure)}


def sides(table, threshold):
    x, y = columns(table)
    return {"left": y[x <= threshold], "right": y[x > threshold]}


@pytest.mark.parametrize(("table", "threshold", "left", "right"), TREES)
def test_the_working_and_the_squares_match_python(rig, table, threshold, left, right):
    rig.show(stump_sweep(table, "diagram"), threshold=threshold, left=left, right=right)
    error = stump_error(*columns(table), threshold, left, right)
    assert rig.caption.splitlines()[0].endswith(f"/ {len(table)} = {show(error)}")
    fit = by_role(rig, 0)
    for (side, y), value in zip(sides(table, threshold).items(), (left, right), strict=True):
        corners = (np.array(fit[f"{side} squares"][axis], float).reshape(-1, 6) for axis in "xy")
        width, height = (np.ptp(square[:, :5], axis=1) for square in corners)
        assert width * height == pytest.approx((y - value) ** 2)
        if len(y):
            expect(rig.plot(1)).to_contain_text(f"sum {show(np.sum((y - value) ** 2))}")


@pytest.mark.parametrize(("table", "threshold", "left", "right"), TREES)
def test_the_bowls_and_the_scan_match_python(rig, table, threshold, left, right):
    rig.show(stump_sweep(table, "bowls"), threshold=threshold, left=left, right=right)
    bowls, leaves = by_role(rig, 1), sides(table, threshold)
    for side, y in leaves.items():
        bowl, mean = bowls[f"{side} bowl"], bowls[f"{side} mean"]
        assert bowl["y"] == pytest.approx([np.sum((y - v) ** 2) for v in bowl["x"]])
        assert mean["x"] + mean["y"] == pytest.approx([y.mean(), leaf_error(y)] if len(y) else [])

    rig.show(stump_sweep(table, "scan"), threshold=threshold)
    least = sum(map(leaf_error, leaves.values())) / len(table)
    assert by_role(rig, 1)["here"]["y"] == pytest.approx([least])
    assert "NaN" not in rig.caption


def test_typing_in_the_table_changes_the_link_and_an_empty_cell_drops_its_row(open_page):
    page = open_page("/trees?tab=scan")
    grid = page.get_by_test_id("stDataFrame")
    width = grid.bounding_box()["width"]
    first_y = {"x": width - 30, "y": 50}
    grid.dblclick(position=first_y)
    page.locator(".gdg-input").fill("9")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("table=1_9-2_5-3_4-7_3-8_4"))
    expect(page.locator(".lab-note").first).to_contain_text("would choose 1.5, for 0.4")

    grid.click(position=first_y)
    page.keyboard.press("Delete")
    expect(page).to_have_url(re.compile("table=2_5-3_4-7_3-8_4"))
    expect(page.get_by_text("A row counts once")).to_be_visible()
    reopened = open_page(f"/trees?{urlsplit(page.url).query}")
    expect(reopened.locator(".headline")).to_have_text(re.compile(r"/ 4 = 0\.25$"))


def test_a_click_gives_a_feature_to_a_member(open_page):
    page = open_page("/forests?tab=groups&dataset=exam&members=2&start=empty")
    cells = page.locator(".plot .nsewdrag").first.bounding_box()
    page.mouse.click(cells["x"] + 0.75 * cells["width"], cells["y"] + 0.1 * cells["height"])
    expect(page).to_have_url(re.compile("switched=2_1(&|$)"))
    expect(page.locator(".lab-note").first).to_contain_text("The vote of your 1 group")
