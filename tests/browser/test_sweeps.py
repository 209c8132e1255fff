"""A sweep in the running app, where its sliders go into the address."""

import re

from playwright.sync_api import expect

from benchmarks.harness import serve


def test_a_link_to_a_cold_server_opens_the_lesson_at_its_settings(open_page):
    with serve() as cold:
        page = open_page("/voting?tab=voters&members=25&error=0.55", url=cold.url)
        expect(page.locator(".headline")).to_contain_text("The vote of 25 is wrong 69.4%")
        expect(page.get_by_role("link", name="Playground").first).to_be_visible()


def test_a_drag_sends_nothing_and_its_release_reaches_the_address_and_the_words(open_page):
    page = open_page("/voting?tab=voters")
    expect(page).to_have_url(re.compile("error=0.35"))
    track = page.get_by_role("slider", name="Ensemble size").bounding_box()
    y = track["y"] + track["height"] / 2
    page.sent.clear()
    page.mouse.move(track["x"] + 5, y)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], y, steps=5)
    expect(page.locator(".headline")).to_contain_text("The vote of 101 is")
    expect(page.locator(".sketch").first).to_be_visible()
    assert page.sent == []
    page.mouse.up()
    expect(page.locator(".sketch").first).to_be_hidden()
    expect(page).to_have_url(re.compile("members=101"))
    expect(page.locator(".lab-note").first).to_contain_text("The vote of 101 is")

    page.get_by_role("button", name="Voters worse than a coin").click()
    expect(page.locator(".headline")).to_contain_text("The vote of 75 is wrong 96")


def test_a_presenter_steps_a_sweep_that_fills_the_projector(open_page):
    page = open_page("/voting?tab=devices&present=1")
    expect(page.locator(".charts")).to_have_attribute("data-present", "")
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("failure=0.21"))
    box = page.locator(".charts").bounding_box()
    assert 740 < box["y"] + box["height"] <= 768
    assert box["width"] > 1300
