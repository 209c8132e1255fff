"""Links, presenting, sharing and taking things home."""

import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import segno
from playwright.sync_api import expect

from benchmarks.harness import ROOT, free_port, serve


def query(url):
    return {name: values[0] for name, values in parse_qs(urlsplit(url).query).items()}


def until_address_has(page, text):
    page.wait_for_function("text => location.search.includes(text)", arg=text)


def step_is(page, step):
    page.locator(f".stage[data-drawn$=':{step}']").wait_for()


def nudge_noise(page):
    page.get_by_role("slider", name="Noise").press("ArrowRight")


def go_to(page, group, title):
    if group:
        page.get_by_text(group, exact=True).click()
    page.locator("[data-testid^=stTopNav][href]").filter(has_text=title).first.click()
    expect(page).to_have_title(f"{title} · Ensemble Lab")


def test_a_cold_deep_link_opens_in_the_shell_and_survives_a_restart(open_page):
    port = free_port()
    with serve(port=port) as first:
        page = open_page("/bagging?tab=out-of-bag&seed=5", url=first.url)
        expect(page.get_by_role("tab", name="Out of bag")).to_have_attribute(
            "aria-selected", "true"
        )
        expect(page.get_by_text("Classic methods")).to_be_visible()
        nudge_noise(page)
        until_address_has(page, "noise=0.35")
        before = query(page.url)
    expect(page.get_by_role("slider", name="Noise")).to_be_disabled()
    with serve(port=port):
        expect(page.get_by_role("slider", name="Noise")).to_be_enabled(timeout=90_000)
        page.wait_for_timeout(1000)
        page.locator("[data-test-script-state=notRunning]").wait_for()
        nudge_noise(page)
        until_address_has(page, "noise=0.4")
        assert query(page.url) == before | {"noise": "0.4"}


def test_settings_and_edits_are_kept_while_another_page_is_visited(open_page):
    page = open_page("/?members=20&step=7&edits=1.AACAPwAAAEAAAIA_.oA")
    nudge_noise(page)
    until_address_has(page, "noise=0.35")
    before = query(page.url)
    go_to(page, "Classic methods", "Bagging")
    until_address_has(page, "tab=sample")
    assert "edits" not in query(page.url)
    go_to(page, None, "Playground")
    step_is(page, 7)
    until_address_has(page, "members=20")
    assert query(page.url) == before


def test_back_returns_to_the_page_before_however_many_settings_were_changed(open_page):
    page = open_page("/?members=20&step=7")
    go_to(page, "Foundations", "Voting")
    for jokers in ("0.01", "0.02"):
        page.get_by_role("slider", name="jokers").press("ArrowRight")
        until_address_has(page, f"jokers={jokers}")
    page.go_back()
    expect(page).to_have_title("Playground · Ensemble Lab")
    step_is(page, 7)


def test_presenter_mode_hides_the_prose_and_obeys_a_clicker(open_page):
    page = open_page("/?members=20&step=3")
    narrow = page.locator(".stage").bounding_box()["width"]
    page.get_by_role("button", name="Present").click()
    until_address_has(page, "present=1")
    expect(page.get_by_text("Classic methods")).to_be_hidden()
    expect(page.get_by_text("Drag the slider above")).to_be_hidden()
    assert page.locator(".stage").bounding_box()["width"] > 1.2 * narrow
    for key, step in (("PageDown", 4), ("ArrowRight", 5), ("PageUp", 4), ("b", 20)):
        page.keyboard.press(key)
        step_is(page, step)


def test_a_presented_prediction_waits_for_a_key(open_page):
    page = open_page("/bagging?present=1&tab=predict", wait_for=".st-key-reveal")
    page.locator("html[data-present]").wait_for(state="attached")
    question, outcome = page.get_by_text("one-nearest-neighbour rule"), page.locator(".lab-note")
    expect(outcome).to_have_count(0)
    page.keyboard.press("Enter")
    expect(outcome).to_contain_text("The answer:")
    expect(question).to_be_visible()


def test_the_record_of_predictions_survives_a_reload(open_page):
    page = open_page("/bagging")
    page.get_by_text("Next to nothing").click()
    page.get_by_role("button", name="Run the experiment").click()
    record = page.get_by_role("button", name="Your predictions: 1 of 1 right")
    expect(record).to_be_visible()
    page.wait_for_function("localStorage.getItem('ensemble-lab.predictions.1').includes('right')")
    page.reload()
    record.click()
    expect(page.get_by_text("✓ Right")).to_be_visible()


def test_the_shared_link_and_its_qr_code_give_the_same_picture(open_page, server):
    page = open_page("/?members=30&step=12&seed=4&present=1")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("dialog").locator("pre code").inner_text()
    assert "present" not in query(link)
    code = segno.make(link, error="l", micro=False).svg_data_uri(light="white", omitsize=True)
    expect(page.get_by_alt_text("A QR code")).to_have_attribute("src", code)
    other = open_page(link.removeprefix(server.url))
    drawn = page.locator(".stage").get_attribute("data-drawn")
    expect(other.locator(".stage")).to_have_attribute("data-drawn", drawn)


def test_the_downloaded_script_prints_the_error_on_screen(open_page, tmp_path):
    page = open_page("/?members=30&step=12")
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Python script").click()
    download.value.save_as(tmp_path / "script.py")
    printed = subprocess.check_output([sys.executable, tmp_path / "script.py"], cwd=ROOT, text=True)
    (line,) = (line for line in printed.splitlines() if line.startswith("test error at step 12"))
    expect(page.locator(".lab-note")).to_contain_text(f"test error is {line.split()[-1]}")
