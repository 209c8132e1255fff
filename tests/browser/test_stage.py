"""The stage in the running app, where its step and edits go into the address."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from ensembles.data.edits import EditsSetting

PLAYGROUND = "/?dataset=moons&method=bagging&members=200"


def step_of(page):
    return page.locator(".stage").get_attribute("data-drawn").split(":")[1]


def wait_for_address(page, **settings):
    for name, pattern in settings.items():
        expect(page).to_have_url(re.compile(f"[?&]{name}={pattern}(&|$)"))


def test_a_drag_sends_nothing_until_its_release_writes_the_address(open_page):
    page = open_page(f"{PLAYGROUND}&step=7")
    assert step_of(page) == "7"
    wait_for_address(page, seed="0")
    track = page.get_by_role("slider", name="Ensemble size").bounding_box()
    y = track["y"] + track["height"] / 2
    page.sent.clear()
    page.mouse.move(track["x"] + 5, y)
    page.mouse.down()
    page.mouse.move(track["x"] + 0.7 * track["width"], y, steps=10)
    expect(page.locator(".stage")).to_have_attribute("data-drawn", re.compile(r":[5-9]\d$"))
    assert page.sent == []
    page.mouse.up()
    wait_for_address(page, step=step_of(page))


def test_playing_sends_nothing_and_pointing_shows_the_vote(open_page):
    page = open_page(PLAYGROUND)
    wait_for_address(page, step="last")
    page.sent.clear()
    page.locator(".panel .overlay").first.hover()
    expect(page.locator(".card")).to_contain_text("How each votes (200)")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".stage")).to_have_attribute("data-drawn", re.compile(r":\d?\d$"))
    assert page.sent == []
    page.get_by_role("slider", name="Ensemble size").press("Home")
    wait_for_address(page, step="1")


def test_quickly_added_points_are_all_fitted_and_kept_in_the_link(open_page):
    page = open_page(PLAYGROUND)
    before = page.locator(".stage").get_attribute("data-drawn")
    page.get_by_role("button", name="Edit points").click()
    box = page.locator(".panel .overlay").first.bounding_box()
    for i in range(5):
        page.mouse.click(box["x"] + 100 + 30 * i, box["y"] + 60)
    wait_for_address(page, edits=r"1\.[\w-]{80}\.")  # five points of twelve bytes, in base 64
    (spelling,) = parse_qs(urlsplit(page.url).query)["edits"]
    assert len(set(EditsSetting().decode(spelling).added)) == 5

    reopened = open_page(f"/?{urlsplit(page.url).query}")
    after = reopened.locator(".stage").get_attribute("data-drawn")
    assert after != before
    expect(page.locator(".stage")).to_have_attribute("data-drawn", after)
    assert "305 points" in page.locator(".panel [role=img]").first.get_attribute("aria-label")
