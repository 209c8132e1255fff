"""A component on a bare page, with the test in the place of Streamlit.

This shows any picture without a lesson to build it, and lets a test delay Python's replies.
"""

from importlib.resources import files
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
ORIGIN = "http://127.0.0.1:8611"  # never contacted: every request is answered from the checkout
THEMES = {"light": ("#ffffff", "#20242c", "#2456b3"), "dark": ("#14171c", "#eceff4", "#8ab4f8")}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "device_scale_factor": 2}

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Rig</title>
<meta name="viewport" content="width=device-width"><body style="margin: 0">
<link rel="stylesheet" href="/assets/{}/style.css"><main style="max-width: 1010px"></main>"""

THEME = """([paper, ink, accent]) => document.body.style.cssText += `background: ${paper};
  --st-background-color: ${paper}; --st-secondary-background-color: ${paper};
  --st-text-color: ${ink}; --st-primary-color: ${accent}; --st-font: sans-serif`"""

needs_axe = pytest.mark.skipif(not AXE.exists(), reason="axe-core is installed by `npm ci`")


class BareRig:
    component: str

    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.route("**/*", self._answer)
        page.goto(ORIGIN)
        self.use_theme("light")
        self.root = page.locator(f".{self.component}")
        self.slider = page.get_by_role("slider").first

    def _answer(self, route):
        path = route.request.url.removeprefix(f"{ORIGIN}/")
        if not path:
            route.fulfill(body=PAGE.format(self.component), content_type="text/html")
        elif path == "assets/plotly.min.js":
            route.fulfill(path=files("plotly") / "package_data/plotly.min.js")
        elif path.startswith("assets/"):
            route.fulfill(path=ROOT / path)
        else:
            self.errors.append(f"request for {route.request.url}")
            route.abort()

    def use_theme(self, name):
        """As with Streamlit, it takes effect when the picture is next sent."""
        self.page.evaluate(THEME, THEMES[name])

    def present(self):
        self.page.evaluate("document.documentElement.dataset.present = ''")
        self.settle()

    def settle(self):
        self.page.wait_for_function("[...document.querySelectorAll('link')].every(l => l.sheet)")
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        assert not self.errors, self.errors

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def click_clicker(self, command):
        self.page.evaluate(
            "detail => dispatchEvent(new CustomEvent('lab-command', { detail }))", command
        )

    def drag_to(self, along):
        box = self.slider.bounding_box()
        self.page.mouse.move(box["x"] + along * box["width"], box["y"] + box["height"] / 2, steps=4)

    def stop_the_clock(self):
        """Playing then goes only as far as `pass_time` lets it, however busy the machine is."""
        self.page.evaluate("window.clock = 0; performance.now = () => clock; null")

    def pass_time(self, milliseconds):
        self.page.evaluate("passed => { clock += passed }", milliseconds)
        self.settle()

    @property
    def reports(self):
        return self.page.evaluate("reports")

    def violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.add_script_tag(path=AXE)
        return self.root.evaluate("root => axe.run(root).then(found => found.violations)")
