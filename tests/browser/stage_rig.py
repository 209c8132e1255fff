"""The stage on a bare page, with the test in the place of Streamlit.

This shows any scene without a page to build it, and lets a test delay Python's replies.
"""

import base64
import json
from pathlib import Path

import numpy as np

from ensembles.data.edits import Edits
from ensembles.figures.scene_packing import with_header

ROOT = Path(__file__).parents[2]
ORIGIN = "http://127.0.0.1:8611"  # never contacted: every request is answered from the checkout
THEMES = {"light": ("#ffffff", "#20242c", "#2456b3"), "dark": ("#14171c", "#eceff4", "#8ab4f8")}

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Stage</title>
<meta name="viewport" content="width=device-width">
<body style="margin: 0; background: {0}; --st-background-color: {0}; --st-text-color: {1};
  --st-primary-color: {2}; --st-secondary-background-color: {0}; --st-font: sans-serif">
<link rel="stylesheet" href="/assets/stage/style.css"><main style="max-width: 1010px"></main>"""

SEND = """async (text) => {
  const mount = (await import("/assets/stage/main.js")).default;
  window.reports ??= [];
  const data = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const setStateValue = (_, report) => reports.push(report);
  mount({ data, parentElement: document.querySelector("main"), setStateValue });
}"""

PIXELS = """(canvas, places) => {
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return places.map(([x, y]) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)]);
}"""


class Rig:
    def __init__(self, page, theme="light"):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        html = PAGE.format(*THEMES[theme])
        page.route(f"{ORIGIN}/", lambda route: route.fulfill(body=html, content_type="text/html"))
        page.route(
            f"{ORIGIN}/assets/**",
            lambda route: route.fulfill(path=ROOT / route.request.url.removeprefix(f"{ORIGIN}/")),
        )
        page.goto(ORIGIN)
        self.slider = page.get_by_role("slider").first

    def show(self, scene, step=None, heard=0, edits: Edits | None = None, **message):
        self.scene = scene
        edits = edits and vars(edits)
        defaults = {"heard": heard, "step": step, "edits": edits, "maxAdded": 600, "pick": None}
        data = with_header(defaults | {"editing": False} | message, scene.packed)
        self.page.evaluate(SEND, base64.b64encode(data).decode())
        self.page.wait_for_selector(f'[data-drawn^="{scene.packed[:8].hex()}"]')
        self.page.wait_for_function("document.querySelector('.transport link').sheet")
        self.settle()

    def settle(self):
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        assert not self.errors

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    @property
    def step(self):
        self.settle()
        return int(self.page.locator(".stage").get_attribute("data-drawn").split(":")[1])

    @property
    def reports(self):
        return self.page.evaluate("reports")

    def canvas(self, panel=0):
        return self.page.locator(".panel [role=img]").nth(panel)

    def to_pixels(self, places, panel=0):
        plot = json.loads(self.canvas(panel).get_attribute("data-plot"))
        low, high = np.transpose([self.scene.plane.bounds[0], plot["up"]])
        along = (np.asarray(places) - low) / (high - low)
        bottom_left = np.array([plot["left"], plot["top"] + plot["height"]])
        return bottom_left + along * [plot["width"], -plot["height"]]

    def on_page(self, place, panel=0):
        box = self.canvas(panel).bounding_box()
        return (self.to_pixels(place, panel) + np.array([box["x"], box["y"]])).tolist()

    def colours(self, places, panel=0):
        pixels = self.to_pixels(places, panel).astype(int).tolist()
        return np.array(self.canvas(panel).evaluate(PIXELS, pixels), dtype=float)
