"""How soon every page answers a change, against the usual demo, and the memory it all takes."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser

from benchmarks.harness import Row, chromium, megabytes, serve
from benchmarks.outline import every_tab
from benchmarks.student import student

USUAL_DEMO = "benchmarks/usual_demo.py"
MEMORY_MB = 500
# The most that a page's slowest tab may take, as a multiple of the usual demo's time.
LIMITS = (
    dict.fromkeys(("voting", "trees", "forests", "gradient-boosting"), 1 / 3)
    | dict.fromkeys(("bagging", "output-codes", "randomness", "bayesian", "diversity"), 1.0)
    | dict.fromkeys(("combining", "why", "limits"), 2.0)
)

# From the release of the slider to the first task after the frame that shows another picture.
TIME_A_MOVE = """selector => {
  const find = (root) => root.querySelector(selector) ??
    [...root.querySelectorAll("*")].flatMap((e) => (e.shadowRoot && find(e.shadowRoot)) ?? [])[0];
  let shown = find(document);
  const state = () => {
    if (!shown?.isConnected) shown = find(document);
    return shown?.dataset.drawn ?? shown?.querySelector(".gtitle")?.textContent;
  };
  const before = state();
  window.delay = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
    const look = () => [before, undefined].includes(state())
      ? requestAnimationFrame(look)
      : setTimeout(() => resolve(performance.now() - timeStamp));
    look();
  }, { capture: true, once: true }));
}"""


def _noise_to_paint(browser: Browser, url: str, picture: str) -> float:
    """The median milliseconds from releasing the noise slider at a new value to the paint."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.goto(url)
        page.locator(picture).first.wait_for(timeout=120_000)
        slider = page.get_by_test_id("stSlider").filter(has_text="Noise").first
        delays = []
        for noise in (0.1, 0.2, 0.4, 0.15, 0.35, 0.25, 0.45):
            page.wait_for_timeout(1000)
            box, thumb = slider.bounding_box(), slider.get_by_role("slider").bounding_box()
            assert box is not None
            assert thumb is not None
            y = thumb["y"] + thumb["height"] / 2
            page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
            page.mouse.down()
            page.mouse.move(box["x"] + noise * box["width"], y, steps=3)
            page.evaluate(TIME_A_MOVE, picture)
            page.mouse.up()
            delays.append(page.evaluate("delay"))
    return float(median(delays))


async def _answer_times(url: str, links: list[str]) -> list[float]:
    async with student(url) as visitor:
        for link in links:
            await visitor.open(link)
            await visitor.answered()
        assert not visitor.errors, (links, visitor.errors)
        return [wait for _, wait in visitor.waits]


def _pages() -> Iterator[Row]:
    with serve(USUAL_DEMO) as demo:
        usual = median(asyncio.run(_answer_times(demo.url, ["/"] * 6))[1:])
    yield Row("The usual demo answers a change", f"{1000 * usual:.0f} ms")

    times: dict[str, dict[str, float]] = defaultdict(dict)
    with serve() as server:
        for path, tab in every_tab():
            links = [f"/{path}?tab={tab}&seed={seed}" for seed in range(4)]  # none is cached
            times[path][tab] = median(asyncio.run(_answer_times(server.url, links))[1:])
        memory = megabytes(server)
    for path, tabs in times.items():
        slowest, limit = max(tabs, key=tabs.__getitem__), LIMITS.get(path)
        share = tabs[slowest] / usual
        yield Row(
            f"/{path}, slowest tab ({slowest})",
            f"{share:.2f}× the usual demo: {1000 * tabs[slowest]:.0f} ms",
            f"{limit:.2g}×" if limit else "",
            share <= limit if limit else None,
        )
    work = "Server memory after four visits to every tab"
    yield Row(work, f"{memory:.0f} MB", f"under {MEMORY_MB} MB", memory < MEMORY_MB)


def measure() -> Iterator[Row]:
    yield from _pages()
    with serve() as ours, serve(USUAL_DEMO) as demo, chromium() as browser:
        fast = _noise_to_paint(browser, ours.url, "[data-drawn]")
        slow = _noise_to_paint(browser, demo.url, "[data-testid=stPlotlyChart]")
    measured = f"{slow / fast:.1f}× faster: {fast:.0f} ms against {slow:.0f}"
    yield Row("Change the noise, 200 trees, to paint", measured, "5×", slow / fast >= 5)
