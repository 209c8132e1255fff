import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import NoBrowserError, chromium, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    try:
        with chromium() as launched:
            yield launched
    except NoBrowserError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def server(browser):
    with serve() as started:
        yield started


@pytest.fixture
def open_page(browser, server):
    """open_page("/voting?tab=x") gives a page whose first picture is drawn.

    `page.sent` collects its messages to the server. Keywords go to Playwright's `new_context`.
    The test fails if a script throws, or if anything is requested from another host.
    """
    contexts, problems = [], []

    def watch(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            problems.append(f"request to {request.url}")

    def open_page(path="/", *, wait_for="[data-drawn]", url=server.url, **options):
        options.setdefault("viewport", {"width": 1366, "height": 768})
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.sent = []
        page.on("websocket", lambda ws: ws.on("framesent", lambda sent: page.sent.append(sent)))
        page.on("request", watch)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(url + path)
        page.locator(wait_for).first.wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
