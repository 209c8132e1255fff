import re

import pytest
from playwright.sync_api import expect

FLIP = "/output-codes?tab=flip"
WORD_ROW = -1.5
_PIXELS = """(plot, [x, y]) => {
  const { xaxis, yaxis } = plot._fullLayout;
  return { x: xaxis._offset + xaxis.l2p(x), y: yaxis._offset + yaxis.l2p(y) };
}"""


def plot(page, figure):
    return page.locator(".st-key-picture .plot").nth(figure)


def redrawn(page, act):
    charts = page.locator(".st-key-picture [data-drawn]")
    before = charts.get_attribute("data-drawn")
    act()
    expect(charts).not_to_have_attribute("data-drawn", before)


def click(page, figure, x, y):
    target = plot(page, figure)
    # Plotly takes up to 50 ms to see where the pointer is, so press for as long as a hand does.
    redrawn(page, lambda: target.click(position=target.evaluate(_PIXELS, [x, y]), delay=100))


def expect_setting(page, text):
    expect(page).to_have_url(re.compile(rf"[?&]{re.escape(text)}(&|$)"))


def test_clicking_bits_breaks_the_decoding_and_clicking_again_mends_it(open_page):
    page = open_page(FLIP)
    headline = page.locator(".caption .headline")
    # Any row of a column flips its bit, including a cell that holds a red dot.
    for bit, row, flips in ((1, WORD_ROW, "1"), (3, 0.32, "1.3"), (5, 4, "1.3.5")):
        click(page, 1, bit, row)
        expect_setting(page, f"flips={flips}")
        expect(headline).to_have_text("Decoded as E: right.")
    click(page, 1, 7, WORD_ROW)
    expect(headline).to_contain_text("Decoded as A: wrong")
    expect(plot(page, 1)).to_have_attribute("aria-label", re.compile("Decoded as A: wrong"))
    click(page, 1, 7, WORD_ROW)
    expect(headline).to_have_text("Decoded as E: right.")


def test_choosing_another_point_starts_afresh(open_page):
    page = open_page(f"{FLIP}&flips=1.3.5.7")
    index, x, y = plot(page, 0).evaluate(
        "({data: [{x, y}]}) => [x.indexOf(Math.min(...x))].flatMap((i) => [i, x[i], y[i]])"
    )
    click(page, 0, x, y)
    expect_setting(page, f"point={index + 1}")
    expect_setting(page, "flips=none")
    expect(page.locator(".caption .headline")).to_have_text("Decoded as C: right.")


def test_bits_flip_by_keyboard(open_page):
    page = open_page(FLIP)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        plot(page, 1).press(key)
    expect_setting(page, "flips=2")


@pytest.mark.parametrize("by", ["cell", "list"])
def test_bits_flip_by_touch(open_page, by):
    page = open_page(FLIP, viewport={"width": 390, "height": 844}, has_touch=True)
    if by == "cell":
        plot(page, 1).tap(position=plot(page, 1).evaluate(_PIXELS, [9, WORD_ROW]))
    else:
        page.get_by_role("combobox", name="Flipped bits").tap()
        page.get_by_role("option", name="9", exact=True).tap()
    expect_setting(page, "flips=9")
