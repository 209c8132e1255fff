"""Every tab in a real browser: axe-core in both themes, a phone's width, and the keyboard."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from benchmarks.outline import outline
from ensembles.ui.sitemap import PAGES

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
every_page = pytest.mark.parametrize("path", [page.path for page in PAGES])

# Our markup is what the components draw, and the HTML that we hand to Streamlit.
SERIOUS = """async () => {
  const { violations } = await axe.run("[data-testid^=stBidiComponent], [data-testid=stHtml]");
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
OVERFLOW = "main => main.scrollWidth - main.clientWidth"


def each_tab(page, path):
    """Open the page's tabs in turn by keyboard, and yield when each one's picture is there."""
    for number, tab in enumerate(outline(path).tabs):
        if number:
            page.get_by_role("tab", selected=True).first.press("ArrowRight")
            page.keyboard.press("Enter")
            page.wait_for_function("tab => location.search.includes(`tab=${tab}`)", arg=tab.slug)
        page.locator("[data-test-script-state=notRunning]").wait_for()
        for picture in page.locator(".st-key-picture [data-testid^=stBidiComponent]").all():
            picture.locator("[data-drawn]").wait_for()
        expect(page.locator("[data-testid*=Skeleton]")).to_have_count(0)
        yield tab.slug


@every_page
@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 390)])
def test_every_tab_fits_and_passes_axe(open_page, path, theme, width):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core needs `npm ci`.")
    viewport = {"width": width, "height": 768}
    page = open_page(f"/{path}", color_scheme=theme, viewport=viewport)
    page.add_script_tag(path=AXE)
    for tab in each_tab(page, path):
        assert page.evaluate(SERIOUS) == [], tab
        assert page.get_by_test_id("stMain").evaluate(OVERFLOW) <= 1, tab


def test_the_tab_key_reaches_every_part_of_a_lesson(open_page):
    page = open_page("/bagging?tab=vote")
    focused = """() => {
      let element = document.activeElement;
      while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
      return element.ariaLabel || element.labels?.[0]?.innerText || element.innerText;
    }"""
    reached = []
    for _ in range(60):
        page.keyboard.press("Tab")
        reached.append(page.evaluate(focused)[:80])
    wanted = ("Classic methods", "Share", "Present", "Ensemble size", "Play", "Data set")
    for name in (*wanted, "More settings", "More than the tree", "Bag stumps", "Next: Random"):
        assert any(name in text for text in reached), (name, reached)
