"""Chromium against a real server. The cast's fixtures speak to that server here."""

import os
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.relay import Relay
from tests.chromium import FLAGS, find_chromium

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
NETWORK_ERROR = re.compile(
    "Failed to load resource|WebSocket|htmx:error: (Failed to fetch|timeout)"
)

expect.set_options(timeout=10_000)


@pytest.fixture
def http(server):
    return server.http


# Playwright runs an event loop, under which Django refuses queries, so it ends with the package.
@pytest.fixture(scope="package")
def chromium():
    path = find_chromium()
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium. Install it (apt-get install chromium) or set TWE_CHROMIUM to one.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def new_page(chromium):
    """Opens a page in a browser of its own. A console error fails the test.

    A test that provokes one clears `page.errors`.
    """
    pages = []

    def new_page(**options):
        page = chromium.new_context(**(LAPTOP | options)).new_page()
        page.set_default_timeout(15_000)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        pages.append(page)
        return page

    yield new_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def sit(new_page, server):
    """Opens a seat's page and waits until it is live."""

    def sit(seat, **options):
        page = new_page(**options)
        page.goto(f"{server.url}/enter/{seat.token}")
        if options.get("java_script_enabled", True):
            expect(page.locator("body")).to_have_attribute("data-connection", "live")
        return page

    return sit


@pytest.fixture
def sit_far(new_page, server):
    """As `sit`, behind `page.relay`, and with a clock that `page.clock.run_for` hurries."""
    pages = []
    with ExitStack() as relays:

        def sit_far(seat, **options):
            page = new_page(**options)
            pages.append(page)
            page.relay = relays.enter_context(Relay(server))
            page.clock.install()
            page.goto(f"{page.relay.url}/enter/{seat.token}")
            expect(page.locator("body")).to_have_attribute("data-connection", "live")
            return page

        yield sit_far
        for page in pages:
            page.close()
            page.errors[:] = [each for each in page.errors if not NETWORK_ERROR.search(each)]
